package certificate

// This file turns bit-vectors into gates.

import (
	"math/bits"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/format"
)

// MaxGates bounds the gates of a skeleton, as they are estimated before they are built.
const MaxGates = 1 << 25

// gatesPerBit is what a full adder takes.
const gatesPerBit = 8

// Bits returns the literals of a bit-vector variable that has been entered, the lowest first.
func (k *Skeleton) Bits(variable term.Term) (literals []int32) {
	for _, bit := range k.words[variable] {
		literals = append(literals, bit.Number())
	}
	return literals
}

// affords reports whether so many more gates are within the limit.
func (k *Skeleton) affords(gates int) bool {
	if k.work += gates; k.work > MaxGates {
		k.err = &format.LimitError{What: "the bit-vectors need too many gates", Limit: MaxGates}
	}
	return k.err == nil
}

func cost(n *term.Node) int {
	switch width := n.Sort.Width(); n.Op {
	case term.Constant, term.Apply, term.BitNot, term.Concat, term.Extract:
		return width
	case term.BitMultiply, term.BitDivide, term.BitRemainder:
		return gatesPerBit * width * width / 2
	case term.ShiftLeft, term.ShiftRight:
		return 3 * width * bits.Len(uint(width))
	default:
		return gatesPerBit * width
	}
}

// blast returns the bits of a term whose arguments have theirs, or nil if that is past the limit.
func (k *Skeleton) blast(n *term.Node) aig.Word {
	if !k.affords(cost(n)) {
		return nil
	}
	g, width := k.gates.Graph, n.Sort.Width()
	var a, b aig.Word // the last two arguments, or the only one
	if last := len(n.Args) - 1; last >= 0 {
		a, b = k.words[n.Args[max(0, last-1)]], k.words[n.Args[last]]
	}
	if isCommutative := n.Op >= term.BitAnd && n.Op <= term.BitMultiply; isCommutative && k.Number(n.Args[0]) > k.Number(n.Args[1]) {
		a, b = b, a // so that both orders give the same gates
	}
	each := func(bit func(i int) aig.Lit) aig.Word {
		word := make(aig.Word, width)
		for i := range word {
			word[i] = bit(i)
		}
		return word
	}
	switch n.Op {
	case term.Constant:
		return each(func(i int) aig.Lit { return aig.Lit(n.Value.Num().Bit(i)) })
	case term.Apply:
		return each(func(int) aig.Lit { return g.Input() })
	case term.Ite:
		return g.Select(width, k.entries[n.Args[0]].literal, a, b)
	case term.BitNot:
		return each(func(i int) aig.Lit { return a[i].Not() })
	case term.BitAnd:
		return each(func(i int) aig.Lit { return g.And(a[i], b[i]) })
	case term.BitOr:
		return each(func(i int) aig.Lit { return g.Or(a[i], b[i]) })
	case term.BitXor:
		return each(func(i int) aig.Lit { return g.Xor(a[i], b[i]) })
	case term.BitAdd:
		sum := slices.Clone(a)
		g.Accumulate(sum, b.Bit, aig.False)
		return sum
	case term.BitMultiply:
		if zeros(a) > zeros(b) { // a bit of b that is 0 costs no adder
			a, b = b, a
		}
		product := make(aig.Word, width)
		g.AccumulateProduct(product, a, b) // modulo their width, signed and unsigned products are the same
		return product
	case term.BitDivide:
		quotient, _ := g.Divide(a, b)
		return quotient
	case term.BitRemainder:
		_, remainder := g.Divide(a, b)
		return remainder
	case term.ShiftLeft:
		return reversed(g.ShiftRight(reversed(a), b))
	case term.ShiftRight:
		return g.ShiftRight(a, b)
	case term.Concat:
		return slices.Concat(b, a)
	case term.Extract:
		return a[n.Value.Num().Int64():][:width]
	}
	panic("certificate: no such operation on bits")
}

// compare returns the gate of an equality or an inequality. Past the limit it returns a variable that nothing defines.
func (k *Skeleton) compare(n *term.Node) aig.Lit {
	g, a, b := k.gates.Graph, k.words[n.Args[0]], k.words[n.Args[1]]
	switch {
	case !k.affords(gatesPerBit * len(a)):
		return g.Input()
	case n.Op == term.BitLess:
		return g.Less(len(a), a, b)
	}
	return g.Equal(a, b)
}

func zeros(word aig.Word) (count int) {
	for _, bit := range word {
		if bit == aig.False {
			count++
		}
	}
	return count
}

func reversed(word aig.Word) aig.Word {
	word = slices.Clone(word)
	slices.Reverse(word)
	return word
}
