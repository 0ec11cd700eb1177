// Package rational has exact fractions that are quick while they are small.
package rational

import (
	"cmp"
	"math/big"
	"math/bits"
)

// A Rat is a fraction in lowest terms. It is a value: no operation changes its operands. The zero Rat is 0.
//
// Invariant: it is large just if its numerator or denominator is not below limit in magnitude.
type Rat struct {
	num   int64
	over  int64 // the denominator less one, so 0 for an integer; -1 if it is large
	large *big.Rat
}

// limit leaves room for the sum of two numbers.
const limit = 1 << 62

// Int returns an integer that is below 2^62 in magnitude.
func Int(n int64) Rat { return Rat{num: n} }

// FromBig returns x, which must not change afterwards.
func FromBig(x *big.Rat) Rat {
	switch {
	case x.Num().BitLen() > 62:
	case x.IsInt():
		return Rat{num: x.Num().Int64()}
	case x.Denom().BitLen() <= 62:
		return Rat{num: x.Num().Int64(), over: x.Denom().Int64() - 1}
	}
	return Rat{over: -1, large: x}
}

// Big returns x as a number that the caller must not change.
func (x Rat) Big() *big.Rat {
	if x.large != nil {
		return x.large
	}
	z := new(big.Rat).SetInt64(x.num)
	z.Denom().SetInt64(x.over + 1) // this is z's own denominator; SetFrac64 would look for a common factor
	return z
}

// Float returns about x.
func (x Rat) Float() float64 {
	if x.large != nil {
		nearest, _ := x.large.Float64()
		return nearest
	}
	return float64(x.num) / float64(x.over+1)
}

func (x Rat) String() string { return x.Big().RatString() }

// IsZero reports whether x is 0.
func (x Rat) IsZero() bool { return x.num|x.over == 0 }

// IsInt reports whether x is an integer.
func (x Rat) IsInt() bool { return x.over == 0 || x.over < 0 && x.large.IsInt() }

// Sign returns -1, 0 or 1.
func (x Rat) Sign() int {
	if x.over < 0 {
		return x.large.Sign()
	}
	return cmp.Compare(x.num, 0)
}

// Neg returns -x.
func (x Rat) Neg() Rat {
	if x.over < 0 {
		return Rat{over: -1, large: new(big.Rat).Neg(x.large)}
	}
	return Rat{num: -x.num, over: x.over}
}

// Abs returns the magnitude of x.
func (x Rat) Abs() Rat {
	if x.Sign() < 0 {
		return x.Neg()
	}
	return x
}

// Inv returns 1/x, for an x that is not 0.
func (x Rat) Inv() Rat {
	switch {
	case x.over < 0:
		return Rat{over: -1, large: new(big.Rat).Inv(x.large)}
	case x.num < 0:
		return Rat{num: -x.over - 1, over: -x.num - 1}
	}
	return Rat{num: x.over + 1, over: x.num - 1}
}

func fits(n int64) bool { return uint64(n+limit-1) < 2*limit-1 }

func abs(n int64) uint64 { return uint64(max(n, -n)) }

// times returns a product, and whether it is below limit in magnitude.
func times(a, b int64) (int64, bool) {
	high, low := bits.Mul64(abs(a), abs(b))
	return a * b, high == 0 && low < limit
}

// gcd takes a positive b. It is the binary algorithm, after one division that brings the two near in size.
func gcd(a, b int64) int64 {
	x, y := min(abs(a), uint64(b)), max(abs(a), uint64(b))
	if x <= 1 {
		return int64(max(x, y*(1-x)))
	}
	if y %= x; y == 0 {
		return int64(x)
	}
	twos := bits.TrailingZeros64(x | y)
	for x >>= bits.TrailingZeros64(x); y != 0; x, y = min(x, y), max(x, y)-min(x, y) {
		y >>= bits.TrailingZeros64(y)
	}
	return int64(x << twos)
}

// Add returns x + y.
func (x Rat) Add(y Rat) Rat {
	if sum := x.num + y.num; x.over|y.over == 0 && fits(sum) {
		return Rat{num: sum}
	}
	return x.addFractions(y)
}

func (x Rat) addFractions(y Rat) Rat {
	switch {
	case y.IsZero():
		return x
	case x.IsZero():
		return y
	case x.over|y.over >= 0:
		// A factor of the sum's numerator and denominator must divide both denominators; see Knuth, 4.5.1.
		b, d := x.over+1, y.over+1
		common := gcd(b, d)
		if common > 1 {
			b, d = b/common, d/common
		}
		left, leftFits := times(x.num, d)
		right, rightFits := times(y.num, b)
		if num := left + right; leftFits && rightFits && fits(num) {
			if num == 0 {
				return Rat{}
			}
			d = y.over + 1
			if common = gcd(num, common); common > 1 {
				num, d = num/common, d/common
			}
			if den, denFits := times(b, d); denFits {
				return Rat{num: num, over: den - 1}
			}
		}
	}
	return FromBig(new(big.Rat).Add(x.Big(), y.Big()))
}

// Sub returns x - y.
func (x Rat) Sub(y Rat) Rat { return x.Add(y.Neg()) }

// Mul returns x times y.
func (x Rat) Mul(y Rat) Rat {
	if x.over|y.over == 0 && uint64(x.num+1<<30)|uint64(y.num+1<<30) < 1<<31 {
		return Rat{num: x.num * y.num}
	}
	return x.mulFractions(y)
}

func (x Rat) mulFractions(y Rat) Rat {
	switch {
	case x.IsZero() || y.IsZero():
		return Rat{}
	case x.over|y.over >= 0:
		a, b, c, d := x.num, x.over+1, y.num, y.over+1
		if common := gcd(a, d); common > 1 {
			a, d = a/common, d/common
		}
		if common := gcd(c, b); common > 1 {
			c, b = c/common, b/common
		}
		num, numFits := times(a, c)
		if den, denFits := times(b, d); numFits && denFits {
			return Rat{num: num, over: den - 1}
		}
	case x == Int(1):
		return y
	case y == Int(1):
		return x
	}
	return FromBig(new(big.Rat).Mul(x.Big(), y.Big()))
}

// Div returns x / y, for a y that is not 0.
func (x Rat) Div(y Rat) Rat { return x.Mul(y.Inv()) }

// Cmp returns the sign of x - y.
func (x Rat) Cmp(y Rat) int {
	if x.over == y.over && x.over >= 0 {
		return cmp.Compare(x.num, y.num)
	}
	return x.cmpFractions(y)
}

func (x Rat) cmpFractions(y Rat) int {
	if signs := cmp.Compare(x.Sign(), y.Sign()); signs != 0 {
		return signs
	}
	if x.over|y.over < 0 {
		return x.Big().Cmp(y.Big())
	}
	leftHigh, leftLow := bits.Mul64(abs(x.num), uint64(y.over+1))
	rightHigh, rightLow := bits.Mul64(abs(y.num), uint64(x.over+1))
	return x.Sign() * cmp.Or(cmp.Compare(leftHigh, rightHigh), cmp.Compare(leftLow, rightLow))
}

// Floor returns the greatest integer that is at most x.
func (x Rat) Floor() Rat {
	switch {
	case x.IsInt():
		return x
	case x.over < 0:
		return FromBig(new(big.Rat).SetInt(new(big.Int).Div(x.large.Num(), x.large.Denom())))
	case x.num < 0:
		return Rat{num: x.num/(x.over+1) - 1}
	}
	return Rat{num: x.num / (x.over + 1)}
}

// Round returns the nearest integer, and the greater of two.
func (x Rat) Round() Rat { return x.Add(Rat{num: 1, over: 1}).Floor() }
