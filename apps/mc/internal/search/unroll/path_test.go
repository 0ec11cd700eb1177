package unroll_test

import (
	"math/rand/v2"
	"testing"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/mc/internal/search/unroll"
)

// Once the inputs are fixed, each latch must have the value that a simulation gives it, and no other.
func TestPathsAgreeWithSimulation(t *testing.T) {
	const inputs, latches, frames = 5, 6, 4
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 200 {
		c := &aiger.Circuit{Graph: aig.New(inputs + latches)}
		pick := func() aig.Lit { return aig.Lit(random.IntN(2 * c.Nodes())) }
		for range 30 {
			c.If(pick(), pick(), pick())
		}
		values := make(aig.Values, c.Nodes())
		for node := 1; node <= inputs; node++ {
			c.Inputs = append(c.Inputs, aig.Lit(2*node))
		}
		for node := inputs + 1; node <= inputs+latches; node++ {
			c.Latches = append(c.Latches, aiger.Latch{Now: aig.Lit(2 * node), Next: pick(), Reset: aig.Lit(random.IntN(2))})
		}
		netlist, err := unroll.Cover(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		path, state := netlist.Path(unroll.AtReset, func() {}), make([]bool, latches)
		as := func(frame int, signal aig.Lit, value bool) unroll.Lit {
			if value {
				return path.At(frame, signal)
			}
			return path.At(frame, signal).Not()
		}
		for i, latch := range c.Latches {
			state[i] = latch.Reset == aig.True
		}
		for frame := range frames {
			for i, latch := range c.Latches {
				values.Set(latch.Now, state[i])
				for _, value := range []bool{false, true} {
					if can, err := path.Satisfiable(t.Context(), as(frame, latch.Now, value)); err != nil || can != (value == state[i]) {
						t.Fatalf("circuit %d, frame %d: that latch %d can be %v is %v (%v)", n, frame, i, value, can, err)
					}
				}
			}
			for _, input := range c.Inputs {
				values.Set(input, random.IntN(2) == 0)
				path.Assert(as(frame, input, values.IsTrue(input)))
			}
			c.Evaluate(values)
			for i, latch := range c.Latches {
				state[i] = values.IsTrue(latch.Next)
			}
		}
	}
}
