package interpolant

// This file turns linear forms into terms, and comparisons into forms.

import (
	"math/big"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/term"
)

// These are never changed.
var zero, one, minusOne = new(big.Rat), big.NewRat(1, 1), big.NewRat(-1, 1)

func scaled(factor *big.Rat, form term.Linear) term.Linear {
	var sum term.Sum
	sum.Add(factor, form)
	return sum.Linear()
}

func difference(a, b term.Linear) term.Linear {
	var sum term.Sum
	sum.Add(one, a)
	sum.Add(minusOne, b)
	return sum.Linear()
}

// isIntegral reports whether all the leaves of a form are integers.
func (b *builder) isIntegral(form term.Linear) bool {
	return !slices.ContainsFunc(form.Monomials, func(m term.Monomial) bool { return b.Sort(m.Leaf) != term.Int })
}

// sum returns the term for a form. If the sort is Int, so must every part of the form be.
func (b *builder) sum(form term.Linear, sort term.Sort) term.Term {
	var parts []term.Term
	for _, m := range form.Monomials {
		if m.Coefficient.Cmp(one) == 0 && b.Sort(m.Leaf) == sort {
			parts = append(parts, m.Leaf)
		} else {
			parts = append(parts, b.Scale(sort, m.Coefficient, m.Leaf))
		}
	}
	if form.Constant.Sign() != 0 || len(parts) == 0 {
		parts = append(parts, b.Constant(sort, form.Constant))
	}
	return b.Add(parts...)
}

// value returns the term for a form, rounded down if the sort is Int.
func (b *builder) value(form term.Linear, sort term.Sort) term.Term {
	if sort == term.Real {
		return b.sum(form, sort)
	}
	if !b.isIntegral(form) {
		return b.Floor(b.sum(form, term.Real))
	}
	// What is whole can stand outside the rounding, and the rest is a quotient by the common denominator.
	whole, fractional := term.Linear{Constant: term.RoundDown(form.Constant)}, term.Linear{}
	for _, m := range form.Monomials {
		if m.Coefficient.IsInt() {
			whole.Monomials = append(whole.Monomials, m)
		} else {
			fractional.Monomials = append(fractional.Monomials, m)
		}
	}
	if len(fractional.Monomials) > 0 {
		fractional.Constant = new(big.Rat).Sub(form.Constant, whole.Constant)
		denominator := new(big.Rat).SetInt(fractional.Primitive().Num())
		dividend := scaled(denominator, fractional)
		dividend.Constant = term.RoundDown(dividend.Constant)
		quotient := b.Floor(b.Scale(term.Real, new(big.Rat).Inv(denominator), b.sum(dividend, term.Int)))
		whole = difference(whole, scaled(minusOne, b.Linear(quotient)))
	}
	return b.sum(whole, term.Int)
}

// isInteger returns the formula that a form has a whole value.
func (b *builder) isInteger(form term.Linear) term.Term {
	return b.compare(difference(form, b.Linear(b.value(form, term.Int))), false)
}

// normalise gives a form that is to be at most 0, or strictly less, coprime coefficients. For
// one over integers it rounds the constant, so that the comparison is no longer strict.
func (b *builder) normalise(form term.Linear, strict bool) term.Linear {
	if form = scaled(form.Primitive(), form); b.isIntegral(form) {
		if rounded := term.RoundDown(form.Constant); strict || !form.Constant.IsInt() {
			form.Constant = rounded.Add(rounded, one)
		}
	}
	return form
}

// compare returns the formula that a form is at most 0, or strictly less. Each monomial stands on the side where it is positive.
func (b *builder) compare(form term.Linear, strict bool) term.Term {
	sort := term.Real
	if form = b.normalise(form, strict); b.isIntegral(form) {
		sort, strict = term.Int, false
	}
	left := term.Linear{Constant: zero}
	for _, m := range form.Monomials {
		if m.Coefficient.Sign() > 0 {
			left.Monomials = append(left.Monomials, m)
		}
	}
	if len(form.Monomials) == 0 {
		return truth(form.Constant.Sign() <= 0)
	}
	if len(left.Monomials) == 0 || form.Constant.Sign() > 0 && len(left.Monomials) < len(form.Monomials) {
		left.Constant = form.Constant
	}
	x, y := b.sum(left, sort), b.sum(difference(left, form), sort)
	if strict {
		return b.Less(x, y)
	}
	return b.LessEqual(x, y)
}

// A limit is an inequality: a sum with no constant, plus an offset, is at most 0.
type limit struct {
	sum, opposite term.Term // which is its negation
	offset        *big.Rat
	strict        bool
}

// limitOf returns nil if a literal is no inequality.
func (b *builder) limitOf(literal term.Term) *limit {
	n, strict := b.At(literal), false
	if n.Op == term.Not {
		n, strict = b.At(n.Args[0]), true
	}
	if known := b.limits[literal]; known != nil || n.Op != term.LessEqual {
		return known
	}
	x, y := n.Args[0], n.Args[1]
	if strict {
		x, y = y, x
	}
	form := b.normalise(difference(b.Linear(x), b.Linear(y)), strict)
	l := &limit{offset: form.Constant, strict: strict && !b.isIntegral(form)}
	form.Constant = zero
	l.sum, l.opposite = b.sum(form, term.Real), b.sum(scaled(minusOne, form), term.Real)
	b.limits[literal] = l
	return l
}

// implies reports whether a limit is at least as tight as another of the same sum.
func (l *limit) implies(other *limit) bool {
	order := l.offset.Cmp(other.offset)
	return order > 0 || order == 0 && (l.strict || !other.strict)
}
