package check

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/lratify/lratify/check/trim"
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
	last      Position // of the last lemma read

	recorder  *trim.Recorder // if the proof is to be trimmed
	tightener *tightener     // if its hints need it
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
	guess := detect.Proof(r.proof, r.formula.Size)
	r.result.Format, r.result.Binary = r.Format, guess.Binary
	r.proof.SetBinary(r.result.Binary)
	if r.Format == Auto {
		if r.result.Format = DRAT; guess.LRAT {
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

// supply takes the proof to the kernel, and trims it if asked to.
func (r *run) supply(ctx context.Context) (err error) {
	if !r.Trim {
		return r.route(ctx)
	}
	if r.recorder, err = trim.NewRecorder(r.formula, r.variables); err != nil {
		return err
	}
	if r.result.Format == LRAT || r.Engine != Fast {
		r.tightener = newTightener(r.kernel)
	}
	if err = r.route(ctx); err == nil {
		r.result.Proof, err = r.recorder.Finish(ctx)
	}
	if err != nil {
		r.recorder.Close()
		return err
	}
	r.result.Stats.CoreClauses = r.result.Proof.CoreSize
	return nil
}

// route picks the way to the kernel: through an engine, if the proof has no hints.
func (r *run) route(ctx context.Context) error {
	switch {
	case r.kernel.Refuted():
		return r.citeEmptyClause()
	case r.result.Format == LRAT:
		return r.supplyLRAT(ctx)
	case r.Engine == Flat:
		return r.confirm(ctx, r.forward(ctx, scan.New(r.formula)))
	case r.Strict:
		return r.confirm(ctx, r.forward(ctx, fast.NewForward(r.formula)))
	}
	return r.supplyBackward(ctx)
}

// citeEmptyClause stands in for the proof of a formula that holds that clause.
func (r *run) citeEmptyClause() error {
	r.result.Stats.CoreClauses = 1
	if r.recorder == nil {
		return nil
	}
	var empty format.Slot
	for r.kernel.Size(empty) > 0 {
		empty++
	}
	return r.recorder.Record(&format.Hinted{Slot: empty, Hints: []format.Slot{empty}})
}

// offer gives a lemma to the kernel and, if that accepts it, to the recorder.
func (r *run) offer(step *format.Hinted) (outcome flat.Outcome, culprit format.Slot, err error) {
	kept := step
	if r.tightener != nil {
		kept = r.tightener.tighten(*step)
	}
	outcome, culprit = r.kernel.Lemma(step.Slot, step.Clause, step.Hints, step.Cases)
	if outcome == flat.Accepted && r.recorder != nil {
		err = r.recorder.Record(kept)
	}
	return outcome, culprit, err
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
			if err == nil && !step.Delete {
				r.noteLemma(step.Number, step.Position)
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
	total := r.result.Stats.Lemmas
	reported := func(yield func(*format.Hinted, error) bool) {
		sent := 0
		for step, err := range refutation.Steps {
			if err == nil && step.Number > 0 {
				if sent++; sent%1024 == 1 {
					r.reporter.send(Progress{Confirming, step.Number, total})
				}
			}
			if !yield(step, err) {
				return
			}
		}
	}
	if err := r.confirm(ctx, reported); err != nil {
		return err
	}
	r.result.Stats.CoreClauses = refutation.Core
	return nil
}

// confirm gives the kernel the steps that an engine found. The engine vouches
// for them, so a refusal is the engine's fault and not the proof's.
func (r *run) confirm(ctx context.Context, steps format.HintedSteps) error {
	return r.feed(ctx, steps, func(step *format.Hinted) error {
		outcome, _, err := r.offer(step)
		if outcome != flat.Accepted {
			return &InternalError{Message: fmt.Sprintf("%s: the kernel refused the hints that the %v engine found (outcome %d)",
				step.Position.In(r.ProofName), r.Engine, outcome)}
		}
		return err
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
		r.noteLemma(step.Number, step.Position)
		if err := admit(step); err != nil {
			return err
		}
		stats.count(step)
		if len(step.Clause) == 0 {
			return nil
		}
	}
	return r.stopsShort(NoEmptyClause)
}

func (r *run) noteLemma(number int64, at Position) {
	if number > r.result.Stats.Lemmas {
		r.result.Stats.Lemmas, r.last = number, at
	}
}

// stopsShort rejects a proof for how it ends, at its last lemma.
func (r *run) stopsShort(cause Cause) error {
	return &Rejection{File: r.ProofName, Position: r.last, Step: r.result.Stats.Lemmas, Cause: cause}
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
		return r.stopsShort(NoConflict)
	}
	flaw, ok := errors.AsType[*format.Flaw](err)
	if !ok {
		return err
	}
	lemma := &flaw.Lemma
	r.noteLemma(lemma.Number, lemma.Position)
	rejection := &Rejection{File: r.ProofName, Position: lemma.Position, Step: lemma.Number, Lemma: r.variables.Export(lemma.Clause), Cause: NotRUP}
	if len(lemma.Clause) > 0 {
		rejection.Cause, rejection.Clause = NotRAT, canonical(r.variables.Export(flaw.Candidate))
	}
	return rejection
}
