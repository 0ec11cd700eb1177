package format

import (
	"cmp"
	"iter"
	"slices"

	"github.com/lratify/lratify/flat"
)

// A Formula is a read-only view of the clauses that the kernel was loaded with.
// Clause i is in slot i. The view is valid until the kernel takes its first step.
type Formula struct {
	Variables int // the largest one used
	Size      int // the number of clauses

	// Clauses yields each clause in turn. It may reuse one buffer for them all.
	Clauses iter.Seq[[]Lit]
}

// FormulaOf returns a view of a list of clauses.
func FormulaOf(clauses ...[]Lit) Formula {
	f := Formula{Size: len(clauses), Clauses: slices.Values(clauses)}
	for _, clause := range clauses {
		for _, l := range clause {
			f.Variables = max(f.Variables, int(l>>1))
		}
	}
	return f
}

// Numbers appends the clause's literals as signed numbers, with no renaming.
func Numbers(numbers []int32, clause []Lit) []int32 { return NumbersAs(numbers, clause) }

// NumbersAs is [Numbers] for any type of number, such as that of package spec.
func NumbersAs[S ~[]N, N ~int32](numbers S, clause []Lit) S {
	for _, l := range clause {
		numbers = append(numbers, N(l.Number()))
	}
	return numbers
}

// Lits is the inverse of [Numbers].
func Lits[N ~int32](numbers []N) []Lit {
	clause := make([]Lit, len(numbers))
	for i, n := range numbers {
		clause[i] = flat.LitOf(int32(n))
	}
	return clause
}

// Negate returns the negation of each literal.
func Negate(literals []Lit) []Lit {
	negated := make([]Lit, len(literals))
	for i, l := range literals {
		negated[i] = l.Not()
	}
	return negated
}

// Set returns a copy of a list, such as a clause, in rising order and with no repeats.
func Set[T cmp.Ordered](items []T) []T {
	set := slices.Clone(items)
	slices.Sort(set)
	return slices.Compact(set)
}
