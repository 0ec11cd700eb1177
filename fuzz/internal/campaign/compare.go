// Package campaign looks for cases on which the layers disagree with each other, or
// with the truth. Package sample makes the cases.
package campaign

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/sample"
)

// A trial is one case on its way through every engine.
type trial struct {
	sample.Case
	formula, proof []byte
	reached        Tally
}

// Compare checks a case in every mode of package check, as files of the given
// format. It returns what is amiss, and adds what it reached to the tally.
func Compare(c sample.Case, format sample.Format, reached Tally) error {
	t := trial{Case: c, formula: c.FormulaFile(), proof: c.ProofFile(format), reached: reached}
	if c.Malformed() {
		reached["rejected: malformed formula"]++
		if _, err := t.run(check.Options{}); !is[*check.InputError](err) {
			return fmt.Errorf("a malformed formula gives: %v", err)
		}
		return nil
	}
	valid := c.Valid(format)
	_, satisfiable := c.Solution()
	if valid && satisfiable {
		return errors.New("the reference accepts a refutation of a satisfiable formula")
	}
	if format == sample.LRAT {
		return t.compareLRAT(valid)
	}
	if err := t.compareStrict(valid); err != nil {
		return err
	}
	return errors.Join(
		t.compareBackward(valid, satisfiable),
		t.checkLenient(check.Options{Threads: 1, Derivation: true, Trim: len(c.Steps)%4 == 0}, valid, satisfiable))
}

// compareBackward runs the default finder on one thread and on three. It also runs the others
// by name, since the checker would not choose the lanes for so small a proof. To save time,
// the case's size picks their thread count, and the finder that is run twice.
func (t *trial) compareBackward(valid, satisfiable bool) error {
	threads := []int{1, 2, 4}[len(t.Formula)%3]
	repeated := []check.Finder{check.AutoFinder, check.Watches, check.Lanes}[len(t.Steps)%3]
	for _, options := range []check.Options{
		{Threads: 1, Trim: true},
		{Threads: 3},
		{Finder: check.Watches, Threads: threads, Trim: true},
		{Finder: check.Lanes, Threads: threads, Trim: true},
	} {
		if err := t.checkLenient(options, valid, satisfiable); err != nil {
			return err
		}
	}
	return t.checkRepeatable(check.Options{Finder: repeated, Threads: max(2, threads), Trim: true})
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

func (t *trial) run(options check.Options) (check.Result, error) {
	return check.Run(context.Background(), bytes.NewReader(t.formula), bytes.NewReader(t.proof), options)
}

// decide returns the rejection, which is nil if the proof is verified, or what
// else went wrong.
func (t *trial) decide(options check.Options) (check.Result, *check.Rejection, error) {
	result, err := t.run(options)
	if rejection, ok := errors.AsType[*check.Rejection](err); ok {
		return result, rejection, t.checkReproducer(rejection, result.Format, options)
	}
	if err == nil {
		return result, nil, nil
	}
	return result, nil, fmt.Errorf("%v engine, strict %v, %v on %d threads: no verdict: %w", options.Engine, options.Strict, options.Finder, options.Threads, err)
}

// compareStrict has the three layers give one verdict, for one reason.
func (t *trial) compareStrict(valid bool) error {
	want, reason, err := t.decide(check.Options{Engine: check.Spec, Strict: true, Threads: 1})
	if err != nil {
		return err
	}
	if (reason == nil) != valid {
		return fmt.Errorf("spec says %v of the lists, but of the files: %v", valid, reason)
	}
	t.reached.note("DRAT", want, reason)
	t.noteRules()
	for _, engine := range []check.Engine{check.Flat, check.Fast} {
		got, rejection, err := t.decide(check.Options{Engine: engine, Strict: true, Threads: 1 + len(t.Steps)%2})
		if err != nil {
			return err
		}
		if (rejection == nil) != valid || got.Stats.RATLemmas != want.Stats.RATLemmas && valid ||
			!valid && (rejection.Cause != reason.Cause || rejection.Position != reason.Position || !slices.Equal(rejection.Lemma, reason.Lemma) || !slices.Equal(rejection.Clause, reason.Clause)) {
			return fmt.Errorf("%v says %v with %d RAT lemmas, but spec says %v with %d", engine, rejection, got.Stats.RATLemmas, reason, want.Stats.RATLemmas)
		}
	}
	return nil
}

// checkLenient holds a mode that is not strict to its two promises.
func (t *trial) checkLenient(options check.Options, valid, satisfiable bool) error {
	result, rejection, err := t.decide(options)
	switch {
	case err != nil:
		return err
	case result.Verdict != check.Verified && valid:
		return fmt.Errorf("%+v refuses a valid proof: %v", options, rejection)
	case result.Verdict == check.Verified && satisfiable:
		return fmt.Errorf("%+v verifies a satisfiable formula", options)
	case options.Threads > 1 || options.Finder != check.AutoFinder || options.Derivation: // a case counts once
	case rejection != nil:
		t.reached["rejected by default: "+rejection.Cause.String()]++
	case !valid:
		t.reached["accepted by default only"]++
	}
	return t.checkTrimmed(result)
}

func (t *trial) compareLRAT(valid bool) error {
	options := check.Options{Threads: 1 + len(t.Steps)%2, Trim: true}
	// A broken proof may be taken for DRAT, and hold as that. One that cites later
	// lines, though only after a conflict, has the shape of a trace.
	if !valid || t.CitesAhead() {
		options.Format = check.LRAT
	}
	result, rejection, err := t.decide(options)
	if err != nil {
		return err
	}
	if (rejection == nil) != valid {
		return fmt.Errorf("the LRAT reference says %v, but as %v the kernel says: %v", valid, result.Format, rejection)
	}
	t.reached.note("LRAT", result, rejection)
	return t.checkTrimmed(result)
}
