package simplify

import (
	"cmp"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

const (
	maxInputs       = 16  // of a circuit whose whole truth table is worked out
	maxOverallCubes = 500 // in a cover of that which is worth factoring
)

// collapse tries to build a circuit of few inputs anew from its truth table, and reports whether it has. That finds
// a simple function whose every part is complicated. The proof goes through the inputs' values case by case,
// so it is tried first, and the circuit stays as it is if that takes more than the given work.
func (r *rewriter) collapse(work int) bool {
	r.window, r.leaves = r.order(), r.leaves[:0]
	for input := 1; input <= r.inputs; input++ {
		if r.uses[input] > 0 {
			r.leaves = append(r.leaves, input)
		}
	}
	width := len(r.leaves)
	if r.size == 0 || width > maxInputs || words(width)*r.size > work {
		return false
	}
	r.node, r.sideways = r.resolve(r.root).Node(), false
	slices.SortStableFunc(r.leaves, func(a, b int) int { return cmp.Compare(r.uses[b], r.uses[a]) })
	table, nodes := r.truthTable(), len(r.gates)
	l, found := r.best(2, func(negate int) (aig.Lit, bool) { return r.refactor(table, negate == 1, maxOverallCubes) })
	if !found {
		return false
	}
	inputs := make([]aig.Lit, width)
	for i, leaf := range r.leaves {
		inputs[i] = litOf(leaf)
	}
	if !r.provable(l, inputs, work) {
		r.truncate(nodes)
		return false
	}
	r.collapsed, r.cases = r.node, inputs
	r.commit(l, nodes)
	return true
}

// truthTable simulates the window, whose gates are in order, 64 rows at a time.
func (r *rewriter) truthTable() []uint64 {
	operands := make([][2]aig.Lit, len(r.window))
	for i, gate := range r.window {
		operands[i][0], operands[i][1] = r.operands(int(gate))
	}
	table, values := make([]uint64, words(len(r.leaves))), make(aig.Values, len(r.gates))
	for word := range table {
		for i, leaf := range r.leaves {
			values[leaf] = leafWord(i, word)
		}
		for i, gate := range r.window {
			values[gate] = values.Of(operands[i][0]) & values.Of(operands[i][1])
		}
		table[word] = values[r.node]
	}
	return table
}

// provable reports whether the node can be shown equal to the draft within the work, by cases on the inputs.
func (r *rewriter) provable(draft aig.Lit, inputs []aig.Lit, work int) bool {
	d := newDeriver(io.Discard, len(r.gates))
	d.splits, d.budget = inputs, work
	for sign := range aig.Lit(2) {
		for _, gate := range slices.Concat(r.window, r.draft) {
			a, b := r.operands(int(gate))
			d.citeDefinition(1, litOf(int(gate)), a, b)
		}
		d.derive(litOf(r.node).Not()^sign, draft^sign)
	}
	return d.err == nil
}
