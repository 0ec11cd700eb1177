package aig

// This file has the circuits of arithmetic.

// A Word is a number's bits, the lowest first.
type Word []Lit

// Bit returns bit i of a number in two's complement, in which the highest bit repeats.
func (w Word) Bit(i int) Lit { return w[min(i, len(w)-1)] }

// Xor returns whether a and b differ.
func (g *Graph) Xor(a, b Lit) Lit { return g.Same(a, b).Not() }

// Accumulate adds a number and a carry to sum, in place, and returns the carry out of it.
func (g *Graph) Accumulate(sum Word, addend func(i int) Lit, carry Lit) Lit {
	for i, a := range sum {
		differ := g.Xor(a, addend(i))
		sum[i], carry = g.Xor(differ, carry), g.If(differ, carry, a)
	}
	return carry
}

// AccumulateProduct adds a times b to sum, in place and modulo its width. Both are in two's complement.
func (g *Graph) AccumulateProduct(sum, a, b Word) {
	for shift, bit := range b[:min(len(b), len(sum))] {
		// The sign's weight is negative, so its row is subtracted.
		minus := False
		if shift == len(b)-1 {
			minus = True
		}
		g.Accumulate(sum[shift:], func(i int) Lit { return g.And(bit, a.Bit(i)) ^ minus }, minus)
	}
}

// Less returns whether a is less than b, each taken as an unsigned number of the given width.
func (g *Graph) Less(width int, a, b Word) Lit {
	less := False
	for i := range width {
		less = g.If(g.Same(a.Bit(i), b.Bit(i)), less, b.Bit(i))
	}
	return less
}

// Equal returns whether two numbers in two's complement are equal.
func (g *Graph) Equal(a, b Word) Lit {
	same := True
	for i := range max(len(a), len(b)) {
		same = g.And(same, g.Same(a.Bit(i), b.Bit(i)))
	}
	return same
}

// Select returns a if the test is true, and otherwise b, in a word of the given width.
func (g *Graph) Select(width int, test Lit, a, b Word) Word {
	chosen := make(Word, width)
	for i := range chosen {
		chosen[i] = g.If(test, a.Bit(i), b.Bit(i))
	}
	return chosen
}

// Divide is long division of two unsigned numbers of one width. A divisor of 0 fits
// every time, so the quotient is then all ones, and the remainder is the dividend.
func (g *Graph) Divide(dividend, divisor Word) (quotient, remainder Word) {
	width := len(dividend)
	quotient = make(Word, width)
	short := make([]Lit, width+1) // by n: the divisor has at most n bits
	short[width] = True
	for n := width - 1; n > 0; n-- {
		short[n] = g.And(short[n+1], divisor[n].Not())
	}
	for i := width - 1; i >= 0; i-- {
		remainder = append(Word{dividend[i]}, remainder...)
		difference := append(Word(nil), remainder...)
		noBorrow := g.Accumulate(difference, func(j int) Lit { return divisor[j].Not() }, True)
		quotient[i] = g.And(short[len(remainder)], noBorrow)
		remainder = g.Select(len(remainder), quotient[i], difference, remainder)
	}
	return quotient, remainder
}

// ShiftRight moves the bits down by an unsigned distance, and fills up with zeros.
func (g *Graph) ShiftRight(w, distance Word) Word {
	tooFar := False
	for i, bit := range distance {
		if i >= 31 || 1<<i >= len(w) {
			tooFar = g.Or(tooFar, bit)
		} else {
			w = g.Select(len(w), bit, append(w[1<<i:len(w):len(w)], False), w)
		}
	}
	return g.Select(len(w), tooFar, Word{False}, w)
}
