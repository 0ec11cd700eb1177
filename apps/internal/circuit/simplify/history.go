package simplify

import (
	"iter"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// A history has every gate that a circuit has had. A gate is never changed. It is only merged
// into a literal that has the same function, which then stands for it wherever it is used.
type history struct {
	inputs int          // the nodes from 1 to this one
	gates  [][2]aig.Lit // by node: its operands as they were at first
	into   []aig.Lit    // by node: what it was merged into, or else its own literal
	root   aig.Lit      // as it was at first

	// log has, for each merge in turn, the node, the size of its window, and the window: the
	// gates whose definitions show that the merge is right, the old before the new.
	log []uint32

	collapsed int       // the node, if any, whose window is the whole circuit
	cases     []aig.Lit // the inputs on which to split for that one
}

func litOf(node int) aig.Lit { return aig.Lit(2 * node) }

func (h *history) isGate(node int) bool { return node > h.inputs }

// resolve returns the literal that now stands for l.
func (h *history) resolve(l aig.Lit) aig.Lit {
	for h.into[l.Node()] != l&^1 {
		l = h.into[l.Node()] ^ l&1
	}
	return l
}

// operands returns a gate's present operands, the lower first.
func (h *history) operands(node int) (a, b aig.Lit) {
	a, b = h.resolve(h.gates[node][0]), h.resolve(h.gates[node][1])
	return min(a, b), max(a, b)
}

// merges yields each merged node with its window.
func (h *history) merges() iter.Seq2[int, []uint32] {
	return func(yield func(int, []uint32) bool) {
		for log := h.log; len(log) > 0 && yield(int(log[0]), log[2:2+log[1]]); {
			log = log[2+log[1]:]
		}
	}
}

// order returns the gates that the root now depends on, each after its operands.
func (h *history) order() (order []uint32) {
	done := make([]bool, len(h.gates))
	pending := func(l aig.Lit) bool { return h.isGate(l.Node()) && !done[l.Node()] }
	for stack := []aig.Lit{h.resolve(h.root)}; len(stack) > 0 && pending(stack[0]); {
		node := stack[len(stack)-1].Node()
		switch a, b := h.operands(node); {
		case pending(a):
			stack = append(stack, a)
		case pending(b):
			stack = append(stack, b)
		default:
			done[node], order, stack = true, append(order, uint32(node)), stack[:len(stack)-1]
		}
	}
	return order
}

// images has, by node, its literal in another graph.
type images []aig.Lit

func (m images) of(l aig.Lit) aig.Lit { return m[l.Node()] ^ l&1 }

// copyTo builds the present circuit in a graph that has the same inputs.
func (h *history) copyTo(g *aig.Graph) images {
	m := make(images, len(h.gates))
	for node := range h.inputs + 1 {
		m[node] = litOf(node)
	}
	for _, node := range h.order() {
		a, b := h.operands(int(node))
		m[node] = g.And(m.of(a), m.of(b))
	}
	return m
}
