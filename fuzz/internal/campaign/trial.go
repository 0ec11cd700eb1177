package campaign

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/sample"
)

type files struct{ formula, proof []byte }

func (f files) run(options check.Options) (check.Result, error) {
	return check.Run(context.Background(), bytes.NewReader(f.formula), bytes.NewReader(f.proof), options)
}

// stream is run, with files that cannot seek.
func (f files) stream(options check.Options) (check.Result, error) {
	return check.Run(context.Background(), bytes.NewBuffer(f.formula), bytes.NewBuffer(f.proof), options)
}

// A trial is one case, in one format, on its way through every engine.
type trial struct {
	sample.Case
	files
	format             check.Format
	valid, satisfiable bool
	reached            Tally

	// brief keeps to one thread, and to the strict layers, the default check with its outputs, and the
	// check by hints. Threads and lanes cost far more to set up than so small a proof takes to check.
	brief bool
}

// threads returns 1 or, unless the trial is brief, perhaps 2.
func (t *trial) threads() int {
	if t.brief {
		return 1
	}
	return 1 + t.choose(2)
}

// choose returns a number below n that depends only on the case.
func (t *trial) choose(n int) int { return len(t.Steps) % n }

// formatIf returns the trial's format if that must be given, and else leaves it to detection.
func (t *trial) formatIf(given bool) check.Format {
	if given {
		return t.format
	}
	return check.Auto
}

// readBy returns the case as a reader with the given rule takes it.
func (t *trial) readBy(rule sample.Rule) sample.Case {
	c := t.Case
	c.Rule = rule
	return c
}

// ambiguous reports whether the proof means one thing with witnesses, and another without.
func (t *trial) ambiguous() bool { return t.readBy(sample.SR).HasWitness() }

// An answer is a verdict on a proof. If that is at fault there is an error: a rejection, or that a witness is malformed.
type answer struct {
	check.Result
	err       error
	rejection *check.Rejection
}

// decide returns the answer, and what is amiss with it whatever the mode.
func (t *trial) decide(options check.Options) (a answer, amiss error) {
	a.Result, a.err = t.run(options)
	a.rejection, _ = errors.AsType[*check.Rejection](a.err)
	switch {
	case a.Verdict == check.Verified && t.satisfiable:
		return a, fmt.Errorf("%+v verifies a satisfiable formula", options)
	case a.rejection != nil:
		return a, t.checkReproducer(a.rejection, a.Format, options)
	case a.err == nil, is[*check.InputError](a.err) && a.Format.HasWitnesses() && t.readBy(sample.SR).MalformedWitness():
		return a, nil
	}
	return a, fmt.Errorf("%+v gives no verdict: %w", options, a.err)
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
