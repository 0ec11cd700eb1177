package thm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/lratify/lratify/apps/aig"
	"github.com/lratify/lratify/apps/certify"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/lisp"
	"github.com/lratify/lratify/apps/solve"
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

const (
	firstDepth = 4
	maxDepth   = 4096
	maxWidth   = 128 // or as many bits as the conjecture's constants take

	// After a translation of so many nodes the limits are not raised.
	lastLongShot, lastRound = 50_000, 600_000

	// These many propagations go to ruling out paths, for a long shot and otherwise.
	longShotPruning, pruning = 8_000_000, 200_000_000

	// And these to looking for values within the limits: for each node, and at least.
	patiencePerNode, leastPatience = 400, 500_000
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
	Culprits []lisp.Symbol
	Fraction bool // the trouble is that one of them, or a part, may be a fraction
	Function lisp.Symbol
	Expanded map[lisp.Symbol]int
}

// A checker works on one conjecture.
type checker struct {
	solver solve.Solver
	source evidence.Input
	file   *lisp.File
	form   int
	*lisp.Conjecture
	widest int // of its constants
}

// Check answers a file's conjecture, counting from 0. It raises the limits until the
// kernel refutes the translation, or evaluation confirms a counterexample.
func Check(ctx context.Context, solver solve.Solver, source evidence.Input, file *lisp.File, form int) (Result, error) {
	c := checker{solver, source, file, form, file.Conjectures[form], file.Conjectures[form].Widest()}
	var last Result
	for limits, goOn := (Limits{Depth: firstDepth, Width: min(maxBits, c.widest+2)}), true; goOn; {
		p := c.newPruner(ctx, limits)
		t := translate(file, c.Conjecture, limits, p.possible)
		t.conclude()
		if ctx.Err() != nil {
			return Result{}, context.Cause(ctx)
		}
		if last.Verdict != "" && (p.tired() || t.exhausted()) {
			break
		}
		proved, model, err := c.refute(ctx, theorem, plan{limits, p.ruledOut})
		if err != nil {
			return Result{}, err
		}
		if proved != nil {
			return c.trueOrVacuous(ctx, proved, limits)
		}
		isTrue := t.solution(model.Value)
		values, found := c.refutedBy(t, isTrue)
		if !found {
			values, found = c.refutedBy(t, t.exactly(ctx, c.patience(t), t.fails))
		}
		if found {
			return c.falseAt(ctx, values)
		}
		last = t.blame(c.Conjecture, isTrue)
		limits, goOn = c.raise(t, isTrue)
	}
	return last, context.Cause(ctx)
}

// raise returns limits that would get past the cuts which a solution reaches, and
// whether they are worth trying.
func (c checker) raise(t *translation, isTrue func(aig.Lit) bool) (limits Limits, worthwhile bool) {
	limits = t.Limits
	tooWide := slices.ContainsFunc(t.variables, func(v *value) bool {
		return hasAtom(v, isTrue, func(atom *value) bool { return isTrue(atom.isInteger) && atom.integer.isFar(isTrue) })
	})
	for _, cut := range t.cuts {
		switch {
		case !isTrue(cut.reached):
		case !t.Identities && (cut.obstacle == otherAtoms || cut.function == equalName):
			return Limits{Depth: t.Depth, Width: t.Width, Identities: true}, true
		case cut.obstacle == deepRecursion:
			limits.Depth = min(maxDepth, 2*t.Depth)
		case cut.obstacle == largeNumber && tooWide:
			limits.Width = min(maxBits, max(maxWidth, c.widest+2), 2*t.Width)
		}
	}
	limits.Identities = limits.Identities || limits == t.Limits // for integers past every width
	return limits, limits != t.Limits && t.Nodes() <= lastRound && (t.Nodes() <= lastLongShot || !c.isLongShot(t.Limits))
}

// isLongShot reports whether the depth is well past the constants, and so past any likely bound.
func (c checker) isLongShot(limits Limits) bool { return bits.Len(uint(limits.Depth)) > c.widest+3 }

func (c checker) patience(t *translation) int64 {
	if c.isLongShot(t.Limits) {
		return 4 * leastPatience
	}
	return leastPatience + patiencePerNode*int64(t.Nodes())
}

func (c checker) newPruner(ctx context.Context, limits Limits) *pruner {
	if c.isLongShot(limits) {
		return &pruner{ctx: ctx, patience: longShotPruning}
	}
	return &pruner{ctx: ctx, patience: pruning}
}

func (c checker) open(kind certify.Kind, key, value string) (*certify.Case, error) {
	return kind.Open(map[string]string{"form": fmt.Sprint(c.form + 1), key: value}, c.source)
}

// refute returns the case for a claim, or else a model of its obligation.
func (c checker) refute(ctx context.Context, kind certify.Kind, p plan) (*certify.Case, solve.Model, error) {
	text, _ := json.Marshal(p) // numbers cannot fail
	made, err := c.open(kind, "plan", string(text))
	if err == nil {
		err = made.Discharge(ctx, c.solver)
	}
	if unmet, ok := errors.AsType[*certify.Unmet](err); ok {
		return nil, unmet.Model, nil
	} else if err != nil {
		return nil, nil, err
	}
	return made, nil, nil
}

// trueOrVacuous raises the limits until values meet the hypotheses, or the kernel shows that none do.
func (c checker) trueOrVacuous(ctx context.Context, proved *certify.Case, limits Limits) (Result, error) {
	result := Result{Case: proved, Verdict: True, Limits: limits}
	for goOn := true; goOn; {
		p := c.newPruner(ctx, limits)
		t := translate(c.file, c.Conjecture, limits, p.possible)
		if t.exactly(ctx, c.patience(t), aig.True) != nil {
			return result, nil
		}
		vacuous, model, err := c.refute(ctx, vacuity, plan{limits, p.ruledOut})
		if err != nil || vacuous != nil {
			proved.Close()
			return Result{Case: vacuous, Verdict: Vacuous, Limits: limits}, err
		}
		isTrue := t.solution(model.Value)
		if !slices.ContainsFunc(t.exactness(), func(l aig.Lit) bool { return !isTrue(l) }) {
			return result, nil
		}
		limits, goOn = c.raise(t, isTrue)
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
	made, err := c.open(counterexample, "values", lisp.List(values...).String())
	if err == nil {
		err = made.Evaluate(ctx)
	}
	return Result{Case: made, Verdict: False, Values: values}, err
}
