package format_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lratify/lratify/format"
)

// Names that are far at first come within reach of the table as more are numbered.
func TestAVariableKeepsItsNumber(t *testing.T) {
	const own = 10
	random, variables := rand.New(rand.NewPCG(7, 8)), format.NewVariables(own)
	seen := map[uint64]format.Lit{}
	for range 20000 {
		name := 1 + random.Uint64N(1<<random.IntN(16))
		clause, err := variables.Import(nil, []uint64{2*name + 1})
		if err != nil || !slices.Equal(variables.Export(clause), []int32{-int32(name)}) {
			t.Fatalf("%d reads as %v, %v", name, clause, err)
		}
		if before, ok := seen[name]; ok && before != clause[0] {
			t.Fatalf("%d was %d, and is now %d", name, before, clause[0])
		}
		seen[name] = clause[0]
	}
}
