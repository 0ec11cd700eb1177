package check

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/flat/scan"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/detect"
	"github.com/lratify/lratify/format/drat"
	"github.com/lratify/lratify/format/wire"
	"github.com/lratify/lratify/internal/ahead"
)

// A run is the state of one call of Run.
type run struct {
	Options
	reporter reporter
	result   Result

	kernel    kernel
	formula   format.Formula
	variables *format.Variables
	proof     *wire.Scanner
}

// open takes a loaded kernel, and finds out the proof's format.
func (r *run) open(k kernel, proof io.Reader) {
	r.kernel = k
	r.formula = format.Formula{Variables: k.Variables(), Size: k.Slots(), Clauses: func(yield func([]format.Lit) bool) {
		var clause []format.Lit
		for slot := range format.Slot(r.formula.Size) {
			if clause = clauseIn(k, slot, clause); !yield(clause) {
				return
			}
		}
	}}
	r.variables = format.NewVariables(r.formula.Variables)
	r.result.Stats.Variables, r.result.Stats.Clauses = r.formula.Variables, r.formula.Size

	r.proof = wire.NewScanner(r.ProofName, wire.Unpack(proof))
	head := r.proof.Head()
	r.result.Format, r.result.Binary = r.Format, detect.Binary(head)
	r.proof.SetBinary(r.result.Binary)
	if r.Format == Auto {
		if r.result.Format = DRAT; detect.IsLRAT(head, r.formula.Size) {
			r.result.Format = LRAT
		}
	}
}

// clauseIn copies a slot's clause into buffer.
func clauseIn(k kernel, slot format.Slot, buffer []format.Lit) []format.Lit {
	buffer = buffer[:0]
	for i := range k.Size(slot) {
		buffer = append(buffer, k.Literal(slot, i))
	}
	return buffer
}

// supply takes the proof to the kernel, through an engine if it has no hints.
func (r *run) supply(ctx context.Context) error {
	switch {
	case r.kernel.Refuted():
		r.result.Stats.CoreClauses = 1
		return nil
	case r.result.Format == LRAT:
		return r.supplyLRAT(ctx)
	case r.Engine == Flat:
		return r.confirm(ctx, r.forward(ctx, scan.New(r.formula)))
	case r.Strict:
		return r.confirm(ctx, r.forward(ctx, fast.NewForward(r.formula)))
	}
	return r.supplyBackward(ctx)
}

func (r *run) readDRAT() format.Steps {
	if r.Threads == 1 {
		return drat.Read(r.proof, r.variables)
	}
	return ahead.Steps(drat.Read(r.proof, r.variables))
}

// pipeline gives the producer of the steps a thread, if there is one to spare.
func (r *run) pipeline(steps format.HintedSteps) format.HintedSteps {
	if r.Threads == 1 {
		return steps
	}
	return ahead.Hinted(steps)
}

// A forwardEngine justifies a DRAT proof a step at a time.
type forwardEngine interface {
	Add(lemma *format.Step) ([]format.Hinted, *format.Flaw)
	Delete(clause []format.Lit) []format.Slot
}

func (r *run) forward(ctx context.Context, engine forwardEngine) format.HintedSteps {
	return func(yield func(*format.Hinted, error) bool) {
		var relay format.Relay
		for step, err := range r.readDRAT() {
			if err == nil {
				err = ctx.Err()
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if step.Delete {
				relay.Delete(engine.Delete(step.Clause))
				continue
			}
			steps, flaw := engine.Add(step)
			if flaw != nil {
				yield(nil, flaw)
				return
			}
			if !relay.Send(steps, yield) {
				return
			}
		}
	}
}

func (r *run) supplyBackward(ctx context.Context) (err error) {
	counted := func(yield func(*format.Step, error) bool) {
		for step, err := range r.readDRAT() {
			if err == nil {
				r.result.Stats.Lemmas = step.Number
			}
			if !yield(step, err) {
				return
			}
		}
	}
	refutation, err := fast.Backward(ctx, r.formula, counted, fast.Options{
		Threads:  r.Threads,
		Progress: func(done, total int64) { r.reporter.send(Progress{FindingHints, done, total}) },
	})
	if err != nil {
		return r.reject(err)
	}
	// The file has been read by then, so failing to close it changes no verdict.
	defer refutation.Close()
	r.reporter.send(Progress{Phase: Confirming})
	if err := r.confirm(ctx, refutation.Steps); err != nil {
		return err
	}
	r.result.Stats.CoreClauses = refutation.Core
	return nil
}

// confirm gives the kernel the steps that an engine found. The engine vouches
// for them, so a refusal is the engine's fault and not the proof's.
func (r *run) confirm(ctx context.Context, steps format.HintedSteps) error {
	return r.feed(ctx, steps, func(step *format.Hinted) error {
		if outcome, _ := r.kernel.Lemma(step.Slot, step.Clause, step.Hints, step.Cases); outcome != flat.Accepted {
			return &InternalError{Message: fmt.Sprintf("%s: the kernel refused the hints that the %v engine found (outcome %d)",
				step.Position.In(r.ProofName), r.Engine, outcome)}
		}
		return nil
	})
}

// feed carries out the steps' deletions, and has admit take each lemma to the kernel.
func (r *run) feed(ctx context.Context, steps format.HintedSteps, admit func(*format.Hinted) error) error {
	stats := &r.result.Stats
	for step, err := range r.pipeline(steps) {
		if err != nil {
			return r.reject(err)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, slot := range step.Deleted {
			r.kernel.Delete(slot)
		}
		stats.Lemmas = max(stats.Lemmas, step.Number)
		if err := admit(step); err != nil {
			return err
		}
		stats.count(step)
		if len(step.Clause) == 0 {
			return nil
		}
	}
	return &Rejection{File: r.ProofName, Cause: NoEmptyClause}
}

func (s *Stats) count(step *format.Hinted) {
	// An engine's own lemmas do not count, but its empty clause stands for the proof's.
	if step.Number > 0 || len(step.Clause) == 0 && s.Checked < s.Lemmas {
		s.Checked++
	}
	if step.RAT {
		s.RATLemmas++
	}
	s.Hints += int64(len(step.Hints))
	for _, hints := range step.Cases {
		s.Hints += int64(len(hints))
	}
}

// reject turns an engine's finding into a Rejection, and leaves other errors alone.
func (r *run) reject(err error) error {
	if errors.Is(err, fast.ErrNoConflict) {
		return &Rejection{File: r.ProofName, Cause: NoConflict}
	}
	flaw, ok := errors.AsType[*format.Flaw](err)
	if !ok {
		return err
	}
	lemma := &flaw.Lemma
	r.result.Stats.Lemmas = max(r.result.Stats.Lemmas, lemma.Number)
	rejection := &Rejection{File: r.ProofName, Position: lemma.Position, Step: lemma.Number, Lemma: r.variables.Export(lemma.Clause), Cause: NotRUP}
	if len(lemma.Clause) > 0 {
		rejection.Cause, rejection.Clause = NotRAT, canonical(r.variables.Export(flaw.Candidate))
	}
	return rejection
}
