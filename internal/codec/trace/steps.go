package trace

import (
	"fmt"

	"github.com/lratify/lratify/format"
)

// A BadLink says that a line cites an id that no line has or, if Cycle is set,
// one that rests on that line.
type BadLink struct {
	Position       format.Position
	ID, Antecedent int64
	Clause         []format.Lit
	Cycle          bool
}

func (b *BadLink) Error() string {
	return fmt.Sprintf("%s: bad antecedent %d", b.Position.In("proof"), b.Antecedent)
}

// A visit is how far the search has got with a node.
type visit uint8

const (
	unseen visit = iota
	onPath
	done
)

// Steps yields the derived clauses, each after its antecedents, with the first
// empty one last. The formula has the given number of clauses. If a line gives
// the empty clause in full and not every line is wanted, only what that line
// rests on is yielded. A step whose antecedents reach no conflict is marked as RAT.
func (t *Trace) Steps(clauses int, every bool) format.HintedSteps {
	return func(yield func(*format.Hinted, error) bool) {
		w := walk{Trace: t, free: format.Slot(clauses), yield: yield}
		var goals []int
		for i, n := range t.nodes {
			if !n.compact && len(n.clause) == 0 {
				goals = append(goals, i)
			}
		}
		for i := 0; i < len(t.nodes) && (every || len(goals) == 0); i++ {
			if n := t.nodes[i]; (n.compact || len(n.clause) > 0) && !w.derive(i) {
				return
			}
		}
		if len(goals) > 0 {
			w.derive(goals[0])
		}
	}
}

// A walk is a depth-first search. It has its own stack, as a path may be as long as the file.
type walk struct {
	*Trace
	free  format.Slot
	path  []frame
	chain chain
	out   format.Hinted
	yield func(*format.Hinted, error) bool
}

type frame struct{ node, next int }

// derive yields a node and what it rests on, and reports whether more is wanted.
func (w *walk) derive(root int) bool {
	if w.nodes[root].visit == done {
		return true
	}
	for w.path = append(w.path[:0], frame{node: root}); len(w.path) > 0; {
		top := &w.path[len(w.path)-1]
		n := &w.nodes[top.node]
		if top.next == len(n.antecedents) {
			if w.path = w.path[:len(w.path)-1]; !w.emit(n) {
				return false
			}
			continue
		}
		id := n.antecedents[top.next]
		n.visit = onPath
		top.next++
		switch cited, found := w.index[id]; {
		case !found || w.nodes[cited].visit == onPath:
			w.yield(nil, &BadLink{Position: n.position, ID: n.id, Antecedent: id, Clause: n.clause, Cycle: found})
			return false
		case w.nodes[cited].visit == unseen:
			w.path = append(w.path, frame{node: cited})
		}
	}
	return true
}

func (w *walk) load(n *node) {
	w.chain.reset()
	for _, id := range n.antecedents {
		cited := &w.nodes[w.index[id]]
		w.chain.add(cited.slot, cited.clause)
	}
}

func (w *walk) emit(n *node) bool {
	if w.load(n); n.compact {
		n.clause = w.chain.resolvent()
	}
	hints, conflict := w.chain.hints(w.out.Hints[:0], n.clause)
	if !conflict && n.compact {
		w.load(n)
		n.clause = w.chain.resolventInOrder()
		hints, conflict = w.chain.hints(hints[:0], n.clause)
	}
	n.visit, n.slot, n.antecedents = done, w.free, nil
	w.free++
	w.out = format.Hinted{Position: n.position, Number: w.out.Number + 1, ID: n.id, Slot: n.slot, Clause: n.clause,
		Hints: hints, RAT: !conflict}
	return w.yield(&w.out, nil) && len(n.clause) > 0
}
