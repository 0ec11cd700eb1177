package simplify

import (
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// flatten reads the negation of a gate as a sum of products, through the gates that nothing else uses, and
// factors that anew. It finds repeated and absorbed terms that lie too far apart for a truth table.
func (r *rewriter) flatten(node int) {
	r.node, r.leaves, r.window, r.cubes = node, r.leaves[:0], r.window[:0], r.cubes[:0]
	r.conjuncts(node, func(conjunct aig.Lit) {
		var product cube
		if term := conjunct.Not(); r.opens(term) {
			r.conjuncts(term.Node(), func(l aig.Lit) { product |= r.literal(l) })
		} else {
			product = r.literal(term)
		}
		r.cubes = append(r.cubes, product)
	})
	r.budget -= len(r.window)
	// If no leaf comes twice, there is nothing to absorb or to factor out.
	if len(r.leaves) <= len(r.window) || r.sideways && len(r.window) > 1 {
		r.cubes = r.cubes.absorbed()
		r.replace(1, func(int) (aig.Lit, bool) { return r.factor(r.cubes).Not(), true })
	}
}

// conjuncts adds a gate to the window, with the conjunctions below it that open, and visits their operands.
func (r *rewriter) conjuncts(node int, visit func(aig.Lit)) {
	r.window = append(r.window, uint32(node))
	a, b := r.operands(node)
	for _, l := range [...]aig.Lit{a, b} {
		if r.opens(l) {
			r.conjuncts(l.Node(), visit)
		} else {
			visit(l)
		}
	}
}

// opens reports whether a literal is a conjunction with one use. A tree has one more leaf than it has gates, so
// the limit lets the leaves fit a cube.
func (r *rewriter) opens(l aig.Lit) bool {
	return l&1 == 0 && r.isGate(l.Node()) && r.uses[l.Node()] == 1 && len(r.window) < maxLeaves-1
}

// literal makes l a leaf, and returns its cube.
func (r *rewriter) literal(l aig.Lit) cube {
	if !slices.Contains(r.leaves, l.Node()) {
		r.leaves = append(r.leaves, l.Node())
	}
	return 1 << (2*slices.Index(r.leaves, l.Node()) + int(l&1))
}
