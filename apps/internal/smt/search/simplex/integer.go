package simplex

// This file looks for integer values, once the bounds have rational ones.

import (
	"context"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/search/rational"
)

// A Split is a form over integer unknowns, with integer coefficients, whose value is not an integer. It
// is at most Floor or at least Floor + 1, and either rules out the present values.
type Split struct {
	Form  Form
	Floor Rat
}

func (s *Solver) splitOn(form Form) Split { return Split{form, s.evaluate(form).Floor()} }

// SplitFirst returns the split on the first of some forms whose value is fractional.
func (s *Solver) SplitFirst(forms []Form) (_ Split, found bool) {
	for _, form := range forms {
		if !s.evaluate(form).IsInt() {
			return s.splitOn(form), true
		}
	}
	return Split{}, false
}

// Fractional returns the integer unknowns whose values are not integers.
func (s *Solver) Fractional() (unknowns []Var) {
	for x := range s.variables {
		if v := &s.variables[x]; v.integer && v.definition == nil && !v.value.IsInt() {
			unknowns = append(unknowns, Var(x))
		}
	}
	return unknowns
}

// Branch returns the split on one of the fractional unknowns. It prefers one with little room between its bounds, and else takes them in turn.
func (s *Solver) Branch(fractional []Var, turn int) Split {
	best, least := fractional[turn%len(fractional)], Rat{}
	for _, x := range fractional {
		if lower, upper := s.Bound(x, Lower), s.Bound(x, Upper); lower != nil && upper != nil {
			if room := upper.Value.Real.Sub(lower.Value.Real); least.IsZero() || room.Cmp(least) < 0 {
				best, least = x, room
			}
		}
	}
	return s.splitOn(s.Form(best))
}

// isFixed reports whether a variable's bounds leave it one value.
func (s *Solver) isFixed(x Var) bool {
	lower := s.Bound(x, Lower)
	return lower != nil && s.excess(x, Upper, &lower.Value) == 0
}

// Lattice solves some equations over the integers: those of the fixed variables, and then of all that are at a bound.
// If they have no solution, it splits a form that they give a fractional value, as in Dillig, Dillig and Aiken, "Cuts from
// Proofs". Otherwise the form is a fractional parameter of their solutions. It is exact and sparse, and so serves where
// [Solver.Reduce] cannot.
func (s *Solver) Lattice() Split {
	l := lattice{basis: map[Var]Form{}, solver: s}
	var fixed, others []Form
	for x := range Var(len(s.variables)) {
		switch v := &s.variables[x]; {
		case !v.integer || v.bounds == [2]int32{}:
		case s.isFixed(x):
			fixed = append(fixed, s.Form(x))
		case !v.basic && (s.excess(x, Lower, s.Value(x)) == 0 || s.excess(x, Upper, s.Value(x)) == 0):
			others = append(others, s.Form(x))
		}
	}
	byLength := func(a, b Form) int { return len(a) - len(b) }
	slices.SortStableFunc(fixed, byLength)
	slices.SortStableFunc(others, byLength)
	for _, equation := range slices.Concat(fixed, others) {
		if y, isNew := l.solve(equation); isNew && !s.evaluate(l.form(y)).IsInt() {
			return s.splitOn(l.form(y))
		}
	}
	var best Form
	for x := range Var(len(s.variables)) {
		if v := &s.variables[x]; v.integer && v.definition == nil {
			if form := l.form(x); (best == nil || len(form) < len(best)) && !s.evaluate(form).IsInt() {
				best = form
			}
		}
	}
	return s.splitOn(best)
}

// A lattice is a change of unknowns that keeps integers integral, both ways. Each new unknown has an old one's number.
type lattice struct {
	solver  *Solver
	basis   map[Var]Form  // a new unknown over the old ones, if it differs
	inverse map[Var]Form  // an old unknown over the new ones that are not yet determined, if it differs
	users   map[Var][]Var // by new unknown: the old ones whose entry in inverse may have it
}

func (l *lattice) form(y Var) Form {
	if form, changed := l.basis[y]; changed {
		return form
	}
	return Form{{y, rational.Int(1)}}
}

// solve changes the unknowns by Euclid's algorithm, until the equation has just one that is not
// yet determined. It returns that, unless the equation follows from the earlier ones.
func (l *lattice) solve(old Form) (_ Var, isNew bool) {
	if l.inverse == nil {
		l.inverse, l.users = map[Var]Form{}, map[Var][]Var{}
	}
	var equation Form
	for _, m := range old {
		if _, seen := l.inverse[m.Var]; !seen {
			l.inverse[m.Var], l.users[m.Var] = Form{{m.Var, rational.Int(1)}}, []Var{m.Var}
		}
		equation = AddMultiple(nil, equation, m.Coefficient, l.inverse[m.Var])
	}
	for len(equation) > 0 {
		least := slices.MinFunc(equation, func(a, b Monomial) int { return a.Coefficient.Abs().Cmp(b.Coefficient.Abs()) })
		// The new y is the old y plus these multiples of the others, which leaves them only their remainders.
		var quotients Form
		for _, m := range equation {
			if q := m.Coefficient.Div(least.Coefficient).Round(); m.Var != least.Var {
				quotients = append(quotients, Monomial{m.Var, q})
				l.basis[least.Var] = AddMultiple(nil, l.form(least.Var), q, l.form(m.Var))
			}
		}
		if equation = AddMultiple(nil, equation, least.Coefficient.Neg(), quotients); len(equation) == 1 {
			l.substitute(least.Var, AddMultiple(nil, quotients, rational.Int(1), Form{{least.Var, rational.Int(1)}}))
			return least.Var, true
		}
		l.substitute(least.Var, quotients)
	}
	return 0, false
}

// substitute replaces y by y less a form, in inverse.
func (l *lattice) substitute(y Var, less Form) {
	for _, x := range l.users[y] {
		old := l.inverse[x]
		at, has := old.find(y)
		if !has {
			continue
		}
		l.inverse[x] = AddMultiple(nil, old, old[at].Coefficient.Neg(), less)
		for _, m := range less {
			if _, had := old.find(m.Var); !had {
				l.users[m.Var] = append(l.users[m.Var], x)
			}
		}
	}
}

// Round is the unit cube test of Bromberger and Weidenbach. It looks for values that are so far within the bounds
// that the integer unknowns can be rounded, and reports whether it has found them. Otherwise the values stay as they were.
func (s *Solver) Round(ctx context.Context) bool {
	mark, old := s.Mark(), make([]Value, len(s.variables))
	for x := range s.variables {
		old[x] = s.variables[x].value
	}
	found := s.shrinkBounds() && s.Check(ctx)
	s.Undo(mark)
	for x := range Var(len(s.variables)) {
		if v := &s.variables[x]; v.definition == nil && !found {
			*s.change(x) = old[x]
		} else if v.definition == nil && v.integer {
			*s.change(x) = Value{Real: v.value.Add(Value{Real: rational.Int(2).Inv()}).Floor()}
		}
	}
	return found
}

// shrinkBounds moves each bound inward by the most that rounding can change its variable.
func (s *Solver) shrinkBounds() bool {
	for x := range Var(len(s.variables)) {
		v := &s.variables[x]
		if v.definition == nil || v.bounds == [2]int32{} { // an unknown that is within integer bounds stays so
			continue
		}
		var margin Value
		for _, m := range v.definition {
			if s.variables[m.Var].integer && !s.isFixed(m.Var) {
				margin.Real = margin.Real.Add(m.Coefficient.Abs().Div(rational.Int(2)))
			}
		}
		if v.integer { // it ends as an integer, so it may pass a bound by anything less than 1
			margin = margin.Sub(Value{rational.Int(1), rational.Int(-1)})
		}
		for side := range Side(2) {
			if bound := s.Bound(x, side); bound != nil {
				inner := bound.Value
				if inner.AddMultiple(rational.Int(int64(-side.Sign())), &margin); s.Tightens(x, side, &inner) && !s.Assert(x, side, &inner, bound.Reason) {
					return false
				}
			}
		}
	}
	return true
}
