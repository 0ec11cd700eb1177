package simplex

// This file keeps the rows of the basic unknowns.

import (
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/search/rational"
	"github.com/lratify/lratify/internal/table"
)

// A column says which rows have a variable.
type column struct {
	owners []Var // of those rows, perhaps twice, and of some that no longer have it
	rows   int   // how many have it
	listed int64 // the last listing of a column in which this variable's row was found
}

type scratch struct {
	listing        int64
	found          []Monomial
	sums           []Rat // by variable; all 0 between calls
	touched        []Var
	difference     Value
	slackRow       Form
	solved, merged Form
}

// find returns where a variable is in a form, or would be.
func (f Form) find(x Var) (at int, found bool) {
	for end := len(f); at < end; {
		if middle := int(uint(at+end) >> 1); f[middle].Var < x {
			at = middle + 1
		} else {
			end = middle
		}
	}
	return at, at < len(f) && f[at].Var == x
}

// entries returns the unknowns whose rows have a variable, each with the coefficient there. It tidies the column as it goes.
func (s *Solver) entries(x Var) []Monomial {
	s.listing++
	owners := s.variables[x].owners
	s.found, s.variables[x].owners = s.found[:0], owners[:0]
	for _, owner := range owners {
		v := &s.variables[owner]
		if at, has := v.row.find(x); has && v.listed != s.listing {
			v.listed, s.found = s.listing, append(s.found, Monomial{owner, v.row[at].Coefficient})
			s.variables[x].owners = append(s.variables[x].owners, owner)
		}
	}
	return s.found
}

// rowOf returns a basic variable as a form over those that are not basic. It is valid until the next call.
func (s *Solver) rowOf(x Var) Form {
	if s.variables[x].definition == nil {
		return s.variables[x].row
	}
	table.Extend(&s.sums, len(s.variables))
	add := func(y Var, amount Rat) {
		if s.sums[y].IsZero() {
			s.touched = append(s.touched, y)
		}
		s.sums[y] = s.sums[y].Add(amount)
	}
	for _, m := range s.variables[x].definition {
		if v := &s.variables[m.Var]; !v.basic && !v.settled {
			add(m.Var, m.Coefficient)
		}
		for _, entry := range s.variables[m.Var].row {
			add(entry.Var, m.Coefficient.Mul(entry.Coefficient))
		}
	}
	slices.Sort(s.touched)
	s.slackRow = s.slackRow[:0]
	for _, y := range s.touched {
		if !s.sums[y].IsZero() {
			s.slackRow, s.sums[y] = append(s.slackRow, Monomial{y, s.sums[y]}), Rat{}
		}
	}
	s.touched = s.touched[:0]
	return s.slackRow
}

// pivot swaps a basic variable, whose row is given, for the variable at an index of that row.
func (s *Solver) pivot(leaving Var, row Form, at int) {
	s.Pivots++
	entering, inverse := row[at].Var, row[at].Coefficient.Inv()
	// solved is 0 as a form in which the entering variable has the coefficient -1.
	left := Form{{leaving, inverse}}
	if s.variables[leaving].settled {
		left = nil
	}
	s.solved = AddMultiple(s.solved[:0], left, inverse.Neg(), row)
	for _, m := range s.variables[leaving].row {
		s.variables[m.Var].rows--
	}
	s.variables[leaving].row, s.variables[leaving].basic = s.variables[leaving].row[:0], false
	for _, entry := range s.entries(entering) {
		s.addToRow(entry.Var, entry.Coefficient)
	}
	v := &s.variables[entering]
	if v.basic, v.owners = true, v.owners[:0]; v.definition == nil {
		v.row, v.rows = append(v.row, Monomial{entering, rational.Int(1)}), 1
		s.addToRow(entering, rational.Int(1))
	}
}

// addToRow adds a multiple of solved to an unknown's row, and keeps the columns in step.
func (s *Solver) addToRow(owner Var, factor Rat) {
	row, sum := s.variables[owner].row, s.merged[:0]
	for i := range s.solved {
		m := &s.solved[i]
		for ; len(row) > 0 && row[0].Var < m.Var; row = row[1:] {
			sum = append(sum, row[0])
		}
		coefficient, v := factor.Mul(m.Coefficient), &s.variables[m.Var]
		if len(row) == 0 || row[0].Var != m.Var {
			v.rows, v.owners = v.rows+1, append(v.owners, owner)
		} else if coefficient, row = coefficient.Add(row[0].Coefficient), row[1:]; coefficient.IsZero() {
			v.rows--
			continue
		}
		sum = append(sum, Monomial{m.Var, coefficient})
	}
	s.variables[owner].row, s.merged = append(sum, row...), s.variables[owner].row
}

// AddMultiple appends f + factor·g to a form that shares no memory with them.
func AddMultiple(sum, f Form, factor Rat, g Form) Form {
	for _, m := range g {
		for ; len(f) > 0 && f[0].Var < m.Var; f = f[1:] {
			sum = append(sum, f[0])
		}
		if m.Coefficient = factor.Mul(m.Coefficient); len(f) > 0 && f[0].Var == m.Var {
			m.Coefficient, f = m.Coefficient.Add(f[0].Coefficient), f[1:]
		}
		if !m.Coefficient.IsZero() {
			sum = append(sum, m)
		}
	}
	return append(sum, f...)
}
