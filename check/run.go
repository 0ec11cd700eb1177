package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/ahead"
	"github.com/lratify/lratify/internal/codec/detect"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/trusted"
)

// A run is the state of one call of Run.
type run struct {
	Options
	reporter *reporter
	result   Result // but for the verdict
	rejected atomic.Pointer[plainRejection]

	formulaAgain func() io.Reader
	contents     *trusted.Contents
	kept         *keeper // of the contents
	guess        detect.Guess

	kernel    kernel
	formula   format.Formula
	variables *format.Variables
	proof     *wire.Scanner
	last      Position // of the last lemma read
	symptoms  symptoms

	recorder  *trim.Recorder // if the proof is to be trimmed
	tightener *tightener     // if its hints need it
}

var formatOf = map[detect.Kind]Format{detect.DRAT: DRAT, detect.LRAT: LRAT, detect.FRAT: FRAT, detect.Trace: Trace, detect.Model: Model}

// open takes a loaded kernel, and finds out the proof's format. For a model it
// returns wire.ErrModel.
func (r *run) open(k kernel, proof io.Reader) error {
	r.kernel, r.formula, r.variables = k, formulaIn(k), format.NewVariables(k.Variables())
	r.result.Stats.Variables, r.result.Stats.Clauses = r.formula.Variables, r.formula.Size
	if used := format.Compact(r.formula); len(used) > 0 {
		r.kernel = &compacted{kernel: k, used: used}
		r.formula, r.variables = formulaIn(r.kernel), format.NewCompactVariables(used)
	}

	r.contents = trusted.Unpack(proof)
	r.kept = &keeper{source: r.contents}
	r.proof = wire.NewScanner(r.ProofName, r.kept)
	guess := detect.Proof(r.proof, r.formula.Size)
	r.guess = guess
	switch guess.Kind {
	case detect.Formula:
		return r.proof.Fail(Position{}, errors.New("this is a DIMACS formula, not a proof"))
	case detect.VeriPB:
		return r.proof.Fail(Position{}, errors.New("this is a VeriPB proof, which lratify does not check; have the solver write DRAT or LRAT"))
	case detect.BareAnswer:
		return r.proof.Fail(Position{}, errors.New("this is only a solver's answer, with neither a proof nor a model"))
	}
	r.result.Format = cmp.Or(r.Format, formatOf[guess.Kind])
	if guess.Kind == detect.Model && r.result.Format != Model {
		return r.proof.Fail(r.proof.Position(), fmt.Errorf("this is a model, not a %s proof", r.Format.Title()))
	}
	if r.result.Format == Model {
		return wire.ErrModel
	}
	r.result.Binary = guess.Binary && r.result.Format != Trace
	r.proof.SetBinary(r.result.Binary)
	return nil
}

// formulaIn shows the clauses of a kernel that has taken no step.
func formulaIn(k kernel) format.Formula {
	size := k.Slots()
	return format.Formula{Variables: k.Variables(), Size: size, Clauses: func(yield func([]format.Lit) bool) {
		var clause []format.Lit
		for slot := range format.Slot(size) {
			if clause = clauseIn(k, slot, clause); !yield(clause) {
				return
			}
		}
	}}
}

// rivals returns the formats in which to try again a proof that has failed with the error.
func (r *run) rivals(err error) []detect.Kind {
	_, malformed := errors.AsType[*InputError](err)
	if _, rejected := errors.AsType[*Rejection](err); !rejected && !malformed || r.Format != Auto || r.kept == nil || r.result.Format == Model {
		return nil
	}
	if head, short := r.kept.head(); !short || len(detect.Rivals(head, r.guess, r.formula.Size, false)) == 0 {
		return nil // and so there is no need to wait for the rest
	}
	if text, short := r.kept.whole(); short {
		return detect.Rivals(text, r.guess, r.formula.Size, true)
	}
	return nil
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
	if r.result.Format.Hinted() || r.Engine != Fast {
		r.tightener = newTightener(r.kernel)
	}
	if err = r.route(ctx); err == nil && r.kernel.Refuted() {
		r.result.Proof, err = r.recorder.Finish(ctx)
	}
	if r.result.Proof == nil {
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
	case r.result.Format == Trace:
		return r.supplyTrace(ctx)
	case r.backward():
		return r.supplyBackward(ctx)
	}
	return r.supplyForward(ctx)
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

// offer gives a lemma to the kernel and, if that accepts it and it had to be tightened, to the recorder.
func (r *run) offer(step *format.Hinted) (outcome flat.Outcome, culprit format.Slot, err error) {
	var tight *format.Hinted
	if r.tightener != nil {
		tight = r.tightener.tighten(*step)
	}
	outcome, culprit = r.kernel.Lemma(step.Slot, step.Clause, step.Hints, step.Cases)
	if outcome == flat.Accepted && tight != nil {
		err = r.recorder.Record(tight)
	}
	return outcome, culprit, err
}

// recorded shows the recorder steps that are tight already, on their way to the
// kernel and so off its thread. Should it refuse one, the recording is thrown away.
func (r *run) recorded(steps format.HintedSteps) format.HintedSteps {
	return func(yield func(*format.Hinted, error) bool) {
		for step, err := range steps {
			if err == nil {
				err = r.recorder.Record(step)
			}
			if !yield(step, err) || err != nil || len(step.Clause) == 0 {
				return
			}
		}
	}
}

// feed carries out the steps' deletions, and has admit take each lemma to the
// kernel. The steps' producer gets a thread, if there is one to spare.
func (r *run) feed(ctx context.Context, steps format.HintedSteps, admit func(*format.Hinted) error) error {
	if r.recorder != nil && r.tightener == nil {
		steps = r.recorded(steps)
	}
	if r.Threads != 1 {
		steps = ahead.Hinted(steps)
	}
	for step, err := range steps {
		if err != nil {
			return r.reject(ctx, err)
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
		if step.RAT && r.RUPOnly {
			rejection := r.blame(step.Position, step.Number, step.Clause, NeedsRAT)
			rejection.ID = step.ID
			return rejection
		}
		r.result.Stats.count(step)
		if len(step.Clause) == 0 {
			return nil
		}
	}
	if r.Derivation {
		return nil
	}
	return r.stopsShort(NoEmptyClause)
}

func (r *run) noteLemma(number int64, at Position) {
	if number > r.result.Stats.Lemmas {
		r.result.Stats.Lemmas, r.last = number, at
	}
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
