package thm

import (
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/thm/internal/lisp"
)

// carCost is the depth that equal spends on going into a car. Lists are long more
// often than trees are deep, and a tree's size is exponential in its depth.
const carCost = 3

const equalName lisp.Symbol = "EQUAL"

func (t *translation) primitive(op lisp.Op, a, b *value, p path) *value {
	switch op {
	case lisp.Car:
		return t.project(a, 0)
	case lisp.Cdr:
		return t.project(a, 1)
	case lisp.MakeCons:
		return pair(a, b)
	case lisp.Consp:
		return t.boolean(a.isCons)
	case lisp.Symbolp:
		return t.boolean(a.isSymbol)
	case lisp.Integerp:
		return t.boolean(a.isInteger)
	case lisp.Equal:
		return t.boolean(t.equal(a, b, p, 1))
	case lisp.Len:
		return integer(t.length(a, p))
	case lisp.StringLength:
		length := zero
		length.above = t.isOther(a)
		return integer(length)
	case lisp.StringReverse, lisp.StringRemoveDuplicates:
		// A counterexample has strings for its other atoms, so it is exact only where this is one.
		other := t.isOther(a)
		t.cuts = append(t.cuts, cut{reached: t.And(p.taken, other, t.isString(a).Not()), function: p.function, cause: other, obstacle: otherAtoms})
		return t.either(t.isString(a), someString(), t.constant(lisp.Nil))
	case lisp.Fraction:
		t.cuts = append(t.cuts, cut{reached: p.taken, function: p.function, cause: p.test, obstacle: unevenDivision})
		return someFraction()
	}
	return t.calculate(op, t.narrow(a, p), t.narrow(b, p), p)
}

// calculate applies a primitive of arithmetic.
func (t *translation) calculate(op lisp.Op, a, b *value, p path) *value {
	switch op {
	case lisp.Negate:
		return t.numeric(t.negate(t.asNumber(a)), t.isOther(a), p)
	case lisp.Lognot:
		return integer(complement(t.asInteger(a)))
	case lisp.Ash:
		return integer(t.shift(t.asInteger(a), t.asInteger(b)))
	case lisp.Logand:
		x, y := t.asInteger(a), t.asInteger(b)
		width := max(len(x.bits), len(y.bits))
		return integer(t.bitwiseAnd(t.guess(x, width, p), t.guess(y, width, p)))
	}
	x, y := t.asNumber(a), t.asNumber(b)
	width := max(len(x.bits), len(y.bits))
	switch fraction := t.Or(t.isOther(a), t.isOther(b)); {
	case op == lisp.Less:
		less, unsure := t.less(x, y)
		return t.boolean(t.unless(unsure, largeNumber, less, p))
	case op == lisp.Plus:
		return t.numeric(t.plus(x, y), fraction, p)
	case len(x.bits)+len(y.bits) > maxBits || op != lisp.Times && 2*width > maxBits || t.exhausted():
		t.cuts, t.escapes = append(t.cuts, cut{reached: p.taken, function: p.function, cause: p.test, obstacle: largeNumber}), t.Or(t.escapes, p.taken)
		return integer(zero)
	case op == lisp.Times:
		return t.numeric(t.product(x, y), fraction, p)
	case op == lisp.Floor: // which is an integer even of fractions
		quotient, _ := t.division(x, y)
		return integer(quotient)
	default:
		_, remainder := t.division(t.guess(x, width, p), y)
		return t.numeric(remainder, fraction, p)
	}
}

// product puts narrowed factors in one order, as a solver is slow to see that a multiplier commutes.
func (t *translation) product(x, y number) number {
	if t.Narrow && slices.Compare(x.bits, y.bits) > 0 {
		x, y = y, x
	}
	return t.times(x, y)
}

// division is [arithmetic.divide]. For a divisor that varies it also states two laws that the
// divider's bits always obey, as a solver would have to find them case by case.
func (t *translation) division(x, y number) (quotient, remainder number) {
	quotient, remainder = t.divide(x, y)
	if y.low.Cmp(y.high) != 0 {
		restores := t.Equal(t.plus(t.product(quotient, y), remainder).bits, x.bits)
		small := t.Or(t.bitsLess(zero, y).Not(), t.bitsLess(remainder, y))
		t.consistent = t.And(t.consistent, restores, small)
	}
	return quotient, remainder
}

// guess gives an inexact number the width, and leaves its bits free but for a sign that is known.
// So they can be the integer's own low bits, or leave its remainder by any divisor of that width.
// The integer is then that of the bits, or further from 0.
func (t *translation) guess(n number, width int, p path) number {
	inexact := t.inexact(n)
	if inexact == aig.False {
		return n
	}
	guessed := signed(make(aig.Word, width))
	for i := range width - 1 {
		guessed.bits[i] = t.unless(inexact, largeNumber, n.bits.Bit(i), p)
	}
	negative, unsure := t.less(n, zero)
	negative = t.unless(unsure, largeNumber, negative, p)
	guessed.bits[width-1], guessed.above, guessed.below = negative, t.And(inexact, negative.Not()), t.And(inexact, negative)
	return guessed
}

// unless returns l, but where it is unsure, a new input that may be either.
func (t *translation) unless(unsure aig.Lit, why obstacle, l aig.Lit, p path) aig.Lit {
	if unsure == aig.False {
		return l
	}
	t.cuts = append(t.cuts, cut{reached: t.And(p.taken, unsure), function: p.function, cause: unsure, obstacle: why})
	return t.If(unsure, t.Input(), l)
}

// numeric returns the result of arithmetic, which with a fraction may be any number.
func (t *translation) numeric(n number, fraction aig.Lit, p path) *value {
	n.above, n.below = t.Or(n.above, fraction), t.Or(n.below, fraction)
	return &value{isInteger: t.unless(fraction, largeNumber, aig.True, p), integer: n, origin: zero}
}

// length is at least 1 where it is cut off, which is enough to compare it with a bound.
func (t *translation) length(v *value, p path) number {
	if v.isCons == aig.False {
		return zero
	}
	rest := zero
	switch p = t.under(p, v.isCons); t.descend(&p, "LEN", 1) {
	case expand:
		rest = t.length(v.part(1), p)
	case cutOff:
		rest.above = aig.True
	}
	return t.choose(v.isCons, t.plus(one, rest), zero)
}

func (t *translation) equal(a, b *value, p path, cost int) aig.Lit {
	if a == b {
		return aig.True
	}
	alike := t.alike(a, b, p, cost)
	if !t.Identities {
		return alike
	}
	unknowns := t.And(t.isUnknown(a), t.isUnknown(b))
	if unknowns == aig.False {
		return alike
	}
	identical, _ := t.same(a.identity, b.identity)
	t.consistent = t.And(t.consistent, t.Or(p.taken.Not(), unknowns.Not(), t.Same(identical, alike)))
	return t.If(unknowns, identical, alike)
}

// alike compares as far as the limits go, and leaves the rest free.
func (t *translation) alike(a, b *value, p path, cost int) aig.Lit {
	sameOrigin, _ := t.same(a.origin, b.origin)
	equal := t.And(sameOrigin, t.isUnknown(a))
	p.taken = t.And(p.taken, equal.Not())

	if both := t.And(a.isSymbol, b.isSymbol); both != aig.False {
		same, _ := t.same(a.symbol, b.symbol)
		equal = t.Or(equal, t.And(both, same))
	}
	if both := t.And(a.isInteger, b.isInteger); both != aig.False {
		same, unsure := t.same(a.integer, b.integer)
		equal = t.Or(equal, t.And(both, t.unless(t.And(both, unsure), largeNumber, same, p)))
	}
	equal = t.Or(equal, t.unless(t.And(t.isOther(a), t.isOther(b)), otherAtoms, aig.False, p))
	both := t.And(a.isCons, b.isCons)
	if both == aig.False {
		return equal
	}
	switch p = t.under(p, both); t.descend(&p, equalName, cost) {
	case expand:
		cars := t.equal(a.part(0), b.part(0), p, carCost)
		return t.Or(equal, t.And(both, cars, t.equal(a.part(1), b.part(1), t.under(p, cars), 1)))
	case cutOff:
		return t.Or(equal, t.And(both, t.Input()))
	}
	return equal
}
