package simplex

// This file keeps long runs of assignments out of the rows.
//
// Given x₁ = x₀ + 1, x₂ = x₁ + 1 and so on, the row of xₙ has the slack variables of all n equations, and so the
// tableau is quadratic. But those cannot move, and only a conflict needs their coefficients. If the equations
// are triangular, then it can find them by substitution.

import "github.com/lratify/lratify/internal/table"

// A settlement has the fixed variables that the rows leave out.
type settlement struct {
	equations []equation // each has an unknown that no later one has
	restsOn   int        // the newest bound that they need
	reviewed  int        // how many bounds there were when they were chosen
}

type equation struct {
	variable Var
	own      Monomial
}

// fewEquations is how many make rows that are too short to be worth a new start.
const fewEquations = 128

// Settle says that the bounds so far will seldom be undone. To undo one may then cost all the pivots so far.
func (s *Solver) Settle() {
	if len(s.bounds) < 2*(s.reviewed+fewEquations) {
		return
	}
	if equations := s.triangulate(); len(equations) >= len(s.equations)+fewEquations {
		s.restart()
		s.equations = equations
		for _, e := range equations {
			v := &s.variables[e.variable]
			v.settled, s.restsOn = true, max(s.restsOn, int(v.bounds[Lower]), int(v.bounds[Upper]))
		}
	}
	s.reviewed = len(s.bounds)
}

// triangulate takes, again and again, a fixed variable with an unknown that none of the remaining ones has.
// If there is no such variable, it gives up the newest.
func (s *Solver) triangulate() (equations []equation) {
	var fixed, ready []Var
	uses := make([]struct {
		count int
		xor   Var // of the fixed variables that have the unknown, and so the last of them
	}, len(s.variables))
	for x := range Var(len(s.variables)) {
		if s.isFixed(x) {
			fixed = append(fixed, x)
			for _, m := range s.Form(x) {
				uses[m.Var].count++
				uses[m.Var].xor ^= x
				ready = append(ready, m.Var)
			}
		}
	}
	for taken := make([]bool, len(s.variables)); len(fixed) > 0; {
		x := fixed[len(fixed)-1]
		if len(ready) == 0 {
			fixed = fixed[:len(fixed)-1]
		} else if unknown := ready[0]; uses[unknown].count == 1 {
			x = uses[unknown].xor
			at, _ := s.Form(x).find(unknown)
			equations = append(equations, equation{x, s.Form(x)[at]})
		} else {
			ready = ready[1:]
			continue
		}
		if !taken[x] {
			taken[x] = true
			for _, m := range s.Form(x) {
				uses[m.Var].count--
				uses[m.Var].xor ^= x
				ready = append(ready, m.Var)
			}
		}
	}
	return equations
}

// restart goes back to the first basis, which has no rows, and settles nothing.
func (s *Solver) restart() {
	s.settlement = settlement{}
	for x := range Var(len(s.variables)) {
		v := &s.variables[x]
		v.basic, v.settled, v.row, v.column = v.definition != nil, false, nil, column{}
		for side := range Side(2) {
			if !v.basic && s.excess(x, side, &v.value) > 0 {
				*s.change(x) = s.Bound(x, side).Value
			}
		}
		s.suspects.add(x)
	}
}

// completeConflict adds the multiples of settled variables that make the unknowns cancel.
// The conflict so far is a multiple of a basic variable less its row.
func (s *Solver) completeConflict(basic Var, row Form, multiple Rat) {
	if len(s.equations) == 0 {
		return
	}
	table.Extend(&s.sums, len(s.variables))
	add := func(x Var, factor Rat) {
		for _, m := range s.Form(x) {
			s.sums[m.Var] = s.sums[m.Var].Add(factor.Mul(m.Coefficient))
		}
	}
	add(basic, multiple)
	for _, m := range row {
		add(m.Var, m.Coefficient.Mul(multiple).Neg())
	}
	for _, e := range s.equations {
		if rest := s.sums[e.own.Var]; !rest.IsZero() {
			factor := rest.Div(e.own.Coefficient).Neg()
			add(e.variable, factor)
			s.blame(e.variable, factor)
		}
	}
}
