package check

// This file has a function for each way in which a file's steps reach the kernel.

import (
	"cmp"
	"context"
	"errors"
	"runtime"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/ahead"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/forward"
	"github.com/lratify/lratify/internal/trusted"
)

// checkFile gives a session all of a proof or a model, and concludes it.
func checkFile(ctx context.Context, s *Session, formula *trusted.Source, file *codec.File) (Result, error) {
	s.result.Format, s.result.Binary, s.blamer.format = file.Format, file.Binary, file.Format
	verdict, err := Unknown, wire.ErrModel
	if file.Format != Model {
		verdict, err = checkProof(ctx, s, file)
	}
	if errors.Is(err, wire.ErrModel) {
		verdict, err = checkModel(ctx, s, formula, file, err)
	}
	if err == nil {
		err = file.Finish()
	}
	if !s.options.backward() || file.Format.Hinted() {
		file.StopAt(positionOf(err))
	}
	if s.result.Format != Model {
		s.result.Format = file.Seen()
	}
	return s.conclude(ctx, verdict, err)
}

// positionOf returns where in the proof an error is, if it has a place there.
func positionOf(err error) Position {
	if rejection, ok := errors.AsType[*Rejection](err); ok {
		return rejection.Position
	}
	if malformed, ok := errors.AsType[*InputError](err); ok {
		return malformed.Position
	}
	return Position{}
}

func checkProof(ctx context.Context, s *Session, file *codec.File) (_ Verdict, err error) {
	steps := func() format.Steps { return file.Steps(s.formula, s.variables, !s.options.backward()) }
	switch {
	case s.options.Engine == Spec && !file.Format.Hinted():
		return checkBySpec(ctx, s, observed(s, pipelined(s, steps())))
	case s.kernel.Verdict() == Verified: // the formula holds the empty clause
	case file.Format.Hinted():
		err = checkHinted(ctx, s, steps())
	case s.options.backward():
		err = checkBackward(ctx, s, steps())
	default:
		err = checkForward(ctx, s, observed(s, pipelined(s, steps())), func(sink format.Sink) forward.Engine { return s.newEngine(sink) })
	}
	return s.kernel.Verdict(), err
}

// pipelined gives the producer of the steps a thread, if there is one to spare.
func pipelined(s *Session, steps format.Steps) format.Steps {
	if s.options.Threads == 1 {
		return steps
	}
	return ahead.Steps(steps)
}

// threaded is like pipelined, for steps with hints, and also has the kernel check them on
// several threads. A sparse formula keeps the kernel on one, as each thread takes memory for
// every variable up to the largest.
func threaded(s *Session, steps format.Steps) format.Steps {
	if s.options.Threads == 1 || len(s.kernel.used) > 0 {
		return pipelined(s, steps)
	}
	if s.options.backward() && !s.result.Format.Hinted() && s.verifier.stats.Queries == nil {
		steps = ahead.Reallocate(steps, s.formula.Size)
	}
	return confirmAhead(s.kernel, steps, cmp.Or(s.options.Threads, runtime.GOMAXPROCS(0)))
}

// observed shows the session each step with no hints as it is read, and leaves out those that it ignores.
func observed(s *Session, steps format.Steps) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		for step, err := range steps {
			if err == nil && step.Adds() {
				s.blamer.symptoms.see(step)
			}
			if (err != nil || s.admits(step)) && !yield(step, err) {
				return
			}
		}
	}
}

// verify takes steps that have hints to the kernel, each lemma by way of offer.
func verify(ctx context.Context, s *Session, steps format.Steps, offer func(*format.Step) error) error {
	for step, err := range threaded(s, s.verifier.recordEarly(steps)) {
		if err != nil {
			return s.blamer.reject(ctx, err, s.verifier.last)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := s.take(step, offer); err != nil || step.Ends() {
			return err
		}
	}
	if s.options.Derivation {
		return nil
	}
	return s.blamer.stopsShort(NoEmptyClause, s.verifier.last)
}

// checkHinted checks a proof that has its own hints.
func checkHinted(ctx context.Context, s *Session, steps format.Steps) error {
	var ids slotIDs
	hints := newHintChecker(s, func(slot format.Slot) int64 { return cmp.Or(ids.of(slot), int64(slot)+1) })
	var firstID int64
	err := verify(ctx, s, steps, func(lemma *format.Step) error {
		firstID = cmp.Or(firstID, lemma.ID)
		err := hints.offer(lemma)
		ids.set(lemma.Slot, lemma.ID)
		return err
	})
	if rejection, ok := errors.AsType[*Rejection](err); ok && s.result.Format.Plain() == LRAT {
		noteMismatch(rejection, firstID, int64(s.formula.Size))
	}
	return err
}

// checkForward checks every lemma as the proof streams.
func checkForward(ctx context.Context, s *Session, steps format.Steps, newEngine func(format.Sink) forward.Engine) error {
	var toKernel format.Sink
	driver := s.newDriver(newEngine(func(step *format.Step) { toKernel(step) }))
	err := verify(ctx, s, format.Stream(func(sink format.Sink, more func() bool) error {
		toKernel = sink
		var failure *format.Failure
		for step, err := range steps {
			switch {
			case failure != nil:
				// A few more lemmas tell whether the proof is for this formula at all.
				if err != nil || s.blamer.symptoms.seenEnough() {
					return failure
				}
			case err != nil || !more() || ctx.Err() != nil:
				return cmp.Or(err, ctx.Err())
			default:
				if failure = driver.Apply(step); failure == nil && step.Ends() {
					return nil
				}
			}
		}
		if failure != nil {
			return failure
		}
		if s.options.Derivation && s.options.hasGoal() {
			s.endDerivation(driver)
			return nil
		}
		return s.options.endProof(driver)
	}), s.confirm)
	if err == nil && s.options.Engine != Spec {
		s.engine, s.result.Live = driver, s.live(driver)
	}
	return err
}

// checkBackward reads the whole proof, and checks the lemmas that its first conflict needs.
func checkBackward(ctx context.Context, s *Session, steps format.Steps) error {
	options := fast.Options{
		Threads:  s.options.Threads,
		Finder:   fast.Finder(s.options.Finder),
		RUPFirst: s.options.RUPOnly,
		Progress: func(done, total int64) { s.observer.progress(Progress{FindingHints, done, total}) },
	}
	if s.options.Warn != nil {
		// The engine then reads in step with its warnings, so that they and ours come in the proof's order.
		steps, options.Absent = pipelined(s, steps), func(step *format.Step) { s.warn(step, AbsentClause) }
	}
	refutation, err := fast.Backward(ctx, s.formula, tap(observed(s, steps), s.verifier.noteLemma), options)
	if err != nil {
		return s.blamer.reject(ctx, err, s.verifier.last)
	}
	// Its temporary file has been read by then, so failing to close it changes no verdict.
	defer refutation.Close()
	s.result.DeletionsHonoured = refutation.AllDeletionsApplied
	if s.keepKernel && refutation.AllDeletionsApplied {
		// These steps come from a forward check, which may yet fail. So it is first run without the kernel.
		for _, err := range refutation.Steps {
			if err != nil {
				return s.blamer.reject(ctx, err, s.verifier.last)
			}
		}
	}
	total, sent := s.verifier.last.Number, 0
	err = verify(ctx, s, tap(refutation.Steps, func(step *format.Step) {
		if step.Number > 0 {
			if sent++; sent%1024 == 1 {
				s.observer.progress(Progress{Confirming, step.Number, total})
			}
		}
	}), s.confirm)
	if err == nil {
		s.verifier.stats.CoreClauses = refutation.Core
	}
	return err
}

// tap shows each step to a function on its way.
func tap(steps format.Steps, see format.Sink) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		for step, err := range steps {
			if err == nil {
				see(step)
			}
			if !yield(step, err) {
				return
			}
		}
	}
}
