package simplify

// This file has Boolean functions of a few leaves, as truth tables and as sums of products.

import (
	"math/bits"
	"slices"
)

// maxWidth is how many leaves a cut may have.
const maxWidth = 8

// A truth table has a bit for each assignment to the leaves.
type truth [1 << maxWidth / 64]uint64

// words returns the length of a table of so many leaves.
func words(width int) int { return max(1, 1<<width/64) }

// leafWord returns one word of a leaf's table.
func leafWord(leaf, word int) uint64 {
	if leaf >= len(wordMasks) {
		return -uint64(word >> (leaf - len(wordMasks)) & 1)
	}
	return wordMasks[leaf]
}

// wordMasks has the tables of the leaves that vary within a word.
var wordMasks = [...]uint64{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000}

func leafTruth(leaf int) truth {
	return truth{leafWord(leaf, 0), leafWord(leaf, 1), leafWord(leaf, 2), leafWord(leaf, 3)}
}

func (t truth) not() truth        { return truth{^t[0], ^t[1], ^t[2], ^t[3]} }
func (t truth) and(u truth) truth { return truth{t[0] & u[0], t[1] & u[1], t[2] & u[2], t[3] & u[3]} }

// A cube is a conjunction. Bit 2i stands for leaf i, and bit 2i+1 for its negation.
type cube uint64

// maxLeaves is how many leaves a cube may have.
const maxLeaves = 32

// negated returns the cube with each literal negated.
func (c cube) negated() cube {
	const even = 0x5555555555555555
	return c&even<<1 | c>>1&even
}

// A cover is a disjunction of cubes.
type cover []cube

// isop adds an irredundant cover of some function between lower and upper, by Minato and Morreale's recursion, and puts that
// function in out. The tables are of width leaves, and scratch is three times as long. Each cube gets the literals of prefix.
func (c *cover) isop(lower, upper, out, scratch []uint64, width int, prefix cube) {
	if len(out) == 1 {
		out[0] = c.isopOfWord(lower[0], upper[0], width, prefix)
		return
	}
	leaf, half := width-1, len(out)/2
	low, up, both, scratch := scratch[:half], scratch[half:2*half], scratch[2*half:3*half], scratch[3*half:]
	for i := range low {
		low[i] = lower[i] &^ upper[half+i]
	}
	c.isop(low, upper[:half], out[:half], scratch, leaf, prefix|2<<(2*leaf))
	for i := range low {
		low[i] = lower[half+i] &^ upper[i]
	}
	c.isop(low, upper[half:], out[half:], scratch, leaf, prefix|1<<(2*leaf))
	for i := range low {
		low[i], up[i] = lower[i]&^out[i]|lower[half+i]&^out[half+i], upper[i]&upper[half+i]
	}
	c.isop(low, up, both, scratch, leaf, prefix)
	for i, word := range both {
		out[i], out[half+i] = out[i]|word, out[half+i]|word
	}
}

// isopOfWord is isop for up to six leaves, whose table is one word. Nearly all of the calls come here.
func (c *cover) isopOfWord(lower, upper uint64, width int, prefix cube) uint64 {
	if lower == 0 {
		return 0
	}
	if ^upper == 0 {
		*c = append(*c, prefix)
		return upper
	}
	leaf := width - 1
	mask, shift := wordMasks[leaf], 1<<leaf
	cofactors := func(t uint64) (off, on uint64) { return t&^mask | t&^mask<<shift, t&mask | t&mask>>shift }
	lower0, lower1 := cofactors(lower)
	upper0, upper1 := cofactors(upper)
	off := c.isopOfWord(lower0&^upper1, upper0, leaf, prefix|2<<(2*leaf))
	on := c.isopOfWord(lower1&^upper0, upper1, leaf, prefix|1<<(2*leaf))
	return c.isopOfWord(lower0&^off|lower1&^on, upper0&upper1, leaf, prefix) | off&^mask | on&mask
}

// absorbed drops the cubes that are contradictory or that imply another, and the literals
// whose negations are cubes by themselves. It works in place.
func (c cover) absorbed() cover {
	var units cube
	for _, x := range c {
		if x&(x-1) == 0 {
			units |= x
		}
	}
	c = slices.DeleteFunc(c, func(x cube) bool { return x&x.negated() != 0 })
	for i := range c {
		c[i] &^= units.negated()
	}
	slices.Sort(c) // a cube now comes after those that it implies
	kept := c[:0]
	for _, x := range c {
		if !slices.ContainsFunc(kept, func(y cube) bool { return x&y == y }) {
			kept = append(kept, x)
		}
	}
	return kept
}

// commonest returns the literal that the most cubes have, and how many do.
func (c cover) commonest() (literal cube, most int) {
	var counts [2 * maxLeaves]uint16
	for _, x := range c {
		for ; x != 0; x &= x - 1 {
			i := bits.TrailingZeros64(uint64(x))
			if counts[i]++; int(counts[i]) > most {
				literal, most = 1<<i, int(counts[i])
			}
		}
	}
	return literal, most
}

// divide is algebraic division: c is divisor times quotient, plus the remainder. The divisor is what the cubes with the
// literal have apart from what they all share. The three are appended to scratch, which is returned.
func (c cover) divide(literal cube, scratch cover) (divisor, quotient, remainder, _ cover) {
	common := ^cube(0)
	for _, x := range c {
		if x&literal != 0 {
			common &= x
		}
	}
	part := func(take func(cube) (cube, bool)) cover {
		start := len(scratch)
		for _, x := range c {
			if y, taken := take(x); taken {
				scratch = append(scratch, y)
			}
		}
		return scratch[start:len(scratch):len(scratch)]
	}
	var support cube
	divisor = part(func(x cube) (cube, bool) { return x &^ common, x&literal != 0 })
	for _, d := range divisor {
		support |= d
	}
	quotient = part(func(x cube) (cube, bool) {
		q := x &^ support
		return q, x&support == divisor[0] && !slices.ContainsFunc(divisor[1:], func(d cube) bool { return !slices.Contains(c, q|d) })
	})
	remainder = part(func(x cube) (cube, bool) {
		return x, !slices.Contains(quotient, x&^support) || !slices.Contains(divisor, x&support)
	})
	return divisor, quotient, remainder, scratch
}
