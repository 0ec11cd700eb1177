// Package unroll puts the frames of a circuit into an incremental solver. It first covers the gates with
// cells of several arguments, which take far fewer variables and clauses than the gates themselves.
//
// Trust: none.
package unroll

import (
	"cmp"
	"context"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
)

// A Netlist is a circuit that is covered with cells. Any number of paths may share it.
type Netlist struct {
	cells  []cell  // the first is the constant
	places []int32 // by node: the index of its cell, if it has one
}

// A cell is a function of some nodes, or else an input or a latch.
type cell struct {
	*function
	support
	latch *aiger.Latch
}

// A cut is one way to make a gate a cell.
type cut struct {
	cell
	flow float32 // the cell's cost, with its share of that of the cells below
}

// keptCuts is how many of a gate's cuts are tried for the gates above it.
const keptCuts = 4

// Cover returns a netlist that has the circuit's inputs and latches, and the given signals.
func Cover(ctx context.Context, c *aiger.Circuit, signals ...aig.Lit) (*Netlist, error) {
	roots := slices.Concat(signals, c.Inputs)
	for _, latch := range c.Latches {
		roots = append(roots, latch.Now, latch.Next, latch.Reset)
	}
	cuts, err := bestCuts(ctx, c.Graph, roots)
	if err != nil {
		return nil, err
	}
	n := &Netlist{cells: make([]cell, 1), places: make([]int32, c.Nodes())}
	for i := 0; i < len(roots); i++ {
		if node := roots[i].Node(); node != 0 && n.places[node] == 0 {
			n.places[node], n.cells = int32(len(n.cells)), append(n.cells, cuts[node].cell)
			roots = append(roots, cuts[node].all()...)
		}
	}
	for i, latch := range c.Latches {
		n.cells[n.places[latch.Now.Node()]].latch = &c.Latches[i]
	}
	return n, nil
}

// bestCuts returns the cut of least area flow for each gate, where area is counted in clauses.
func bestCuts(ctx context.Context, g *aig.Graph, roots []aig.Lit) ([]cut, error) {
	_, gates := g.Cone(roots...)
	fanouts, isRoot := make([]int32, g.Nodes()), make([]bool, g.Nodes())
	for _, node := range gates {
		a, b, _ := g.Gate(node)
		fanouts[a.Node()]++
		fanouts[b.Node()]++
	}
	for _, root := range roots {
		isRoot[root.Node()] = true
	}
	known := functions{}
	identity := known.get(argument[0])
	best, kept, shares := make([]cut, g.Nodes()), make([][]cut, g.Nodes()), make([]float32, g.Nodes())
	// offers lists the cuts that a gate may take over from an operand. The last gate to ask frees them.
	offers := func(into []cut, operand aig.Lit) []cut {
		node := operand.Node()
		into = append(append(into[:0], cut{cell: cell{function: identity, support: support{[maxArity]aig.Lit{operand &^ 1}, 1}}}), kept[node]...)
		if fanouts[node]--; fanouts[node] == 0 {
			kept[node] = nil
		}
		return into
	}
	var left, right, found []cut
	for _, node := range gates {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		a, b, _ := g.Gate(node)
		left, right, found = offers(left, a), offers(right, b), found[:0]
		for _, x := range left {
			for _, y := range right {
				c := cut{cell: cell{support: x.support}}
				if !c.add(y.all()) || slices.ContainsFunc(found, func(other cut) bool { return other.support == c.support }) {
					continue
				}
				c.function = known.get(c.apply(x.function, x.all()).signed(a) & c.apply(y.function, y.all()).signed(b))
				c.flow = float32(len(c.function[0]) + len(c.function[1]))
				for _, l := range c.all() {
					c.flow += shares[l.Node()]
				}
				found = append(found, c)
			}
		}
		slices.SortFunc(found, func(x, y cut) int { return cmp.Or(cmp.Compare(x.flow, y.flow), cmp.Compare(x.size, y.size)) })
		if best[node] = found[0]; !isRoot[node] { // a root has a cell in any case, and so it is free
			kept[node], shares[node] = slices.Clone(found[:min(len(found), keptCuts)]), found[0].flow/float32(fanouts[node])
		}
	}
	return best, nil
}
