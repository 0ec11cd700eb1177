package thm

// This file has the circuits that work on a number's bits, and the divider.

import (
	"math/big"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// complement is lognot.
func complement(a number) number {
	n := span(new(big.Int).Not(a.low), new(big.Int).Not(a.high))
	for i := range n.bits {
		n.bits[i] = a.bits.Bit(i).Not()
	}
	n.above, n.below = a.below, a.above
	return n
}

// bitwiseAnd is logand. An inexact operand must be as [translation.guess] leaves it, at the
// width of the wider: its sign and low bits are right, and only those between are unknown.
func (g arithmetic) bitwiseAnd(a, b number) number {
	n := signed(make(aig.Word, max(len(a.bits), len(b.bits))))
	for i := range n.bits {
		n.bits[i] = g.And(a.bits.Bit(i), b.bits.Bit(i))
	}
	inexact := g.Or(g.inexact(a), g.inexact(b))
	for _, mask := range []number{a, b} {
		inexact = g.And(inexact, g.Or(mask.negative(), mask.above)) // an exact natural clears the unknown bits
		if mask.low.Sign() >= 0 && mask.high.Cmp(n.high) <= 0 {
			n = natural(n.bits, mask.high)
		}
	}
	n.above, n.below = g.And(inexact, n.negative().Not()), g.And(inexact, n.negative())
	return n
}

// shifted is ash by a constant distance.
func shifted(a number, distance int) number {
	move := func(bound *big.Int) *big.Int {
		if distance < 0 {
			return new(big.Int).Rsh(bound, uint(-distance))
		}
		return new(big.Int).Lsh(bound, uint(distance))
	}
	n := span(move(a.low), move(a.high))
	for i := max(0, distance); i < len(n.bits); i++ {
		n.bits[i] = a.bits.Bit(i - distance)
	}
	n.above, n.below = a.above, a.below
	return n
}

// shift is ash, by a barrel shifter for each direction. A stage that would pass maxBits is
// left out, and the result is then inexact.
func (g arithmetic) shift(a, distance number) number {
	stages := func(n number) aig.Word { // the bits that n may have where it is positive
		if n.high.Sign() <= 0 {
			return nil
		}
		return n.bits[:n.high.BitLen()]
	}
	weight := func(stage int) int { return 1 << min(stage, 30) } // no number is that long
	left, right, further := a, a, distance.above
	for stage, bit := range stages(distance) {
		if len(left.bits)+weight(stage) <= maxBits {
			left = g.choose(bit, shifted(left, weight(stage)), left)
		} else {
			further = g.Or(further, g.And(bit, distance.negative().Not()))
		}
	}
	for stage, bit := range stages(g.negate(distance)) {
		right = g.choose(bit, shifted(right, -weight(stage)), right)
	}
	// A greater distance takes the result away from 0, and a lesser one towards it.
	n := g.choose(distance.negative(), right, left)
	n.above = g.Or(n.above, g.If(a.negative(), distance.below, further))
	n.below = g.Or(n.below, g.If(a.negative(), further, distance.below))
	return n
}

// divide is floor and mod. As in ACL2, a divisor of 0 gives 0, and leaves the whole dividend. The
// remainder of an inexact dividend is right only if that is as [translation.guess] leaves it.
func (g arithmetic) divide(a, b number) (quotient, remainder number) {
	// To negate both keeps the quotient, and negates the remainder. So y is not negative.
	x, y := g.choose(b.negative(), g.negate(a), a), g.choose(b.negative(), g.negate(b), b)
	// If -x-1 is q y + r, then x is (-q-1) y + (y-r-1). So the dividend is not negative either.
	dividend := g.choose(x.negative(), complement(x), x)

	width := max(len(dividend.bits), len(y.bits))
	q, r := g.Divide(extend(natural(dividend.bits, dividend.high), width), extend(natural(y.bits, y.high), width))
	greatest := new(big.Int).Sub(y.high, big.NewInt(1))
	quotient, remainder = natural(q, dividend.high), natural(r, greatest)
	quotient = g.choose(x.negative(), complement(quotient), quotient)
	quotient.above, quotient.below = x.above, x.below
	remainder = natural(g.choose(x.negative(), g.plus(y, complement(remainder)), remainder).bits, greatest)
	remainder = g.choose(b.negative(), g.negate(remainder), remainder)

	byZero := g.Equal(b.bits, zero.bits)
	quotient, remainder = g.choose(byZero, zero, quotient), g.choose(byZero, a, remainder)
	for _, n := range []*number{&quotient, &remainder} {
		n.above, n.below = g.Or(n.above, g.inexact(b)), g.Or(n.below, g.inexact(b))
	}
	return quotient, remainder
}

// extend returns so many of a number's bits.
func extend(n number, width int) aig.Word {
	bits := make(aig.Word, width)
	for i := range bits {
		bits[i] = n.bits.Bit(i)
	}
	return bits
}
