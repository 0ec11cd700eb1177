package rational_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/lratify/lratify/apps/internal/smt/search/rational"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// nearBoundary returns a positive number that is small, or near a power of two at which some product or sum overflows.
func nearBoundary(random *rand.Rand) *big.Int {
	exponents := []uint{2, 2, 3, 30, 31, 32, 60, 61, 62, 63, 64}
	n := new(big.Int).Lsh(big.NewInt(1), exponents[random.IntN(len(exponents))])
	return n.Add(n, big.NewInt(random.Int64N(7)-3))
}

func operand(random *rand.Rand) *big.Rat {
	x := new(big.Rat).SetInt(nearBoundary(random))
	if random.IntN(2) == 0 {
		x.SetFrac(nearBoundary(random), nearBoundary(random))
	}
	return x.Mul(x, big.NewRat([]int64{-1, -1, -1, 0, 1, 1, 1}[random.IntN(7)], 1))
}

func TestOperationsAgreeWithBigRat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		a, b := operand(random), operand(random)
		x, y := rational.FromBig(a), rational.FromBig(b)
		expect := func(operation string, got rational.Rat, want *big.Rat) {
			// A number that fits must have its one small form, as callers compare those with ==.
			isSmall := want.Num().BitLen() <= 62 && want.Denom().BitLen() <= 62
			if got.Big().Cmp(want) != 0 || isSmall && got != rational.FromBig(want) ||
				got.Sign() != want.Sign() || got.IsInt() != want.IsInt() || got.IsZero() != (want.Sign() == 0) {
				t.Fatalf("%s of %v and %v is %#v, and should be %v", operation, a, b, got, want)
			}
		}
		expect("Add", x.Add(y), new(big.Rat).Add(a, b))
		expect("Sub", x.Sub(y), new(big.Rat).Sub(a, b))
		expect("Mul", x.Mul(y), new(big.Rat).Mul(a, b))
		expect("Abs", x.Abs(), new(big.Rat).Abs(a))
		expect("Floor", x.Floor(), term.RoundDown(a))
		expect("Round", x.Round(), term.RoundDown(new(big.Rat).Add(a, big.NewRat(1, 2))))
		if b.Sign() != 0 {
			expect("Div", x.Div(y), new(big.Rat).Quo(a, b))
		}
		if x.Cmp(y) != a.Cmp(b) {
			t.Fatalf("Cmp of %v and %v is %d", a, b, x.Cmp(y))
		}
	}
}
