package trusted

import (
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
	"github.com/lratify/lratify/spec"
)

// inputs holds every input clause, as the user gave it, for checking models.
type inputs struct {
	literals spec.Clause // one clause after another
	ends     []int

	// satisfiers has, for each clause, a literal of which spec has said that it satisfies the clause,
	// or 0. A model that has this literal too needs no second look at the clause.
	satisfiers []spec.Literal

	signs []int8 // by variable: its sign in the model at hand; all 0 between models
}

func (in *inputs) add(clause []int32) {
	in.literals = table.Grow(in.literals, len(clause))
	for _, l := range clause {
		in.literals = append(in.literals, spec.Literal(l))
		table.Extend(&in.signs, int(max(l, -l))+1)
	}
	in.ends, in.satisfiers = append(in.ends, len(in.literals)), append(in.satisfiers, 0)
}

func (in *inputs) isTrue(l spec.Literal) bool { return int32(in.signs[max(l, -l)])*int32(l) > 0 }

// solve returns nil if the values are consistent, include the assumptions, and satisfy every clause.
// A tautology needs no value, as any will do.
func (in *inputs) solve(values, assumptions []int32) *WrongAnswer {
	for _, l := range slices.Concat(values, assumptions) {
		table.Extend(&in.signs, int(max(l, -l))+1)
	}
	defer func() {
		for _, l := range values {
			in.signs[max(l, -l)] = 0
		}
	}()
	for _, l := range values {
		if in.isTrue(spec.Literal(-l)) {
			return &WrongAnswer{Fault: BothValues, Literal: max(l, -l)}
		}
		in.signs[max(l, -l)] = int8(l>>31 | 1)
	}
	for _, l := range assumptions {
		if !in.isTrue(spec.Literal(l)) {
			return &WrongAnswer{Fault: AssumptionFalse, Literal: l}
		}
	}
	for i, satisfier := range in.satisfiers {
		if satisfier != 0 && in.isTrue(satisfier) {
			continue
		}
		start := 0
		if i > 0 {
			start = in.ends[i-1]
		}
		clause := in.literals[start:in.ends[i]]
		if at := slices.IndexFunc(clause, in.isTrue); at >= 0 && spec.Satisfied(clause, spec.Assignment(clause[at:at+1])) {
			in.satisfiers[i] = clause[at]
		} else if !isTautology(clause) {
			wrong := &WrongAnswer{Fault: InputFalse, Input: i + 1}
			for _, l := range clause {
				if wrong.Clause = append(wrong.Clause, int32(l)); !in.isTrue(-l) {
					wrong.Open = append(wrong.Open, int32(l))
				}
			}
			return wrong
		}
	}
	return nil
}

// isTautology reports whether a clause has a literal and its negation. It finds the two by
// sorting and shows spec only those, as spec would take quadratic time over a long clause.
func isTautology(clause spec.Clause) bool {
	set := format.Set(clause)
	return slices.ContainsFunc(set, func(l spec.Literal) bool {
		at, found := slices.BinarySearch(set, -l)
		return found && !spec.Consistent(spec.Assignment{l, set[at]})
	})
}
