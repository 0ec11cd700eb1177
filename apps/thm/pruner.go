package thm

import (
	"context"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// pathBudget is how many propagations one question may take.
const pathBudget = 100_000

// A pruner tells a translation which paths no values take. It keeps the last 64
// solutions, which answer most questions with no search.
type pruner struct {
	ctx      context.Context
	budget   int64 // in propagations, for all questions together
	circuit  cdcl.Circuit
	samples  aig.Values
	solved   int
	asked    int
	ruledOut []int
}

// outOfBudget reports whether the pruner has stopped searching. From then on it rules out
// every path, which is sound because the kernel has to confirm each.
func (p *pruner) outOfBudget() bool {
	return p.circuit.Solver.Propagations > p.budget || p.ctx.Err() != nil
}

func (p *pruner) possible(g *aig.Graph, taken aig.Lit) bool {
	p.asked++
	if !p.outOfBudget() && (p.sampled(g, taken) || p.search(g, taken)) {
		return true
	}
	p.ruledOut = append(p.ruledOut, p.asked)
	return false
}

func (p *pruner) sampled(g *aig.Graph, taken aig.Lit) bool {
	for node := len(p.samples); node < g.Nodes(); node++ {
		// An input starts as a hash of its node, which is random enough.
		bits := uint64(node) * 0x9e3779b97f4a7c15
		bits = (bits ^ bits>>29) * 0xbf58476d1ce4e5b9 // and 0 for the constant
		if a, b, isGate := g.Gate(node); isGate {
			bits = p.samples.Of(a) & p.samples.Of(b)
		}
		p.samples = append(p.samples, bits)
	}
	return p.samples.Of(taken) != 0
}

func (p *pruner) search(g *aig.Graph, taken aig.Lit) bool {
	p.circuit.Graph, p.circuit.Add = g, p.circuit.Solver.Add
	p.circuit.Solver.Budget = pathBudget
	if found, err := p.circuit.Satisfiable(p.ctx, taken); !found {
		return err != nil // a path that is hard to rule out is left to the translation's own refutation
	}
	bit := uint64(1) << (p.solved % 64)
	p.solved++
	for node := 1; node < len(p.samples); node++ {
		p.samples[node] &^= bit
		if p.circuit.Solver.Value(int32(node)) {
			p.samples[node] |= bit
		}
	}
	g.Evaluate(p.samples)
	return true
}
