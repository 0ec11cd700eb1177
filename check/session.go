package check

// This file has what every check shares, whether its steps come from a file or from
// a program. steps.go has the methods that a program calls.

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/forward"
	"github.com/lratify/lratify/internal/scan"
	"github.com/lratify/lratify/internal/trusted"
)

// A Session is one check. A Go program adds the formula's clauses to it, and then
// lemmas and deletions. Each lemma is checked in the call that adds it, so a solver
// learns of a bad one at once. [Run] does the same with the steps of a file.
//
// A Session is for one goroutine at a time. It copies the slices that it is given.
type Session struct {
	options  Options
	observer *observer
	program  *program        // nil if the steps come from a file
	goal     *trusted.Kernel // holds Options.Goal, if there is one

	// These are set once the formula is complete.
	kernel    *kernel
	formula   format.Formula
	variables *format.Variables
	verifier  *verifier
	blamer    *blamer
	repeats   repeatFinder
	engine    forward.Engine // once it has taken a file's last step

	result Result // but for the verdict and the statistics

	// keepKernel has a backward check that fails leave the kernel as it was loaded, for a second reading.
	keepKernel bool
}

// start takes a kernel that holds the formula.
func (s *Session) start(k *trusted.Kernel) (err error) {
	s.formula, s.variables = format.Number(formulaIn(k))
	s.kernel = &kernel{Kernel: k, used: s.variables.Compaction}
	s.blamer = &blamer{file: s.options.ProofName, variables: s.variables, largest: s.formula.Variables, strict: s.options.Strict, backward: s.options.backward()}
	s.verifier = &verifier{kernel: s.kernel, judge: s.kernel.lemma, stats: Stats{Variables: k.Variables(), Clauses: k.Slots()}}
	if s.options.Trim {
		if err := s.verifier.record(s.formula, s.variables); err != nil {
			return err
		}
	}
	if s.options.Engine != Fast {
		s.verifier.tightenHints()
	}
	return s.verifier.citeEmptyClause()
}

// A queryEngine can also find the hints for a clause that it does not add.
type queryEngine interface {
	forward.Engine
	Implies(clause []format.Lit) (hints []format.Slot, ok bool)
}

// newEngine returns the forward engine that the options ask for.
func (s *Session) newEngine(sink format.Sink) queryEngine {
	if s.options.Engine == Flat {
		return scan.New(s.formula, sink)
	}
	lenient := !s.options.Strict
	rules := fast.Rules{AnyPivot: lenient, KeepReasons: lenient}
	if s.program != nil {
		rules.Protected = s.isUsable
	}
	return fast.NewForward(s.formula, rules, sink)
}

func (s *Session) newDriver(engine forward.Engine) *forward.Driver {
	return &forward.Driver{Engine: engine, Deleting: func(step *format.Step, slot format.Slot) {
		if slot == format.NoSlot {
			s.warn(step, AbsentClause)
		}
	}}
}

// admits reports whether a step with no hints counts, and warns of any oddity in it.
func (s *Session) admits(step *format.Step) bool {
	if step.Kind == format.Delete && s.options.IgnoreDeletions {
		return false
	}
	if s.options.Warn != nil && s.repeats.in(step.Clause) {
		s.warn(step, RepeatedLiteral)
	}
	return true
}

func (s *Session) warn(step *format.Step, oddity Oddity) {
	if s.options.Warn != nil {
		s.observer.warn(Warning{Oddity: oddity, File: s.options.ProofName, Position: step.Position, Clause: s.variables.Export(step.Clause)})
	}
}

// take carries out a deletion, or has offer give a lemma to the kernel.
func (s *Session) take(step *format.Step, offer func(*format.Step) error) error {
	if step.Kind == format.Free {
		for _, slot := range step.Slots {
			s.kernel.Delete(slot)
			s.verifier.candidates.add(slot, nil)
		}
		return nil
	}
	s.verifier.noteLemma(step)
	if err := offer(step); err != nil {
		return err
	}
	if step.Kind == format.AddSR && s.options.RUPOnly {
		return s.blamer.blame(step, NeedsRAT)
	}
	s.verifier.count(step)
	return nil
}

// confirm offers the kernel a lemma whose hints an engine found. The engine vouches
// for them, so a refusal is the engine's fault and not the proof's.
func (s *Session) confirm(lemma *format.Step) error {
	outcome, culprit, err := s.verifier.offer(lemma)
	if outcome != flat.Accepted {
		return &InternalError{Message: fmt.Sprintf("%s: the kernel refused the hints that the %v engine found (%s)",
			lemma.Position.In(s.options.ProofName), s.options.Engine, format.Describe(outcome, culprit))}
	}
	return err
}

// live yields an engine's clauses as the proof writes them.
func (s *Session) live(engine forward.Engine) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		engine.Live(func(clause []format.Lit) bool { return yield(s.variables.Export(clause)) })
	}
}

// resultSoFar returns the result of a check that ends with an error.
func (s *Session) resultSoFar(err error) Result {
	result := s.result
	result.Stats = s.verifier.stats
	if rejection, ok := errors.AsType[*Rejection](err); ok {
		result.Verdict, result.Stats.Lemmas = NotVerified, max(result.Stats.Lemmas, rejection.Step)
	}
	return result
}

// conclude ends the session with the verdict of internal/trusted, or with an error.
func (s *Session) conclude(ctx context.Context, verdict Verdict, err error) (Result, error) {
	defer s.verifier.stopRecording()
	if err == nil && verdict == Unknown {
		if verdict = Derivation; !s.options.Derivation {
			err = &InternalError{Message: "the steps were all accepted, but the formula is not refuted"}
		}
	}
	if err == nil && (verdict == Verified || verdict == Derivation) && s.options.hasGoal() {
		err = s.confirmGoals(ctx)
		s.result.GoalConfirmed = err == nil
	}
	if err == nil && verdict == Verified {
		s.result.Proof, err = s.verifier.trim(ctx)
	}
	result := s.resultSoFar(err)
	if err == nil {
		result.Verdict = verdict
	}
	return result, err
}
