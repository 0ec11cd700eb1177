package family

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mathext/prng"
)

// Random is 3-SAT with five clauses to a variable, well past the threshold at
// which solutions die out. It is the same for the same size, which is at least 3.
func Random(variables int32) Formula {
	random := rand.New(rand.NewPCG(uint64(variables), 0))
	f := make(Formula, 5*variables)
	for i := range f {
		for len(f[i]) < 3 {
			if v := 1 + random.Int32N(variables); !slices.Contains(f[i], v) && !slices.Contains(f[i], -v) {
				f[i] = append(f[i], v*(1-2*random.Int32N(2)))
			}
		}
	}
	return f
}

// HardRandom is 3-SAT with 4.4 clauses to a variable. That is just past the threshold, so proofs are
// long, and a few seeds give a formula that has a solution. It draws as Python's random.Random(seed)
// does for sample and choice, so that a short script can make the same formula, if it has over 21 variables.
func HardRandom(variables int32, seed uint32) Formula {
	twister := prng.NewMT19937()
	twister.SeedFromKeys([]uint32{seed})
	below := func(n int32) int32 {
		for {
			if r := int32(twister.Uint32() >> bits.LeadingZeros32(uint32(n))); r < n {
				return r
			}
		}
	}
	f := make(Formula, variables*22/5)
	for i := range f {
		for len(f[i]) < 3 {
			if v := 1 + below(variables); !slices.Contains(f[i], v) {
				f[i] = append(f[i], v)
			}
		}
		for j := range f[i] {
			f[i][j] *= 1 - 2*below(2)
		}
	}
	return f
}
