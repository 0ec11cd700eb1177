// Package spec defines what it means for a clausal proof to refute a formula, and
// for an assignment to solve one. Everything is a plain list, every function
// is pure, and nothing is done for speed.
//
// Read formula.go, then propagate.go and witness.go, then proof.go, which ends in [Refutation].
//
// Trust: this package is the definition. The folder proofs shows, from this
// source, that a formula with a refutation has no solution. That is why it keeps
// to a subset of Go: no mutation of lists, and at most one loop in a function.
package spec

import (
	"math"
	"slices"
)

// Lengths and indices are reasoned about as 64-bit integers, so this does not
// compile where int is narrower.
const _ int = math.MaxInt64

// A Literal is a variable, such as 3, or its negation, -3.
type Literal int32

// A Clause says that at least one of its literals is true.
// Their order and repeats mean nothing. The empty clause is false.
type Clause []Literal

// A Formula says that all of its clauses are true.
type Formula []Clause

// An Assignment lists the literals that are true. A literal is false if its
// negation is listed, and a variable may be left without a value.
type Assignment []Literal

// WellFormed reports whether every literal differs from its negation, which 0
// and the least int32 do not.
func WellFormed(clause Clause) bool {
	for _, literal := range clause {
		if literal == -literal {
			return false
		}
	}
	return true
}

// Consistent reports whether no variable has both values.
func Consistent(assignment Assignment) bool {
	for _, literal := range assignment {
		if slices.Contains(assignment, -literal) {
			return false
		}
	}
	return true
}

// Satisfied reports whether some literal of the clause is true.
func Satisfied(clause Clause, assignment Assignment) bool {
	for _, literal := range clause {
		if slices.Contains(assignment, literal) {
			return true
		}
	}
	return false
}

// Solution reports whether the assignment is consistent and satisfies every
// clause. A formula that has no solution is unsatisfiable.
func Solution(formula Formula, assignment Assignment) bool {
	for _, clause := range formula {
		if !Satisfied(clause, assignment) {
			return false
		}
	}
	return Consistent(assignment)
}
