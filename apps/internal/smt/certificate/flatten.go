package certificate

// Scripts nest conjunctions and disjunctions two at a time. A variable for each would slow the search severalfold.

import (
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/term"
)

// countUses counts how often each part of a formula that has not been entered is an argument. A use of a
// negation counts as one of what it negates.
func (k *Skeleton) countUses(formula term.Term) {
	k.Terms.Walk(formula, func(t term.Term) bool {
		if k.Terms.At(t).Op == term.Not {
			return false
		}
		k.uses[t]++
		return k.uses[t] > 1 || k.Has(t)
	}, func(term.Term) {})
}

// operands returns terms whose conjunction, or disjunction, is equivalent to t. They are its arguments
// if it has that junction, and the negated arguments under a negation of the other junction. Each of those
// is taken apart in turn, unless it is shared. Taking a term apart counts as a use of it, or else each
// later formula that names a link of a long chain would copy the rest of that chain.
func (k *Skeleton) operands(t term.Term, junction term.Op) (operands []term.Term) {
	for pending := []term.Term{t}; len(pending) > 0; {
		part := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		inner, wanted := part, junction
		if n := k.Terms.At(part); n.Op == term.Not {
			inner, wanted = n.Args[0], term.And+term.Or-junction
		}
		if k.Terms.At(inner).Op != wanted || part != t && (k.uses[inner] > 1 || k.Has(inner)) {
			operands = append(operands, part)
			continue
		}
		k.uses[inner]++
		for _, arg := range slices.Backward(k.Terms.At(inner).Args) {
			if inner != part {
				arg = k.Terms.Not(arg)
			}
			pending = append(pending, arg)
		}
	}
	return operands
}
