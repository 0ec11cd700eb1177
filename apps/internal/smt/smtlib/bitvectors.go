package smtlib

// This file has the operators on bit-vectors. Those that package term lacks are defined as the logic QF_BV defines them.

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/lratify/lratify/apps/internal/smt/term"
)

// many is the arity of an operator that takes two arguments or more, from left to right.
const many = -1

// bitOperatorArity returns how many arguments an operator takes, or 0 if there is no such operator.
func bitOperatorArity(name string) int {
	switch name {
	case "bvnot", "bvneg", "bvnego":
		return 1
	case "bvand", "bvor", "bvxor", "bvadd", "bvmul", "bvsub", "concat":
		return many
	case "bvnand", "bvnor", "bvxnor", "bvcomp", "bvudiv", "bvurem", "bvsdiv", "bvsrem", "bvsmod", "bvshl", "bvlshr", "bvashr",
		"bvult", "bvule", "bvugt", "bvuge", "bvslt", "bvsle", "bvsgt", "bvsge",
		"bvuaddo", "bvsaddo", "bvusubo", "bvssubo", "bvumulo", "bvsmulo", "bvsdivo":
		return 2
	}
	return 0
}

func (s *Scope) bitOperator(name string, args []term.Term) (term.Term, error) {
	arity := bitOperatorArity(name)
	if arity == many {
		arity = max(2, len(args))
	}
	sorts := make([]term.Sort, arity)
	for i, arg := range args[:min(len(args), arity)] {
		if sorts[i] = s.Terms.Sort(arg); sorts[i].Width() == 0 {
			return 0, fmt.Errorf("takes bit-vectors, and argument %d has the sort %s", i+1, SortText(s.Terms, sorts[i]))
		} else if name != "concat" {
			sorts[i] = sorts[0]
		}
	}
	if err := s.expect(args, sorts...); err != nil {
		return 0, err
	}
	b, x := bits{s.Terms}, args[0]
	switch name {
	case "bvnot":
		return b.not(x), nil
	case "bvneg":
		return b.negate(x), nil
	case "bvnego":
		return b.isLeast(x), nil
	}
	return s.fold(args, func(x, y term.Term) term.Term { return b.binary(name, x, y) })
}

// bits builds terms over bit-vectors.
type bits struct{ *term.Store }

func (b bits) width(x term.Term) int              { return b.Sort(x).Width() }
func (b bits) small(width int, n int64) term.Term { return b.Integer(term.BitVector(width), n) }
func (b bits) not(x term.Term) term.Term          { return b.Bits(term.BitNot, x) }
func (b bits) sign(x term.Term) term.Term         { return b.Extract(b.width(x)-1, b.width(x)-1, x) }
func (b bits) isNegative(x term.Term) term.Term   { return b.Equal(b.sign(x), b.small(1, 1)) }
func (b bits) isZero(x term.Term) term.Term       { return b.Equal(x, b.small(b.width(x), 0)) }
func (b bits) differ(x, y term.Term) term.Term    { return b.Not(b.Equal(x, y)) }

func (b bits) negate(x term.Term) term.Term {
	return b.Bits(term.BitAdd, b.not(x), b.small(b.width(x), 1))
}

func (b bits) negateIf(test, x term.Term) term.Term { return b.Ite(test, b.negate(x), x) }
func (b bits) magnitude(x term.Term) term.Term      { return b.negateIf(b.isNegative(x), x) }

// least returns the least signed number of x's width.
func (b bits) least(x term.Term) term.Term {
	return b.Constant(b.Sort(x), new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), uint(b.width(x)-1))))
}

func (b bits) isLeast(x term.Term) term.Term { return b.Equal(x, b.least(x)) }

// signedLess flips both signs, which turns the signed order into the unsigned one.
func (b bits) signedLess(x, y term.Term) term.Term {
	return b.Bits(term.BitLess, b.Bits(term.BitXor, x, b.least(x)), b.Bits(term.BitXor, y, b.least(y)))
}

func (b bits) binary(name string, x, y term.Term) term.Term {
	switch name {
	case "concat":
		return b.Bits(term.Concat, x, y)
	case "bvand":
		return b.Bits(term.BitAnd, x, y)
	case "bvor":
		return b.Bits(term.BitOr, x, y)
	case "bvxor":
		return b.Bits(term.BitXor, x, y)
	case "bvnand":
		return b.not(b.Bits(term.BitAnd, x, y))
	case "bvnor":
		return b.not(b.Bits(term.BitOr, x, y))
	case "bvxnor":
		return b.not(b.Bits(term.BitXor, x, y))
	case "bvcomp":
		return b.Ite(b.Equal(x, y), b.small(1, 1), b.small(1, 0))
	case "bvadd":
		return b.Bits(term.BitAdd, x, y)
	case "bvsub": // with one adder, as the complement of x is -1 - x
		return b.not(b.Bits(term.BitAdd, b.not(x), y))
	case "bvmul":
		return b.Bits(term.BitMultiply, x, y)
	case "bvudiv":
		return b.Bits(term.BitDivide, x, y)
	case "bvurem":
		return b.Bits(term.BitRemainder, x, y)
	case "bvsdiv":
		return b.negateIf(b.differ(b.sign(x), b.sign(y)), b.Bits(term.BitDivide, b.magnitude(x), b.magnitude(y)))
	case "bvsrem":
		return b.negateIf(b.isNegative(x), b.Bits(term.BitRemainder, b.magnitude(x), b.magnitude(y)))
	case "bvsmod":
		remainder := b.binary("bvsrem", x, y)
		return b.Ite(b.Or(b.isZero(remainder), b.Equal(b.sign(x), b.sign(y))), remainder, b.Bits(term.BitAdd, remainder, y))
	case "bvshl":
		return b.Bits(term.ShiftLeft, x, y)
	case "bvlshr":
		return b.Bits(term.ShiftRight, x, y)
	case "bvashr":
		signs := b.repeat(b.width(x), b.sign(x))
		return b.Bits(term.BitXor, signs, b.Bits(term.ShiftRight, b.Bits(term.BitXor, signs, x), y))
	}
	return b.predicate(name, x, y)
}

func (b bits) predicate(name string, x, y term.Term) term.Term {
	switch name {
	case "bvult", "bvusubo":
		return b.Bits(term.BitLess, x, y)
	case "bvugt":
		return b.Bits(term.BitLess, y, x)
	case "bvule":
		return b.Not(b.Bits(term.BitLess, y, x))
	case "bvuge":
		return b.Not(b.Bits(term.BitLess, x, y))
	case "bvslt":
		return b.signedLess(x, y)
	case "bvsgt":
		return b.signedLess(y, x)
	case "bvsle":
		return b.Not(b.signedLess(y, x))
	case "bvsge":
		return b.Not(b.signedLess(x, y))
	case "bvuaddo":
		return b.overflows("bvadd", b.zeroExtend, 1, x, y)
	case "bvsaddo":
		return b.overflows("bvadd", b.signExtend, 1, x, y)
	case "bvssubo":
		return b.overflows("bvsub", b.signExtend, 1, x, y)
	case "bvumulo":
		return b.overflows("bvmul", b.zeroExtend, b.width(x), x, y)
	case "bvsmulo":
		return b.overflows("bvmul", b.signExtend, b.width(x), x, y)
	case "bvsdivo":
		return b.And(b.isLeast(x), b.isZero(b.not(y)))
	}
	panic("smtlib: no such operator")
}

// overflows returns whether an operation has another result if its operands are given so many more bits.
func (b bits) overflows(name string, extend func(int, term.Term) term.Term, more int, x, y term.Term) term.Term {
	exact := b.binary(name, extend(more, x), extend(more, y))
	return b.differ(exact, extend(more, b.Extract(b.width(x)-1, 0, exact)))
}

func (b bits) zeroExtend(more int, x term.Term) term.Term {
	return b.Bits(term.Concat, b.small(more, 0), x)
}
func (b bits) signExtend(more int, x term.Term) term.Term {
	return b.Bits(term.Concat, b.repeat(more, b.sign(x)), x)
}

// repeat joins one or more copies, by doubling.
func (b bits) repeat(copies int, x term.Term) term.Term {
	if copies == 1 {
		return x
	}
	half := b.repeat(copies/2, x)
	if copies%2 == 0 {
		return b.Bits(term.Concat, half, half)
	}
	return b.Bits(term.Concat, x, b.Bits(term.Concat, half, half))
}

func isIndexedOperator(name string) bool {
	switch name {
	case "extract", "repeat", "zero_extend", "sign_extend", "rotate_left", "rotate_right", "divisible":
		return true
	}
	return false
}

// indexed applies an operator such as (_ extract 7 0).
func (s *Scope) indexed(name string, indices []int, args []term.Term) (term.Term, error) {
	b, n, x := bits{s.Terms}, indices[0], args[0]
	width := b.width(x)
	switch {
	case (name == "extract") != (len(indices) == 2) || len(indices) > 2:
		return 0, errors.New("has the wrong number of indices")
	case n == 0 && (name == "repeat" || name == "divisible"):
		return 0, errors.New("takes a positive index")
	case name == "divisible":
		remainder, err := s.operator("mod", append(args, b.Integer(term.Int, int64(n))))
		return b.Equal(remainder, b.Integer(term.Int, 0)), err
	case len(args) != 1 || width == 0:
		return 0, errors.New("takes one bit-vector")
	case name == "extract" && (n >= width || indices[1] > n):
		return 0, fmt.Errorf("names bits that a vector of %d does not have", width)
	case name == "extract":
		return b.Extract(n, indices[1], x), nil
	case name == "rotate_left" || name == "rotate_right":
		if n %= width; n == 0 {
			return x, nil
		} else if name == "rotate_left" {
			n = width - n
		}
		return b.Bits(term.Concat, b.Extract(n-1, 0, x), b.Extract(width-1, n, x)), nil
	case n > term.MaxBits || name == "repeat" && n*width > term.MaxBits:
		return 0, term.ErrTooManyBits
	case name == "repeat":
		return b.repeat(n, x), nil
	case n == 0:
		return x, nil
	case name == "zero_extend":
		return b.zeroExtend(n, x), nil
	}
	return b.signExtend(n, x), nil
}
