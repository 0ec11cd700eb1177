package search

import (
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/mc/internal/safety"
)

// historyWitness turns a proof by k-induction into a witness circuit whose property is
// 1-inductive. Extra latches record the last k-1 frames. The property says that they and
// the present frame form a path with no bad state, which either has k frames or starts at
// reset.
func historyWitness(model *aiger.Circuit, in safety.Induction) *aiger.Circuit {
	c, later := safety.Rebuild(model)
	remember := func(l aig.Lit) aig.Lit {
		c.Latches = append(c.Latches, aiger.Latch{Now: c.Input(), Next: l, Reset: aig.False})
		return c.Latches[len(c.Latches)-1].Now
	}
	good := func(f safety.Frame) aig.Lit { return c.And(f.Bad().Not(), f.Holds(in.Lemmas...)) }
	invariant, laterExists := good(later), aig.True
	for range in.K - 1 {
		earlier, exists := safety.AnyFrame(model, c.Graph), remember(laterExists)
		for _, signal := range append(model.State(), model.Inputs...) {
			earlier.Bind(signal, remember(later.Of(signal)))
		}
		leadsOn := c.And(laterExists, good(earlier), earlier.Allowed(), earlier.StepsTo(later, model.Latches))
		invariant = c.And(invariant, c.If(exists, leadsOn, c.Or(laterExists.Not(), later.InReset(model.Latches))))
		later, laterExists = earlier, exists
	}
	c.Bad = []aig.Lit{invariant.Not()}
	return c
}
