package cdcl

import (
	"context"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// A Circuit is an incremental solver over a graph that may grow between queries. Gates
// are encoded when a query first needs them, and learnt clauses are kept.
type Circuit struct {
	aig.Encoder
	Solver Solver
}

// NewCircuit returns a Circuit that requires nothing of the graph as yet.
func NewCircuit(g *aig.Graph) *Circuit {
	c := new(Circuit)
	c.Encoder = aig.Encoder{Graph: g, Add: c.Solver.Add}
	return c
}

// Satisfiable reports whether the literals can all be true. The error is that of [Solver.Solve].
func (c *Circuit) Satisfiable(ctx context.Context, lits ...aig.Lit) (bool, error) {
	var assumptions []int32
	for _, l := range lits {
		if l == aig.False {
			return false, context.Cause(ctx)
		}
		if l != aig.True {
			c.Define(l)
			assumptions = append(assumptions, l.Number())
		}
	}
	return c.Solver.Solve(ctx, assumptions...)
}

// Solution returns the last one, for every node. Inputs that it has no use for are false.
func (c *Circuit) Solution() func(aig.Lit) bool { return c.Graph.Simulate(c.Solver.Value).IsTrue }
