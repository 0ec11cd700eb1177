package check

// This file takes proofs that have no hints, DRAT and FRAT, through an engine.

import (
	"context"
	"errors"
	"fmt"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/ahead"
	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/frat"
	"github.com/lratify/lratify/internal/diagnose"
	"github.com/lratify/lratify/internal/scan"
)

// readSteps must be called before the kernel takes a step.
func (r *run) readSteps() format.Steps {
	steps := drat.Read(r.proof, r.variables)
	if r.result.Format == FRAT {
		steps = frat.Read(r.proof, r.variables, format.NewLookup(r.formula))
	}
	if r.Threads != 1 {
		steps = ahead.Steps(steps)
	}
	return func(yield func(*format.Step, error) bool) {
		var repeats repeatFinder
		for step, err := range steps {
			if err == nil && step.Delete && r.IgnoreDeletions {
				continue
			}
			if err == nil && !step.Delete {
				r.symptoms.see(step)
			}
			if err == nil && r.Warn != nil && repeats.in(step.Clause) {
				r.warn(step, RepeatedLiteral)
			}
			if !yield(step, err) {
				return
			}
		}
	}
}

// A forwardEngine justifies a DRAT proof a step at a time.
type forwardEngine interface {
	Add(lemma *format.Step) ([]format.Hinted, *format.Flaw)
	Delete(clause []format.Lit) []format.Slot // nil if the clause is absent
	Live(yield func([]format.Lit) bool)
}

// A forwardRun streams a proof through an engine.
type forwardRun struct {
	*run
	engine  forwardEngine
	lenient *fast.Lenient // the same engine, unless the check is strict
	relay   format.Relay
	deleted diagnose.Recent
}

func (r *run) supplyForward(ctx context.Context) error {
	f := &forwardRun{run: r}
	switch {
	case r.Engine == Flat:
		f.engine = scan.New(r.formula)
	case r.Strict:
		f.engine = fast.NewForward(r.formula)
	default:
		f.lenient = fast.NewLenient(r.formula)
		f.engine = f.lenient
	}
	steps := r.readSteps()
	err := r.confirm(ctx, func(yield func(*format.Hinted, error) bool) {
		if err := f.follow(ctx, steps, yield); err != nil && err != errDone {
			yield(nil, err)
		}
	})
	if err == nil {
		r.result.Live = func(yield func([]int32) bool) {
			f.engine.Live(func(clause []format.Lit) bool { return yield(r.variables.Export(clause)) })
		}
	}
	return err
}

// errDone says that no more steps are wanted.
var errDone = errors.New("done")

func (f *forwardRun) follow(ctx context.Context, steps format.Steps, yield func(*format.Hinted, error) bool) error {
	var failed error
	for step, err := range steps {
		switch {
		case failed != nil:
			// A few more lemmas tell whether the proof is for this formula at all.
			if err != nil || f.symptoms.seenEnough() {
				return failed
			}
		case err != nil:
			return err
		case ctx.Err() != nil:
			return ctx.Err()
		case step.Delete:
			f.delete(step)
		default:
			if failed = f.add(step, yield); failed == errDone {
				return failed
			}
		}
	}
	switch {
	case failed != nil:
		return failed
	case f.lenient == nil && f.Derivation:
		return nil
	case f.lenient == nil:
		return &failure{cause: errNoEmptyClause, past: f.past()}
	}
	if steps, flaw := f.engine.Add(&format.Step{}); flaw == nil {
		f.relay.Send(steps, yield)
	} else if !f.Derivation {
		return &failure{cause: fast.ErrNoConflict, past: f.past()}
	}
	return nil
}

func (f *forwardRun) delete(step *format.Step) {
	freed := f.engine.Delete(step.Clause)
	if freed == nil {
		f.warn(step, AbsentClause)
		return
	}
	f.relay.Delete(freed)
	f.deleted.Add(step.Clause, step.Position)
}

func (f *forwardRun) add(lemma *format.Step, yield func(*format.Hinted, error) bool) error {
	for {
		steps, flaw := f.engine.Add(lemma)
		if !f.relay.Send(steps, yield) || flaw == nil && lemma.Ends() {
			return errDone
		}
		if flaw == nil {
			return nil
		}
		var freed []format.Slot
		if f.lenient != nil && !lemma.Ends() {
			freed = f.lenient.Relent()
		}
		if freed == nil {
			return &failure{cause: flaw, past: f.past()}
		}
		f.relay.Delete(freed)
	}
}

func (f *forwardRun) past() format.Past {
	return format.Past{Live: f.engine.Live, Deleted: f.deleted.All}
}

func (r *run) supplyBackward(ctx context.Context) error {
	counted := func(yield func(*format.Step, error) bool) {
		for step, err := range r.readSteps() {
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
		Absent:   func(step *format.Step) { r.warn(step, AbsentClause) },
	})
	if err != nil {
		return r.reject(ctx, err)
	}
	// The file has been read by then, so failing to close it changes no verdict.
	defer refutation.Close()
	r.result.DeletionsHonoured = refutation.Honoured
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
		outcome, culprit, err := r.offer(step)
		if outcome != flat.Accepted {
			return &InternalError{Message: fmt.Sprintf("%s: the kernel refused the hints that the %v engine found (%s)",
				step.Position.In(r.ProofName), r.Engine, format.Describe(outcome, culprit))}
		}
		return err
	})
}
