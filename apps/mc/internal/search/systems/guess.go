package systems

// This file guesses lemmas, and keeps those that are inductive together. It starts from none of the
// states, and weakens its guesses whenever a clause leads out of them, as the Houdini algorithm does.

import (
	"context"
	"math/big"
	"slices"
	"time"

	"github.com/lratify/lratify/apps/internal/smt/search"

	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/apps/mc/internal/horn"
)

const (
	guessTimeout = 10 * time.Second
	maxPaired    = 24 // numbers of a predicate, whose every difference is tried
	maxSummed    = 6  // and every sum
	maxWidenings = 4  // of one bound
)

// A bound says that a form over a predicate's parameters is at most a value.
type bound struct {
	form       term.Term
	value      *big.Rat
	thresholds []*big.Rat // the values that it may yet be raised to, in rising order
	widenings  int
	parts      [2]*bound // of a form with two variables, the bounds on each
}

// A guesses is what may still hold at a predicate.
type guesses struct {
	reached  bool
	formulas []term.Term
	bounds   []*bound
}

type guesser struct {
	*horn.System
	at         map[*horn.Predicate]*guesses
	thresholds []*big.Rat
}

// guess returns an invariant that is inductive, given some known lemmas. It has as many of the
// candidates as can be, with bounds on numbers and on their differences. It is empty if that takes too long.
func guess(ctx context.Context, system *horn.System, known horn.Invariant, candidates []horn.Lemma) horn.Invariant {
	ctx, cancel := context.WithTimeout(ctx, guessTimeout)
	defer cancel()
	g := guesser{System: system, at: map[*horn.Predicate]*guesses{}, thresholds: thresholdsOf(system)}
	invariant := horn.Invariant{}
	for _, p := range system.Predicates {
		g.at[p], invariant[p] = new(guesses), term.False
	}
	for _, candidate := range candidates {
		g.at[candidate.Predicate].formulas = append(g.at[candidate.Predicate].formulas, candidate.Formula)
	}
	solvers, leaving := map[*horn.Clause]*search.Solver{}, map[*horn.Predicate][]*horn.Clause{}
	var pending []*horn.Clause
	for _, c := range system.Clauses {
		if c.Head == nil {
			continue
		}
		solvers[c] = new(search.Solver)
		solvers[c].Require(c.Constraint)
		if c.Body == nil {
			pending = append(pending, c)
		} else {
			solvers[c].Require(system.Holds(known, *c.Body))
			leaving[c.Body.Predicate] = append(leaving[c.Body.Predicate], c)
		}
	}
	for len(pending) > 0 {
		c := pending[0]
		escapes, err := solvers[c].Satisfiable(ctx, system.Terms, system.Violation(invariant, c)[1:]...)
		if err != nil {
			return nil
		}
		if !escapes {
			pending = pending[1:]
			continue
		}
		invariant[c.Head.Predicate] = g.admit(horn.StateOf(c.Head, solvers[c].Model))
		for _, next := range leaving[c.Head.Predicate] {
			if !slices.Contains(pending, next) {
				pending = append(pending, next)
			}
		}
	}
	return invariant
}

// thresholdsOf returns the system's constants, their neighbours and their negations, in rising order.
func thresholdsOf(system *horn.System) []*big.Rat {
	values, seen := []*big.Rat{new(big.Rat)}, map[term.Term]bool{}
	for _, c := range system.Clauses {
		system.Terms.Walk(c.Constraint, func(t term.Term) bool { return seen[t] }, func(t term.Term) {
			if seen[t] = true; system.Terms.At(t).Op == term.Constant && system.Terms.Sort(t).IsNumeric() {
				values = append(values, system.Terms.At(t).Value)
			}
		})
	}
	var thresholds []*big.Rat
	for _, value := range values {
		for offset := int64(-1); offset <= 1; offset++ {
			near := new(big.Rat).Add(value, big.NewRat(offset, 1))
			thresholds = append(thresholds, near, new(big.Rat).Neg(near))
		}
	}
	slices.SortFunc(thresholds, (*big.Rat).Cmp)
	return slices.CompactFunc(thresholds, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 })
}

// admit weakens the guesses at a state's predicate until they hold of it, and returns them.
func (g *guesser) admit(state horn.State) term.Term {
	at, values := g.at[state.Predicate], term.NewEvaluator(g.Terms, nil)
	for i, parameter := range state.Parameters {
		values.Bind(parameter, state.Values[i])
	}
	if !at.reached {
		at.reached = true
		g.start(at, state.Parameters, values)
	}
	at.formulas = slices.DeleteFunc(at.formulas, func(formula term.Term) bool { return !values.Holds(formula) })
	at.bounds = slices.DeleteFunc(at.bounds, func(b *bound) bool { return !b.widen(values.Value(b.form)) })
	parts := slices.Clone(at.formulas)
	for _, b := range at.bounds {
		if !b.isImplied() {
			parts = append(parts, g.formula(b))
		}
	}
	return g.Terms.And(parts...)
}

// formula returns a bound as a reader of the witness would write it.
func (g *guesser) formula(b *bound) term.Term {
	form, value := *g.Terms.At(b.form), b.value
	if form.Sort == term.Int {
		value = term.RoundDown(value)
	}
	limit := g.Terms.Constant(form.Sort, value)
	if form.Op == term.Scale {
		return g.Terms.LessEqual(g.Terms.Negate(limit), form.Args[0])
	}
	return g.Terms.LessEqual(b.form, limit)
}

// start makes the guesses that hold of just one state.
func (g *guesser) start(at *guesses, parameters []term.Term, values *term.Evaluator) {
	var single []*bound // on each number, and then on its negation
	for _, x := range parameters {
		if sort := g.Terms.Sort(x); sort == term.Bool {
			at.formulas = append(at.formulas, x, g.Terms.Not(x))
		} else if sort.IsNumeric() {
			for _, form := range []term.Term{x, g.Terms.Negate(x)} {
				single = append(single, &bound{form: form, value: values.Value(form), thresholds: g.thresholds})
			}
		}
	}
	at.bounds = slices.Clone(single)
	small := []*big.Rat{big.NewRat(-1, 1), new(big.Rat), big.NewRat(1, 1)}
	for i, a := range single[:min(len(single), 2*maxPaired)] {
		for j, b := range single[:i&^1] {
			if isDifference := i%2 != j%2; g.Terms.Sort(a.form) == g.Terms.Sort(b.form) && (isDifference || len(single) <= 2*maxSummed) {
				pair := &bound{form: g.Terms.Add(b.form, a.form), thresholds: small, parts: [2]*bound{a, b}}
				if j%2 == 1 { // a negation goes last, so that it is written as a difference
					pair.form = g.Terms.Add(a.form, b.form)
				}
				if pair.value = values.Value(pair.form); len(single) <= 2*maxSummed {
					pair.thresholds = g.thresholds
				}
				at.bounds = append(at.bounds, pair)
			}
		}
	}
}

// widen raises a bound to take in a value, and reports whether it is left with any. Its last chance is the highest threshold.
func (b *bound) widen(value *big.Rat) bool {
	if value.Cmp(b.value) <= 0 {
		return true
	}
	next, _ := slices.BinarySearchFunc(b.thresholds, value, (*big.Rat).Cmp)
	if b.widenings++; next == len(b.thresholds) {
		b.value = nil
		return false
	} else if b.widenings >= maxWidenings {
		next = len(b.thresholds) - 1
	}
	b.value = b.thresholds[next]
	return true
}

// isImplied reports whether a bound on two variables follows from those on each.
func (b *bound) isImplied() bool {
	x, y := b.parts[0], b.parts[1]
	return x != nil && x.value != nil && y.value != nil && new(big.Rat).Add(x.value, y.value).Cmp(b.value) <= 0
}
