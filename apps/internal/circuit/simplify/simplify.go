// Package simplify makes a circuit smaller by local rewriting, and proves in LRAT that
// its function is the same (Mishchenko, Chatterjee and Brayton, "DAG-aware AIG rewriting").
//
// Trust: none. The kernel checks its proofs.
package simplify

import (
	"context"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// A Result is a simplified circuit, with what it takes to prove it equal to the original.
type Result struct {
	Graph *aig.Graph // it has the original's inputs
	Root  aig.Lit

	original *aig.Graph
	history
}

// Work is counted in gates and cubes looked at, so the same circuit always gives the same result.
const (
	baseWork    = 20_000_000 // allowed for any circuit
	workPerGate = 100        // and for each of its gates

	// The same for the proof of a collapse, whose units are far cheaper.
	baseProofWork    = 2_000_000
	proofWorkPerGate = 2000
)

// Simplify returns a circuit that equals root and has no more gates. The graph's inputs must come
// before its gates. Time and memory are linear in its size. The error is the context's cause.
func Simplify(ctx context.Context, g *aig.Graph, root aig.Lit) (*Result, error) {
	r := &rewriter{network: newNetwork(g, root)}
	r.budget = baseWork + workPerGate*r.size
	gates := r.size
	if r.rewrite(ctx); r.collapse(baseProofWork + proofWorkPerGate*gates) {
		r.budget = baseWork
		r.rewrite(ctx)
	}
	for merges := -1; merges != len(r.log); {
		merges = len(r.log)
		r.sweep(ctx, func(int) {})
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	result := &Result{Graph: aig.New(r.inputs), original: g, history: r.history}
	result.Root = r.copyTo(result.Graph).of(r.resolve(root))
	return result, nil
}

// rewrite sweeps the circuit until that saves little. Windows of different widths find different things, so they take
// turns. Towards the end, rewrites that save nothing are made too, as they may open the way for others.
func (r *rewriter) rewrite(ctx context.Context) {
	for ctx.Err() == nil && r.budget > 0 {
		before := r.size
		r.sweep(ctx, r.flatten)
		for _, width := range []int{4, maxWidth, 6} {
			r.sweep(ctx, func(node int) { r.resynthesise(node, width) })
		}
		saved := before - r.size
		if r.sideways && saved <= before/50 {
			return
		}
		r.sideways = r.sideways || saved <= before/8
	}
}

// sweep tidies each gate after its operands and, while the budget lasts, tries a rewrite on it.
func (r *rewriter) sweep(ctx context.Context, rewrite func(node int)) {
	order := r.order()
	r.rehash(order)
	for i, node := range order {
		if i%1024 == 0 && ctx.Err() != nil {
			return
		}
		if r.uses[node] > 0 && !r.tidy(int(node)) && r.budget > 0 {
			rewrite(int(node))
		}
	}
}
