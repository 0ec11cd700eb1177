package simplify

import (
	"math/bits"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// A network is a circuit that is being rewritten.
type network struct {
	history
	uses []int32 // by node: how many live gates have it as an operand, and one more for the root
	size int     // how many gates are live, which is to say used

	// table finds a gate by its operands, with open addressing. An entry goes stale when an
	// operand is merged. That only hides the gate, until a sweep comes to it and enters it again.
	table   []uint32
	entries int

	stack []aig.Lit
}

func newNetwork(g *aig.Graph, root aig.Lit) *network {
	n := &network{uses: make([]int32, g.Nodes())}
	n.gates, n.into, n.root = make([][2]aig.Lit, g.Nodes()), make([]aig.Lit, g.Nodes()), root
	for node := range g.Nodes() {
		a, b, isGate := g.Gate(node)
		if n.gates[node], n.into[node] = [2]aig.Lit{a, b}, litOf(node); !isGate {
			n.inputs = node
		}
	}
	n.use(root, 1)
	return n
}

// use adds 1 or -1 to the uses of a literal, and so on down from each gate that comes to life or dies.
func (n *network) use(l aig.Lit, change int32) {
	for n.stack = append(n.stack[:0], l); len(n.stack) > 0; {
		node := n.stack[len(n.stack)-1].Node()
		n.stack = n.stack[:len(n.stack)-1]
		if n.uses[node] += change; n.isGate(node) && n.uses[node] == max(change, 0) {
			a, b := n.operands(node)
			n.stack, n.size = append(n.stack, a, b), n.size+int(change)
		}
	}
}

// add makes a gate that is not used, and not in the table.
func (n *network) add(a, b aig.Lit) aig.Lit {
	l := litOf(len(n.gates))
	n.gates, n.into, n.uses = append(n.gates, [2]aig.Lit{a, b}), append(n.into, l), append(n.uses, 0)
	return l
}

// truncate undoes add, back to so many nodes.
func (n *network) truncate(nodes int) {
	n.gates, n.into, n.uses = n.gates[:nodes], n.into[:nodes], n.uses[:nodes]
}

// merge replaces a live gate by a literal which does not depend on it, and which the window shows to be equal.
func (n *network) merge(node int, into aig.Lit, window []uint32) {
	n.use(into, 1)
	n.uses[into.Node()] += n.uses[node] - 1
	n.uses[node] = 1
	n.use(litOf(node), -1)
	n.into[node] = into
	n.log = append(append(n.log, uint32(node), uint32(len(window))), window...)
}

// trivial returns the conjunction, if that takes no gate.
func trivial(a, b aig.Lit) (_ aig.Lit, isTrivial bool) {
	low, high := min(a, b), max(a, b)
	if low == aig.False || low == high.Not() {
		return aig.False, true
	}
	return high, low == aig.True || low == high
}

// tidy merges a gate that has become trivial or the twin of another, and reports whether it has.
func (n *network) tidy(node int) bool {
	if l, isTrivial := trivial(n.operands(node)); isTrivial {
		n.merge(node, l, []uint32{uint32(node)})
		return true
	}
	twin := n.enter(node)
	if twin != node {
		n.merge(node, litOf(twin), []uint32{uint32(node), uint32(twin)})
	}
	return twin != node
}

// find returns the entry of the gate with those operands, which is 0 if there is none.
func (n *network) find(a, b aig.Lit) *uint32 {
	a, b = min(a, b), max(a, b)
	const golden = 0x9e3779b97f4a7c15
	hash, _ := bits.Mul64((uint64(a)<<32|uint64(b))*golden, uint64(len(n.table)))
	for i := int(hash); ; i++ {
		if i == len(n.table) {
			i = 0
		}
		node := int(n.table[i])
		if node == 0 {
			return &n.table[i]
		}
		if x, y := n.operands(node); x == a && y == b && n.into[node] == litOf(node) {
			return &n.table[i]
		}
	}
}

// enter puts a gate in the table, unless that has its twin. It returns the one that is there.
func (n *network) enter(node int) int {
	if 2*n.entries >= len(n.table) {
		n.rehash(n.order())
	}
	entry := n.find(n.operands(node))
	if *entry == 0 {
		*entry = uint32(node)
		n.entries++
	}
	return int(*entry)
}

// rehash makes a table of the live gates, with room for as many again.
func (n *network) rehash(live []uint32) {
	n.table, n.entries = make([]uint32, 4*len(live)+64), 0
	for _, node := range live {
		n.enter(int(node))
	}
}
