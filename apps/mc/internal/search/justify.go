package search

import (
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/mc/internal/safety"
)

// A lifter widens the state of a solution to a set of states, by finding the latches that matter.
type lifter struct {
	graph *aig.Graph
	nodes []liftedNode
	round int
}

type liftedNode struct {
	latch             int32   // its number in lemmas, or 0
	value             aig.Lit // a constant
	cost              float32 // roughly, how many latches the value rests on
	evaluated, needed int     // the last round in which it was
}

func newLifter(s *searcher) *lifter {
	l := &lifter{graph: s.model.Graph, nodes: make([]liftedNode, s.model.Nodes())}
	for i, latch := range s.model.Latches {
		l.nodes[latch.Now.Node()].latch = int32(i + 1)
	}
	return l
}

// exclusion takes some signals that are true in the first frame of a solution. It returns a lemma
// which that frame violates. In every state that violates it, the same inputs make the signals true.
func (l *lifter) exclusion(solved *path, signals []aig.Lit) (lemma safety.Lemma) {
	l.round++
	for _, signal := range signals {
		l.graph.Walk(signal, func(node int) bool { return l.nodes[node].evaluated == l.round }, func(node int) { l.evaluate(solved, node) })
	}
	for stack := signals; len(stack) > 0; {
		node := stack[len(stack)-1].Node()
		n := &l.nodes[node]
		if stack = stack[:len(stack)-1]; n.needed == l.round {
			continue
		}
		n.needed = l.round
		switch a, b, isGate := l.graph.Gate(node); {
		case isGate && n.value == aig.True:
			stack = append(stack, a, b)
		case isGate:
			stack = append(stack, l.cause(a, b))
		case n.latch != 0:
			lemma = append(lemma, (aig.FromNumber(n.latch) ^ n.value).Number())
		}
	}
	slices.Sort(lemma)
	return lemma
}

func (l *lifter) evaluate(solved *path, node int) {
	n := &l.nodes[node]
	n.evaluated, n.value, n.cost = l.round, aig.False, float32(min(n.latch, 1))
	switch a, b, isGate := l.graph.Gate(node); {
	case !isGate && solved.IsTrue(0, aig.Lit(2*node)):
		n.value = aig.True
	case isGate && l.isTrue(a) && l.isTrue(b):
		n.value, n.cost = aig.True, l.cost(a)+l.cost(b)
	case isGate:
		n.cost = l.cost(l.cause(a, b))
	}
}

func (l *lifter) isTrue(signal aig.Lit) bool {
	return l.nodes[signal.Node()].value^signal&1 == aig.True
}

func (l *lifter) cost(signal aig.Lit) float32 {
	if n := &l.nodes[signal.Node()]; n.needed != l.round {
		return n.cost
	}
	return 0
}

// cause returns the cheaper of the false operands of a gate.
func (l *lifter) cause(a, b aig.Lit) aig.Lit {
	if l.isTrue(a) || !l.isTrue(b) && l.cost(b) < l.cost(a) {
		return b
	}
	return a
}
