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

	// Each clause but a tautology is unsatisfied, or is in the group of one of its literals: a satisfier, which
	// was true in the last model. The next model needs no look at the groups whose satisfiers it keeps.
	unsatisfied []int
	satisfiers  []spec.Literal
	first       []int // by variable: 1 + the first clause in the group of its satisfier, or 0
	next        []int // by clause: 1 + the next in its group, or 0

	signs []int8 // by variable: its sign in the model at hand; all 0 between models
}

func (in *inputs) add(clause []int32) {
	in.literals = table.Grow(in.literals, len(clause))
	for _, l := range clause {
		in.literals = append(in.literals, spec.Literal(l))
		table.Extend(&in.signs, int(max(l, -l))+1)
	}
	in.unsatisfied, in.ends, in.next = append(in.unsatisfied, len(in.ends)), append(in.ends, len(in.literals)), append(in.next, 0)
}

func (in *inputs) clause(i int) spec.Clause {
	if i == 0 {
		return in.literals[:in.ends[0]]
	}
	return in.literals[in.ends[i-1]:in.ends[i]]
}

func (in *inputs) isTrue(l spec.Literal) bool { return int32(in.signs[max(l, -l)])*int32(l) > 0 }

// solve returns nil if the values are consistent, include the assumptions, and satisfy every clause.
// A tautology needs no value, as any will do.
func (in *inputs) solve(values, assumptions []int32) *WrongAnswer {
	largest := int32(0)
	for _, literals := range [][]int32{values, assumptions} {
		for _, l := range literals {
			largest = max(largest, l, -l)
		}
	}
	table.Extend(&in.signs, int(largest)+1)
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
	in.satisfiers = slices.DeleteFunc(in.satisfiers, in.disband)
	if in.unsatisfied = slices.DeleteFunc(in.unsatisfied, in.satisfy); len(in.unsatisfied) == 0 {
		return nil
	}
	earliest := slices.Min(in.unsatisfied)
	wrong := &WrongAnswer{Fault: InputFalse, Input: earliest + 1}
	for _, l := range in.clause(earliest) {
		if wrong.Clause = append(wrong.Clause, int32(l)); !in.isTrue(-l) {
			wrong.Open = append(wrong.Open, int32(l))
		}
	}
	return wrong
}

// disband reports whether a satisfier is no longer true. If so, its clauses become unsatisfied.
func (in *inputs) disband(satisfier spec.Literal) bool {
	if in.isTrue(satisfier) {
		return false
	}
	for first := &in.first[max(satisfier, -satisfier)]; *first != 0; *first = in.next[*first-1] {
		in.unsatisfied = append(in.unsatisfied, *first-1)
	}
	return true
}

// satisfy puts a clause in the group of a true literal. It reports whether it could, or the clause is a tautology.
func (in *inputs) satisfy(i int) bool {
	clause := in.clause(i)
	at := slices.IndexFunc(clause, in.isTrue)
	if at < 0 || !spec.Satisfied(clause, spec.Assignment(clause[at:at+1])) {
		return isTautology(clause)
	}
	variable := max(clause[at], -clause[at])
	if table.Extend(&in.first, int(variable)+1); in.first[variable] == 0 {
		in.satisfiers = append(in.satisfiers, clause[at])
	}
	in.next[i], in.first[variable] = in.first[variable], i+1
	return true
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
