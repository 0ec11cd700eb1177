package thm

import (
	"math/big"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// A number stands for an integer. Its bits are in two's complement, the lowest first,
// and are as many as their range takes, so that nothing wraps.
//
// The integer is that of the bits, unless above or below is true: then it may be
// any that is greater, or less, as well.
type number struct {
	bits         aig.Word
	low, high    *big.Int // the range of the bits
	above, below aig.Lit
}

func widthFor(low, high *big.Int) int { return 1 + max(new(big.Int).Not(low).BitLen(), high.BitLen()) }

func exactly(n *big.Int) number {
	bits := make([]aig.Lit, widthFor(n, n))
	for i := range bits {
		bits[i] = aig.Lit(n.Bit(i))
	}
	return number{bits: bits, low: n, high: n}
}

var zero, one = exactly(big.NewInt(0)), exactly(big.NewInt(1))

// arithmetic builds numbers in a graph.
type arithmetic struct{ *aig.Graph }

// anyNumber stands for every integer: those of the width exactly, and the rest as beyond its ends.
func (g arithmetic) anyNumber(width int) number {
	far, negative := g.Input(), g.Input()
	n := signed(make(aig.Word, width))
	n.above, n.below = g.And(far, negative.Not()), g.And(far, negative)
	for i := range width - 1 {
		n.bits[i] = g.If(far, negative.Not(), g.Input())
	}
	n.bits[width-1] = negative
	return n
}

// span returns a number whose bits are yet to be set, with a range that takes in the bounds.
func span(bounds ...*big.Int) number {
	n := number{low: slices.MinFunc(bounds, (*big.Int).Cmp), high: slices.MaxFunc(bounds, (*big.Int).Cmp)}
	n.bits = make([]aig.Lit, widthFor(n.low, n.high))
	return n
}

// signed returns the number with the given bits, and the widest range that they can have.
func signed(bits aig.Word) number {
	low := new(big.Int).Lsh(big.NewInt(-1), uint(len(bits)-1))
	return number{bits: bits, low: low, high: new(big.Int).Not(low)}
}

// natural returns the number with the given bits, which must be known to lie from 0 to high.
func natural(bits aig.Word, high *big.Int) number {
	n := span(new(big.Int), high)
	for i := range n.high.BitLen() {
		n.bits[i] = bits.Bit(i)
	}
	return n
}

// negative returns whether the bits are.
func (n number) negative() aig.Lit {
	if n.low.Sign() >= 0 {
		return aig.False
	}
	return n.bits[len(n.bits)-1]
}

func (g arithmetic) inexact(n number) aig.Lit { return g.Or(n.above, n.below) }

func (g arithmetic) choose(test aig.Lit, a, b number) number {
	if test == aig.True {
		return a
	} else if test == aig.False {
		return b
	}
	n := span(a.low, a.high, b.low, b.high)
	n.bits = g.Select(len(n.bits), test, a.bits, b.bits)
	n.above, n.below = g.If(test, a.above, b.above), g.If(test, a.below, b.below)
	return n
}

func (g arithmetic) plus(a, b number) number {
	n := span(new(big.Int).Add(a.low, b.low), new(big.Int).Add(a.high, b.high))
	g.Accumulate(n.bits, a.bits.Bit, aig.False)
	g.Accumulate(n.bits, b.bits.Bit, aig.False)
	n.above, n.below = g.Or(a.above, b.above), g.Or(a.below, b.below)
	return n
}

func (g arithmetic) negate(a number) number {
	n := span(new(big.Int).Neg(a.low), new(big.Int).Neg(a.high))
	g.Accumulate(n.bits, func(i int) aig.Lit { return a.bits.Bit(i).Not() }, aig.True)
	n.above, n.below = a.below, a.above
	return n
}

func (g arithmetic) times(a, b number) number {
	if len(b.bits) > len(a.bits) {
		a, b = b, a
	}
	product := func(x, y *big.Int) *big.Int { return new(big.Int).Mul(x, y) }
	n := span(product(a.low, b.low), product(a.low, b.high), product(a.high, b.low), product(a.high, b.high))
	g.AccumulateProduct(n.bits, a.bits, b.bits)
	// More of one factor is more of the product if the other may be positive, and less if negative.
	positive := func(x number) aig.Lit { return g.Or(x.above, g.bitsLess(zero, x)) }
	negative := func(x number) aig.Lit { return g.Or(x.below, g.bitsLess(x, zero)) }
	n.above = g.Or(g.And(a.above, positive(b)), g.And(a.below, negative(b)), g.And(b.above, positive(a)), g.And(b.below, negative(a)))
	n.below = g.Or(g.And(a.above, negative(b)), g.And(a.below, positive(b)), g.And(b.above, negative(a)), g.And(b.below, positive(a)))
	return n
}

func (g arithmetic) bitsLess(a, b number) aig.Lit {
	sign := max(len(a.bits), len(b.bits)) - 1
	less := g.Less(sign, a.bits, b.bits)
	return g.If(g.Same(a.bits.Bit(sign), b.bits.Bit(sign)), less, a.bits.Bit(sign))
}

// less returns whether the bits of a are less than those of b, and whether the integers may differ in that.
func (g arithmetic) less(a, b number) (less, unsure aig.Lit) {
	less = g.bitsLess(a, b)
	return less, g.If(less, g.Or(a.above, b.below), g.Or(a.below, b.above))
}

// same is as less, for equality.
func (g arithmetic) same(a, b number) (same, unsure aig.Lit) {
	same = g.Equal(a.bits, b.bits)
	inexact := g.Or(a.above, a.below, b.above, b.below)
	if inexact == aig.False {
		return same, aig.False
	}
	_, mayMeet := g.less(a, b)
	return same, g.If(same, inexact, mayMeet)
}
