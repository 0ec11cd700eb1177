package thm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/apps/thm/internal/lisp"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/input"
)

// A Verdict is the word of an "s" line.
type Verdict string

// The verdicts.
const (
	True      Verdict = "TRUE"
	False     Verdict = "FALSE"
	Vacuous   Verdict = "VACUOUS"
	Unbounded Verdict = "UNBOUNDED"
)

// A Result is the answer to a conjecture. Close its Case, which is nil for [Unbounded].
type Result struct {
	*certify.Case
	Verdict Verdict
	Limits  Limits

	Values []lisp.Value // for False: those of the variables

	MayBeVacuous bool // for True: no values were found that meet the hypotheses

	// For Unbounded: the variables that need a bound, the function that they keep
	// going (or "" for the conjecture itself), and how often each was expanded.
	NeedBound []lisp.Symbol
	Fraction  bool // the trouble is that one of them, or a part, may be a fraction
	Function  lisp.Symbol
	Expanded  map[lisp.Symbol]int

	UnevenDivision bool // for Unbounded: the trouble is that / or expt gives a fraction
	OtherAtom      bool // for Unbounded: the trouble is what a string, a character or a fraction holds
}

// A File holds the definitions and conjectures of a Lisp file.
type File = lisp.File

// Open loads the file at a path, which must have a conjecture. It also returns the file's bytes.
func Open(path string) (source bundle.Input, file *File, err error) {
	source, file, err = bundle.Load(path, lisp.Load)
	if err == nil && len(file.Conjectures) == 0 {
		err = &check.InputError{File: input.Name(path), Cause: errors.New("there is no (check-thm TERM), (defthm NAME TERM) or (thm TERM) form")}
	}
	return source, file, err
}

// A checker works on one conjecture.
type checker struct {
	solver solve.Solver
	source bundle.Input
	file   *lisp.File
	form   int
	*lisp.Conjecture
	widest int // of its constants
}

// Check answers a file's conjecture, counting from 0. The file must have been loaded from the source.
// It raises the limits until the kernel refutes the translation, or evaluation confirms a counterexample.
func Check(ctx context.Context, solver solve.Solver, source bundle.Input, file *lisp.File, form int) (Result, error) {
	c := checker{solver, source, file, form, file.Conjectures[form], file.Conjectures[form].Widest()}
	var last Result
	for limits, again := c.firstLimits(), true; again; {
		p := c.newPruner(ctx, limits)
		t := translate(file, c.Conjecture, limits, p.possible)
		t.conclude()
		if ctx.Err() != nil {
			return Result{}, context.Cause(ctx)
		}
		if last.Verdict != "" && (p.outOfBudget() || t.exhausted()) {
			break
		}
		proved, model, err := c.refute(ctx, theorem, plan{limits, p.ruledOut})
		if err != nil {
			return Result{}, err
		}
		if proved != nil && p.sampled(t.Graph, t.And(t.exactness()...)) { // values that meet the hypotheses are at hand
			return Result{Case: proved, Verdict: True, Limits: limits}, nil
		} else if proved != nil {
			return c.trueOrVacuous(ctx, proved, limits)
		}
		isTrue := t.Simulate(model.Value).IsTrue
		values, found := c.refutedBy(t, isTrue)
		if !found {
			values, found = c.refutedBy(t, t.solveExactly(ctx, c.budget(t), t.fails))
		}
		if found {
			return c.falseAt(ctx, values)
		}
		last = t.explainUnbounded(c.Conjecture, isTrue)
		limits, again = c.raise(t, isTrue)
	}
	return last, context.Cause(ctx)
}

func (c checker) establish(ctx context.Context, what claim, key, value string) (*certify.Case, error) {
	kind := what.kind(func(bundle.Input) (*lisp.File, error) { return c.file, nil })
	return kind.Establish(ctx, c.solver, map[string]string{"form": fmt.Sprint(c.form + 1), key: value}, c.source)
}

// refute returns the case for a claim, or else a model of its obligation.
func (c checker) refute(ctx context.Context, what claim, p plan) (*certify.Case, solve.Model, error) {
	text, _ := json.Marshal(p) // numbers cannot fail
	made, err := c.establish(ctx, what, "plan", string(text))
	if unmet, ok := errors.AsType[*certify.Unmet](err); ok {
		return nil, unmet.Model, nil
	}
	return made, nil, err
}

// trueOrVacuous raises the limits until values meet the hypotheses, or the kernel shows that none do.
func (c checker) trueOrVacuous(ctx context.Context, proved *certify.Case, limits Limits) (Result, error) {
	result := Result{Case: proved, Verdict: True, Limits: limits}
	for again := true; again; {
		p := c.newPruner(ctx, limits)
		t := translate(c.file, c.Conjecture, limits, p.possible)
		if t.solveExactly(ctx, c.budget(t), aig.True) != nil {
			return result, nil
		}
		vacuous, model, err := c.refute(ctx, vacuity, plan{limits, p.ruledOut})
		if err != nil || vacuous != nil {
			proved.Close()
			return Result{Case: vacuous, Verdict: Vacuous, Limits: limits}, err
		}
		isTrue := t.Simulate(model.Value).IsTrue
		if !slices.ContainsFunc(t.exactness(), func(l aig.Lit) bool { return !isTrue(l) }) {
			return result, nil
		}
		limits, again = c.raise(t, isTrue)
	}
	result.MayBeVacuous = true
	return result, nil
}

// refutedBy reports whether evaluation confirms a solution, if there is one, as a counterexample.
func (c checker) refutedBy(t *translation, isTrue func(aig.Lit) bool) (values []lisp.Value, found bool) {
	if isTrue == nil {
		return nil, false
	}
	values = t.concrete(isTrue)
	found, _ = c.Refutes(values) // one that takes too long confirms nothing
	return values, found
}

func (c checker) falseAt(ctx context.Context, values []lisp.Value) (Result, error) {
	values = shrink(ctx, c.Conjecture, values)
	made, err := c.establish(ctx, counterexample, "values", lisp.List(values...).String())
	return Result{Case: made, Verdict: False, Values: values}, err
}
