package search

// This file gives arithmetic atoms to the simplex method.

import (
	"fmt"
	"slices"
	"sort"

	"github.com/lratify/lratify/apps/internal/smt/search/rational"
	"github.com/lratify/lratify/apps/internal/smt/search/simplex"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/internal/table"
)

type arithmetic struct {
	simplex     simplex.Solver
	unknowns    map[term.Term]simplex.Var // by leaf
	leaves      map[simplex.Var]term.Term
	slacks      map[string]simplex.Var // by definition
	comparisons [][]*comparison        // by variable, in rising order of their bounds
	branching
	sums
}

// A comparison is an atom that bounds a variable of the simplex.
type comparison struct {
	atom     term.Term
	variable simplex.Var

	// An equality's bounds are the same. An inequality has a literal that gives the upper bound, and its
	// negation gives the lower one, which is the next value up.
	isEquality bool
	literal    lit
	bounds     [2]simplex.Value // by side

	flipped bool // the atom's constraint has minus the variable
	isSplit bool // an equality has its lemma of trichotomy
}

func (e *Engine) startArithmetic() {
	e.unknowns, e.leaves, e.slacks = map[term.Term]simplex.Var{}, map[simplex.Var]term.Term{}, map[string]simplex.Var{}
}

// variableOf returns the variable for some monomials, or for their negation if the first is negative.
func (e *Engine) variableOf(monomials []term.Monomial) (_ simplex.Var, flipped bool) {
	form := make(simplex.Form, len(monomials))
	for i, m := range monomials {
		x, known := e.unknowns[m.Leaf]
		if !known {
			x = e.simplex.NewUnknown(e.terms.Sort(m.Leaf) == term.Int)
			e.unknowns[m.Leaf], e.leaves[x] = x, m.Leaf
		}
		form[i] = simplex.Monomial{Var: x, Coefficient: rational.FromBig(m.Coefficient)}
	}
	slices.SortFunc(form, func(a, b simplex.Monomial) int { return int(a.Var - b.Var) })
	if flipped = form[0].Coefficient.Sign() < 0; flipped {
		form = simplex.AddMultiple(nil, nil, rational.Int(-1), form)
	}
	if len(form) == 1 {
		return form[0].Var, flipped
	}
	var key []byte
	for _, m := range form {
		key = fmt.Append(key, m.Var, m.Coefficient, " ")
	}
	if _, known := e.slacks[string(key)]; !known {
		e.slacks[string(key)] = e.simplex.NewSlack(form)
	}
	return e.slacks[string(key)], flipped
}

// termOf returns the term for a form over the unknowns.
func (e *Engine) termOf(sort term.Sort, form simplex.Form) term.Term {
	var parts []term.Term
	for _, m := range form {
		parts = append(parts, e.terms.Scale(sort, m.Coefficient.Big(), e.leaves[m.Var]))
	}
	return e.terms.Add(parts...)
}

// enterComparison takes an atom, if it is arithmetic. One that has the same value in every model gets a unit lemma.
func (e *Engine) enterComparison(t term.Term, l lit) {
	constraint := e.skeleton.Constraint(t)
	if constraint == nil {
		return
	}
	one, bound := rational.Int(1), rational.FromBig(constraint.Constant).Neg()
	switch isConstant := len(constraint.Monomials) == 0; {
	case constraint.Equality && constraint.Integer && !bound.IsInt():
		e.addLemma(e.proof.farkas([]lit{l, l}, []rational.Rat{one, one.Neg()}), true)
		return
	case isConstant && constraint.Equality && bound.IsZero():
		e.addLemma(e.proof.trichotomy(e.trichotomy(t, unguarded)), true)
		return
	case isConstant && constraint.Equality:
		e.addLemma(e.proof.farkas([]lit{l}, []rational.Rat{rational.Int(int64(-bound.Sign()))}), true)
		return
	case isConstant:
		if bound.Sign() >= 0 {
			l = l.Not()
		}
		e.addLemma(e.proof.farkas([]lit{l}, []rational.Rat{one}), true)
		return
	}
	c := &comparison{atom: t, literal: l, isEquality: constraint.Equality}
	c.variable, c.flipped = e.variableOf(constraint.Monomials)
	holds, fails := simplex.Value{Real: bound}, simplex.Value{Real: bound, Delta: one}
	if constraint.Integer {
		holds, fails = simplex.Value{Real: bound.Floor()}, simplex.Value{Real: bound.Floor().Add(one)}
	}
	if c.isEquality {
		fails = holds
	}
	if c.bounds[simplex.Upper], c.bounds[simplex.Lower] = holds, fails; c.flipped {
		c.bounds[simplex.Upper], c.bounds[simplex.Lower] = simplex.Value{}.Sub(fails), simplex.Value{}.Sub(holds)
		if !c.isEquality {
			c.literal = l.Not()
		}
	}
	table.Extend(&e.comparisons, int(c.variable)+1)
	others := e.comparisons[c.variable]
	at, _ := slices.BinarySearchFunc(others, c, (*comparison).compare)
	e.comparisons[c.variable], e.atoms[l>>1].comparison = slices.Insert(others, at, c), c
}

// compare orders the comparisons of one variable so that both their upper and their lower bounds rise.
func (c *comparison) compare(other *comparison) int {
	if order := c.bounds[simplex.Upper].Cmp(&other.bounds[simplex.Upper]); order != 0 {
		return order
	}
	return c.bounds[simplex.Lower].Cmp(&other.bounds[simplex.Lower])
}

// gives returns the literal by which a comparison bounds its variable on a side.
func (c *comparison) gives(side simplex.Side) lit {
	if side == simplex.Lower && !c.isEquality {
		return c.literal.Not()
	}
	return c.literal
}

// assertComparison takes a true literal of a comparison, and returns false after a conflict.
// An equality that is false gives no bound; see split.
func (e *Engine) assertComparison(c *comparison, l lit) bool {
	for side := range simplex.Side(2) {
		if c.gives(side) != l || !e.simplex.Tightens(c.variable, side, &c.bounds[side]) {
			continue
		}
		old := e.simplex.Bound(c.variable, side)
		if !e.simplex.Assert(c.variable, side, &c.bounds[side], l) {
			e.addConflict()
			return false
		}
		e.propagateBound(c.variable, side, &c.bounds[side], old, boundCause{literal: l})
	}
	return true
}

// propagateBound implies that those comparisons of a variable are false which contradict its new bound, and did not contradict the old.
func (e *Engine) propagateBound(x simplex.Var, side simplex.Side, bound *simplex.Value, old *simplex.Bound, cause boundCause) {
	others, opposite := e.comparisons[x], side.Other()
	cause.side = side
	// The list is gone through away from the bound.
	nth := func(i int) *comparison {
		if side == simplex.Upper {
			return others[i]
		}
		return others[len(others)-1-i]
	}
	contradicts := func(i int, bound *simplex.Value) bool { return side.Sign()*nth(i).bounds[opposite].Cmp(bound) > 0 }
	for i := sort.Search(len(others), func(i int) bool { return contradicts(i, bound) }); i < len(others); i++ {
		if old != nil && contradicts(i, &old.Value) {
			return
		}
		if implied := nth(i).gives(opposite).Not(); e.solver.Sign(implied) == 0 {
			e.atoms[implied>>1].byBound = cause
			e.solver.Imply(implied)
		}
	}
}

// A boundCause says why a variable has a bound on a side: a literal gives it or, if that is 0, the simplex has implied it.
type boundCause struct {
	side    simplex.Side
	literal lit
	implied simplex.Cause
}

// explainBound returns the lemma that a bound on a variable implies one of its comparisons.
func (e *Engine) explainBound(implied lit, cause boundCause) []lit {
	premises := e.simplex.Explain(cause.implied, implied.Not(), cause.side.Other())
	if cause.literal != 0 {
		premises = append(premises, simplex.Premise{Reason: cause.literal, Coefficient: rational.Int(int64(cause.side.Sign()))})
	}
	e.noteSum(premises)
	return e.recordFarkas(premises)
}

// recordFarkas turns multiples of variables into multiples of their atoms' constraints.
func (e *Engine) recordFarkas(premises []simplex.Premise) []lit {
	for _, p := range premises {
		if c := e.atoms[p.Reason>>1].comparison; !c.isEquality {
			p.Coefficient = p.Coefficient.Abs()
		} else if c.flipped {
			p.Coefficient = p.Coefficient.Neg()
		}
		e.proof.addPremise(p.Reason, p.Coefficient)
	}
	return e.proof.endFarkas()
}

func (e *Engine) addConflict() {
	e.noteSum(e.simplex.Conflict)
	e.addLemma(e.recordFarkas(e.simplex.Conflict), false)
}

func (e *Engine) checkBounds() {
	if !e.simplex.Check(e.ctx) {
		e.addConflict()
	} else if e.ctx.Err() == nil { // or else the check has given up
		e.simplex.Propagate(func(x simplex.Var, side simplex.Side, bound *simplex.Value, cause simplex.Cause) {
			if int(x) < len(e.comparisons) {
				e.propagateBound(x, side, bound, e.simplex.Bound(x, side), boundCause{implied: cause})
			}
		})
	}
}

// phaseOf returns the literal that the values make true. If a value lies between two integer bounds, it is the nearer to 0.
func (e *Engine) phaseOf(c *comparison, saved lit) lit {
	value := e.simplex.Value(c.variable)
	switch above := value.Cmp(&c.bounds[simplex.Upper]); {
	case above == 0 || above < 0 && !c.isEquality:
		return c.literal
	case c.isEquality || value.Cmp(&c.bounds[simplex.Lower]) >= 0 || value.Real.Sign() < 0:
		return c.literal.Not()
	}
	return c.literal
}

// trichotomy returns the clause that the sides of an equality are equal, or one is less. Its atoms are needed under a guard.
func (e *Engine) trichotomy(equality term.Term, g guard) []lit {
	a, b := e.terms.At(equality).Args[0], e.terms.At(equality).Args[1]
	clause := []lit{e.enter(equality), e.enter(e.terms.Less(a, b)), e.enter(e.terms.Less(b, a))}
	for _, l := range clause {
		e.need(l, g)
	}
	return clause
}

// split makes the simplex method learn of an equality's being false, where a guard is true. It has no other way to.
func (e *Engine) split(c *comparison, g guard) {
	if c == nil {
		return
	}
	if clause := e.trichotomy(c.atom, g); !c.isSplit {
		c.isSplit = true
		e.addLemma(e.proof.trichotomy(clause), true)
	}
}

func (e *Engine) concrete(x simplex.Var, delta rational.Rat) rational.Rat {
	value := e.simplex.Value(x)
	return value.Real.Add(value.Delta.Mul(delta))
}
