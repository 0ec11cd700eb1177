package thm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
	"time"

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
	MaxDepth   = 4096
	MaxWidth   = 128 // or as many bits as the file's constants take

	// After a translation of so many nodes the limits are not raised. The first is
	// for when the depth is well past the file's constants, and so past any likely bound.
	lastLongShot, lastRound = 50_000, 600_000

	// patience is for finding a counterexample within the limits, when they are
	// known to be too low for a proof.
	patience = time.Second
)

// A Result is the answer to a conjecture. Close its Case, which is nil for [Unbounded].
type Result struct {
	*certify.Case
	Verdict Verdict
	Limits  Limits

	Values []lisp.Value // for False: those of the variables

	// For Unbounded: the variables that need a bound, the function that they keep
	// going (or "" for the conjecture's own arithmetic), and how often each was expanded.
	Culprits []lisp.Symbol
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
}

// Check answers a file's conjecture, counting from 0. It raises the limits until the
// kernel refutes the translation, or evaluation confirms a counterexample.
func Check(ctx context.Context, solver solve.Solver, source evidence.Input, file *lisp.File, form int) (Result, error) {
	c := checker{solver, source, file, form, file.Conjectures[form]}
	widest := min(maxBits, max(MaxWidth, file.Widest+2))
	var last Result
	for limits := (Limits{firstDepth, min(widest, file.Widest+2)}); ; {
		p := &pruner{ctx: ctx}
		t := translate(file, c.Conjecture, limits, p.possible)
		if err := context.Cause(ctx); err != nil || (p.tired() || t.exhausted()) && last.Verdict != "" {
			return last, err
		}
		proved, model, err := c.refute(ctx, theorem, plan{limits, p.ruledOut})
		if err != nil {
			return Result{}, err
		}
		if proved != nil {
			return c.trueOrVacuous(ctx, proved, plan{limits, p.ruledOut})
		}
		if values, found, err := c.findCounterexample(ctx, t, model); err != nil || found {
			return c.falseAt(ctx, values, err)
		}
		isTrue := t.solution(model)
		last = t.blame(c.Conjecture, isTrue)
		for _, cut := range t.cuts {
			if isTrue(cut.reached) && cut.tooDeep {
				limits.Depth = min(MaxDepth, 2*t.Depth)
			} else if isTrue(cut.reached) {
				limits.Width = min(widest, 2*t.Width)
			}
		}
		if limits == t.Limits || t.Nodes() > lastRound || t.Nodes() > lastLongShot && bits.Len(uint(t.Depth)) > file.Widest+3 {
			return last, nil
		}
	}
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

func (c checker) trueOrVacuous(ctx context.Context, proved *certify.Case, p plan) (Result, error) {
	vacuous, _, err := c.refute(ctx, vacuity, p)
	if err == nil && vacuous == nil {
		return Result{Case: proved, Verdict: True, Limits: p.Limits}, nil
	}
	proved.Close()
	return Result{Case: vacuous, Verdict: Vacuous, Limits: p.Limits}, err
}

func (c checker) falseAt(ctx context.Context, values []lisp.Value, err error) (Result, error) {
	if err != nil {
		return Result{}, err
	}
	values = shrink(ctx, c.Conjecture, values)
	made, err := c.open(counterexample, "values", lisp.List(values...).String())
	if err == nil {
		err = made.Evaluate(ctx)
	}
	return Result{Case: made, Verdict: False, Values: values}, err
}

// findCounterexample tries a model in which the conjecture is doubtful, and then
// looks for one in which it fails with nothing cut short.
func (c checker) findCounterexample(ctx context.Context, t *translation, model solve.Model) (values []lisp.Value, found bool, err error) {
	values = t.concrete(t.solution(model))
	if found, _ = c.Refutes(values); found {
		return values, true, nil
	}
	exact := []aig.Lit{t.allowed, t.fails, t.escapes.Not()}
	for _, cut := range t.cuts {
		exact = append(exact, cut.reached.Not())
	}
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answer, err := solve.Formula(limited, c.solver, t.Formula(exact...), solve.Options{})
	if limited.Err() != nil && err != nil {
		return nil, false, context.Cause(ctx)
	} else if err != nil {
		return nil, false, err
	}
	defer answer.Close()
	if answer.Satisfiable {
		values = t.concrete(t.solution(answer.Model))
		found, _ = c.Refutes(values)
	}
	return values, found, nil
}
