// Package audit runs anyone's proof checker on generated cases, to find false
// verdicts, refusals of plainly valid proofs, crashes and hangs.
package audit

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/lratify/lratify/internal/sample"
)

// An Answer is what a checker makes of a case.
type Answer uint8

// The answers.
const (
	Refused Answer = iota
	Accepted
	Crashed
	Hung
)

// A Checker is run on the contents of two files, until the context ends. An
// error ends the audit.
type Checker func(ctx context.Context, formula, proof []byte) (Answer, error)

// A Kind is a sort of finding. Accepting a flawed proof of an unsatisfiable
// formula is none: checkers may skip the lemmas that they do not need.
type Kind string

// The kinds.
const (
	Unsound Kind = "unsound" // accepts a refutation of a satisfiable formula
	Refuses Kind = "refuses" // refuses a strictly valid proof in plain spelling
	Crash   Kind = "crash"
	Hang    Kind = "hang"
)

// A Finding is a shrunk case that the checker gets wrong.
type Finding struct {
	Kind   Kind
	Format sample.Format
	Case   sample.Case
}

// ErrAcceptsNothing says that the checker refuses even simple, valid proofs.
var ErrAcceptsNothing = errors.New("the checker accepted none of the valid proofs")

// ErrEndedEarly says that the context ended before the checker had accepted any
// proof, so that the audit shows nothing.
var ErrEndedEarly = errors.New("the audit ended before the checker accepted a valid proof")

// trials is how many valid proofs a checker gets to show that it can accept one.
const trials = 20

// An Auditor audits one checker.
type Auditor struct {
	Checker  Checker
	Format   sample.Format
	Seed     uint64
	Limit    time.Duration // for one run
	MaxCases uint64        // 0 for no limit

	Cases uint64 // how many it has run, not counting those of shrinking

	known   []Finding
	slowest time.Duration // of the runs that ended
	err     error
}

// Findings yields findings until the context ends, MaxCases have run, or there is
// an error, which is last. A finding that is being shrunk when the context ends
// is yielded as it is.
func (a *Auditor) Findings(ctx context.Context) iter.Seq2[Finding, error] {
	return func(yield func(Finding, error) bool) {
		a.calibrate(ctx)
		for n := uint64(0); a.err == nil && ctx.Err() == nil && (a.MaxCases == 0 || a.Cases < a.MaxCases); n++ {
			c := sample.GenerateBy(a.Format.Rule(), a.Seed, n)
			if a.explained(Finding{Kind: Hang, Case: c}) {
				continue
			}
			a.Cases++
			first := Finding{Kind: a.judge(ctx, c, a.quickLimit()), Format: a.Format, Case: c}
			if first.Kind == "" || a.explained(first) {
				continue
			}
			small := first
			small.Case = sample.Shrink(c, a.Format, func(c sample.Case) bool {
				return a.canShow(c, first.Kind) && a.judge(ctx, c, a.quickLimit()) == first.Kind
			})
			if small.Kind == Hang {
				if small.Kind = a.judge(ctx, small.Case, a.Limit); small.Kind == "" {
					continue
				}
			}
			// Once time is up a case is only half shrunk, and so would not look like its twin.
			fresh := !a.duplicate(small) && (ctx.Err() == nil || !slices.ContainsFunc(a.known, func(old Finding) bool { return old.Kind == small.Kind }))
			a.known = append(a.known, small)
			if fresh && !yield(small, nil) {
				return
			}
		}
		if a.err != nil {
			yield(Finding{}, a.err)
		}
	}
}

// calibrate makes sure that acceptance can be seen at all. Otherwise a wrong
// pattern or format would pass for a checker with no false verdicts.
func (a *Auditor) calibrate(ctx context.Context) {
	tried := 0
	for n := uint64(0); tried < trials && a.err == nil && ctx.Err() == nil; n++ {
		if c := sample.GenerateBy(a.Format.Rule(), a.Seed, n); c.Exemplary(a.Format) {
			if tried++; a.ask(ctx, c, a.Limit) == Accepted {
				return
			}
		}
	}
	switch {
	case a.err != nil:
	case ctx.Err() != nil:
		a.err = fmt.Errorf("%w (%d tried)", ErrEndedEarly, tried)
	default:
		a.err = fmt.Errorf("%w (%d tried)", ErrAcceptsNothing, tried)
	}
}

// quickLimit is how long a run may take before it is suspected of hanging. Only a suspect
// that has been shrunk gets the full limit, as hangs would otherwise use up all the time.
func (a *Auditor) quickLimit() time.Duration { return min(a.Limit, 50*time.Millisecond+4*a.slowest) }

func (a *Auditor) ask(ctx context.Context, c sample.Case, limit time.Duration) Answer {
	formula, proof, start := c.FormulaFile(), c.ProofFile(a.Format), time.Now()
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	answer, err := a.Checker(limited, formula, proof)
	if limited.Err() != nil {
		return Hung
	}
	a.slowest, a.err = max(a.slowest, time.Since(start)), err
	return answer
}

// canShow reports whether some answer to a case would be a finding of the kind. If
// none would, shrinking can save itself a run of the checker.
func (a *Auditor) canShow(c sample.Case, kind Kind) bool {
	switch kind {
	case Unsound:
		_, satisfiable := c.Solution()
		return satisfiable
	case Refuses:
		return c.Exemplary(a.Format)
	}
	return true
}

// judge runs a case, and returns the kind of finding that it is, or "".
func (a *Auditor) judge(ctx context.Context, c sample.Case, limit time.Duration) Kind {
	if a.err != nil || ctx.Err() != nil {
		return ""
	}
	answer := a.ask(ctx, c, limit)
	switch {
	case a.err != nil || ctx.Err() != nil:
		return ""
	case answer == Crashed:
		return Crash
	case answer == Hung:
		return Hang
	case answer == Accepted && a.canShow(c, Unsound):
		return Unsound
	case answer == Refused && a.canShow(c, Refuses):
		return Refuses
	}
	return ""
}
