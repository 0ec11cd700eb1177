package family

import (
	"math/rand/v2"
	"slices"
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
