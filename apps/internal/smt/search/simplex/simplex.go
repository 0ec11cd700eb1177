// Package simplex decides bounds on linear forms, as they come and go. It is the method of Dutertre
// and de Moura, "A Fast Linear-Arithmetic Solver for DPLL(T)", with a smaller tableau.
//
// Trust: none. Each conflict comes with its Farkas coefficients.
package simplex

import (
	"context"
	"math/bits"

	"github.com/lratify/lratify/apps/internal/smt/search/rational"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/internal/table"
)

// A Var is an unknown, or a slack variable, which stands for a form over the unknowns.
type Var int32

// A Monomial is a multiple of a variable.
type Monomial struct {
	Var         Var
	Coefficient Rat
}

// A Form is a sum of monomials, by rising variable, with no coefficient of 0.
type Form []Monomial

// A Side says which of a variable's bounds is meant.
type Side int8

// The sides.
const (
	Lower Side = iota
	Upper
)

// Sign is 1 for Upper, and -1 for Lower.
func (s Side) Sign() int { return 2*int(s) - 1 }

// Other returns the other side.
func (s Side) Other() Side { return 1 - s }

// SideOf returns the side on which a variable must be bounded, for a multiple of it to have an upper bound.
func SideOf(multiple Rat) Side { return Side(max(0, multiple.Sign())) }

// A Bound limits a variable on one side, because a literal is true.
type Bound struct {
	Value  Value
	Reason flat.Lit

	variable Var
	side     Side
	previous int32 // the bound that it has tightened
}

// A Premise of a conflict is a bound, with the multiple that is taken of its variable. That is positive for an upper bound.
type Premise struct {
	Reason      flat.Lit
	Coefficient Rat
}

type variable struct {
	value  Value
	bounds [2]int32 // by side: its index in the solver's list, or 0

	integer bool
	basic   bool
	settled bool // it is fixed, and no row has it
	stale   bool // of a slack variable: value is to be worked out anew

	definition Form  // of a slack variable
	slacks     []Var // of an unknown: those that are defined with it

	edges []edge   // of an unknown
	paths [2]int32 // of an unknown, by side: the tightest, or 0

	column
	row Form // of a basic unknown: over the variables that are not basic
}

// A Solver keeps values for its variables. The zero Solver has none.
//
// There are as many variables that are not basic as there are unknowns, and they fix the values of the rest. They
// are within their bounds. A basic slack variable has no row. Most are never out of bounds, and for one that is,
// the row follows from its definition. So a pivot costs the same, however many atoms there are.
type Solver struct {
	Conflict []Premise // after Assert or Check has returned false
	Pivots   int64     // so far

	variables []variable
	bounds    []Bound // oldest first, after one that is not used
	suspects  bitSet  // the variables that may be out of bounds

	paths      []path // oldest first, after one that is not used
	propagated int    // how many of the bounds have been followed

	settlement
	scratch
}

// NewUnknown adds an unknown, whose value is 0.
func (s *Solver) NewUnknown(integer bool) Var {
	table.Extend(&s.bounds, 1)
	s.variables = append(s.variables, variable{integer: integer})
	return Var(len(s.variables) - 1)
}

// NewSlack adds a variable that equals a form. The coefficients must be integers.
func (s *Solver) NewSlack(definition Form) Var {
	slack := s.NewUnknown(true)
	v := &s.variables[slack]
	v.definition, v.basic, v.stale = definition, true, true
	for _, m := range definition {
		unknown := &s.variables[m.Var]
		unknown.slacks, v.integer = append(unknown.slacks, slack), v.integer && unknown.integer
	}
	if definition.isDifference() {
		for i, m := range definition {
			s.variables[m.Var].edges = append(s.variables[m.Var].edges, edge{slack, definition[1-i].Var, i == 0})
		}
	}
	return slack
}

// Size returns how many variables there are.
func (s *Solver) Size() int { return len(s.variables) }

// Form returns a variable as a form over the unknowns. The caller must not change it.
func (s *Solver) Form(x Var) Form {
	if definition := s.variables[x].definition; definition != nil {
		return definition
	}
	return Form{{x, rational.Int(1)}}
}

// Value returns a variable's value, which is valid until the next call of another method.
func (s *Solver) Value(x Var) *Value {
	v := &s.variables[x]
	if v.stale {
		v.value, v.stale = s.evaluate(v.definition), false
	}
	return &v.value
}

// evaluate returns the value of a form over the unknowns.
func (s *Solver) evaluate(form Form) (sum Value) {
	for i := range form {
		sum.AddMultiple(form[i].Coefficient, &s.variables[form[i].Var].value)
	}
	return sum
}

// Bound returns a variable's bound, or nil.
func (s *Solver) Bound(x Var, side Side) *Bound {
	if i := s.variables[x].bounds[side]; i != 0 {
		return &s.bounds[i]
	}
	return nil
}

// excess returns 1 if a value is beyond a bound, 0 if it is at the bound, and -1 if it is within, or there is none.
func (s *Solver) excess(x Var, side Side, value *Value) int {
	if bound := s.Bound(x, side); bound != nil {
		return side.Sign() * value.Cmp(&bound.Value)
	}
	return -1
}

// Tightens reports whether a bound would be tighter than the one that there is.
func (s *Solver) Tightens(x Var, side Side, value *Value) bool { return s.excess(x, side, value) < 0 }

// Assert tightens a bound. It returns false if that contradicts the variable's other bound.
func (s *Solver) Assert(x Var, side Side, value *Value, reason flat.Lit) bool {
	if s.excess(x, side.Other(), value) > 0 {
		sign := rational.Int(int64(side.Sign()))
		s.Conflict = append(s.Conflict[:0], Premise{reason, sign}, Premise{s.Bound(x, side.Other()).Reason, sign.Neg()})
		return false
	}
	v := &s.variables[x]
	s.bounds = append(s.bounds, Bound{Value: *value, Reason: reason, variable: x, side: side, previous: v.bounds[side]})
	v.bounds[side] = int32(len(s.bounds) - 1)
	if v.basic {
		s.suspects.add(x)
	} else if s.excess(x, side, s.Value(x)) > 0 {
		s.move(x, value.Sub(v.value))
	}
	return true
}

// Mark returns a mark for [Solver.Undo].
func (s *Solver) Mark() int { return len(s.bounds) }

// Undo takes back the bounds that have been asserted since a mark.
func (s *Solver) Undo(mark int) {
	s.undoPaths(mark)
	for ; len(s.bounds) > max(1, mark); s.bounds = s.bounds[:len(s.bounds)-1] {
		bound := &s.bounds[len(s.bounds)-1]
		s.variables[bound.variable].bounds[bound.side] = bound.previous
	}
	if s.reviewed = min(s.reviewed, mark); len(s.equations) > 0 && mark <= s.restsOn {
		s.restart()
	}
}

// move changes the value of a variable that is not basic, and with it those of the basic ones.
func (s *Solver) move(x Var, change Value) {
	one := rational.Int(1)
	if s.variables[x].definition == nil {
		s.change(x).AddMultiple(one, &change)
	}
	for _, entry := range s.entries(x) {
		s.change(entry.Var).AddMultiple(entry.Coefficient, &change)
	}
}

// change returns the value of an unknown, for the caller to change.
func (s *Solver) change(unknown Var) *Value {
	v := &s.variables[unknown]
	s.suspects.add(unknown)
	for _, x := range v.slacks {
		slack := &s.variables[x]
		if slack.stale = true; slack.bounds != [2]int32{} {
			s.suspects.add(x)
		}
	}
	return &v.value
}

// blandAfter is how many pivots one check takes by the quick rule, before it turns to the one that cannot cycle.
const blandAfter = 1000

// Check looks for values that are within all bounds, and returns false if there are none.
// It gives up if the context ends.
func (s *Solver) Check(ctx context.Context) bool {
	for start := s.Pivots; ; {
		x, found := s.suspects.takeLeast()
		if !found {
			return true
		}
		side := Lower
		if s.variables[x].bounds == [2]int32{} {
			continue
		} else if value := s.Value(x); s.excess(x, Upper, value) > 0 {
			side = Upper
		} else if s.excess(x, Lower, value) <= 0 {
			continue
		}
		if !s.repair(x, side, s.Pivots-start > int64(blandAfter+len(s.variables))) {
			s.suspects.add(x)
			return false
		}
		if s.Pivots%64 == 0 && ctx.Err() != nil {
			return true
		}
	}
}

// repair brings a basic variable to the bound that it has passed, or explains why no values can.
func (s *Solver) repair(x Var, side Side, bland bool) bool {
	shortfall := s.Bound(x, side).Value.Sub(*s.Value(x))
	row := s.rowOf(x)
	// blocking returns the side on which a variable must have room, if it is to help.
	blocking := func(m *Monomial) Side {
		if m.Coefficient.Sign() > 0 {
			return side.Other()
		}
		return side
	}
	// The quick rule takes the variable that is in the fewest rows, and Bland's takes the first.
	entering, fewest := -1, 0
	for i := range row {
		m := &row[i]
		v := &s.variables[m.Var]
		if (entering < 0 || v.rows < fewest) && (v.bounds[blocking(m)] == 0 || s.excess(m.Var, blocking(m), s.Value(m.Var)) < 0) {
			if entering, fewest = i, v.rows; bland {
				break
			}
		}
	}
	if entering < 0 {
		sign := rational.Int(int64(side.Sign()))
		s.Conflict = s.Conflict[:0]
		s.blame(x, sign)
		for _, m := range row {
			s.blame(m.Var, m.Coefficient.Mul(sign).Neg())
		}
		s.completeConflict(x, row, sign)
		return false
	}
	var change Value
	change.AddMultiple(row[entering].Coefficient.Inv(), &shortfall)
	s.move(row[entering].Var, change)
	s.pivot(x, row, entering)
	return true
}

// blame adds a multiple of a variable to the conflict.
func (s *Solver) blame(x Var, multiple Rat) {
	s.Conflict = append(s.Conflict, Premise{s.Bound(x, SideOf(multiple)).Reason, multiple})
}

// Concrete returns a δ that is small enough for every bound, after a check that has succeeded.
func (s *Solver) Concrete() Rat {
	delta := rational.Int(1)
	for i := 1; i < len(s.bounds); i++ {
		room := s.bounds[i].Value.Sub(*s.Value(s.bounds[i].variable))
		if room.Real.Sign()*room.Delta.Sign() < 0 {
			if most := room.Real.Div(room.Delta).Abs().Div(rational.Int(2)); most.Cmp(delta) < 0 {
				delta = most
			}
		}
	}
	return delta
}

// A bitSet is a set of variables.
type bitSet struct {
	words []uint64
	first int // the words before it are 0
}

func (b *bitSet) add(x Var) {
	word := int(x >> 6)
	table.Extend(&b.words, word+1)
	b.words[word] |= 1 << (x & 63)
	b.first = min(b.first, word)
}

func (b *bitSet) takeLeast() (_ Var, found bool) {
	for ; b.first < len(b.words); b.first++ {
		if word := b.words[b.first]; word != 0 {
			b.words[b.first] &= word - 1
			return Var(b.first<<6 + bits.TrailingZeros64(word)), true
		}
	}
	return 0, false
}
