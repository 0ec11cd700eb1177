package trace

import (
	"maps"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/propagate"
)

// A visit is how far the search has got with a node.
type visit uint8

const (
	unseen visit = iota
	onPath
	done
)

// A walk is a depth-first search that gives out each node after its antecedents. It
// has its own stack, as a path may be as long as the file.
type walk struct {
	*graph
	sink  format.Sink
	more  func() bool
	free  format.Slot // the next one
	ended bool        // at an empty clause
	path  []frame
	out   format.Step

	// A trace lists antecedents in any order, so their order is found by unit
	// propagation. Its slots are indices into cited.
	chain propagate.Propagator
	cited []*node
}

type frame struct{ node, next int }

// run derives the first empty clause. If a line gives that in full, and not every
// line is wanted, it derives only what that line rests on.
func (w *walk) run(every bool) error {
	w.chain.Clause = func(i format.Slot) []format.Lit { return w.cited[i].clause }
	isEmpty := func(n node) bool { return !n.compact && len(n.clause) == 0 }
	goal := slices.IndexFunc(w.nodes, isEmpty)
	for i := 0; i < len(w.nodes) && (every || goal < 0); i++ {
		if !isEmpty(w.nodes[i]) {
			if err := w.derive(i); err != nil {
				return err
			}
		}
	}
	if goal < 0 {
		return nil
	}
	return w.derive(goal)
}

// derive gives out a node and what it rests on.
func (w *walk) derive(root int) error {
	for w.path = append(w.path[:0], frame{node: root}); w.nodes[root].visit != done && !w.ended && w.more(); {
		top := &w.path[len(w.path)-1]
		n := &w.nodes[top.node]
		if top.next == len(n.antecedents) {
			w.path = w.path[:len(w.path)-1]
			w.emit(n)
			continue
		}
		id := n.antecedents[top.next]
		n.visit = onPath
		top.next++
		switch cited, found := w.index[id]; {
		case !found || w.nodes[cited].visit == onPath:
			return &format.BadLink{Step: n.step(), Antecedent: id, Cycle: found}
		case w.nodes[cited].visit == unseen:
			w.path = append(w.path, frame{node: cited})
		}
	}
	return nil
}

// emit gives out a node whose antecedents are done. If they reach no conflict its
// kind is AddSR, which no step of a trace may be.
func (w *walk) emit(n *node) {
	w.chain.Reset()
	w.cited = w.cited[:0]
	for i, id := range n.antecedents {
		w.cited = append(w.cited, &w.nodes[w.index[id]])
		w.chain.List(format.Slot(i))
	}
	if n.compact {
		n.clause = w.chain.Pure()
	}
	conflict := w.chain.Assume(n.clause) || w.chain.Start()
	if !conflict && n.compact {
		w.chain.Backtrack(0)
		n.clause = w.resolveInOrder()
		conflict = w.chain.Assume(n.clause) || w.chain.Start()
	}
	n.visit, n.slot, n.antecedents = done, w.free, nil
	number, hints := w.out.Number+1, w.hints(w.out.Hints[:0])
	w.out = n.step()
	w.out.Kind, w.out.Number, w.out.Hints = format.AddRUP, number, hints
	if !conflict {
		w.out.Kind = format.AddSR
	}
	w.free, w.ended = w.free+1, len(n.clause) == 0
	w.sink(&w.out)
}

// hints appends the antecedents that became units, and then the conflict or, if there
// is none, those that stayed open.
func (w *walk) hints(hints []format.Slot) []format.Slot {
	for _, entry := range w.chain.Trail {
		if entry.Reason != format.NoSlot {
			hints = append(hints, w.cited[entry.Reason].slot)
		}
	}
	if w.chain.Conflicting && w.chain.Falsified != format.NoSlot {
		return append(hints, w.cited[w.chain.Falsified].slot)
	}
	for _, n := range w.cited {
		if status, _ := w.chain.StatusOf(n.clause); status == propagate.Open && !w.chain.Conflicting {
			hints = append(hints, n.slot)
		}
	}
	return hints
}

// resolveInOrder resolves the antecedents from left to right. Only so can a variable
// that has been resolved away come back.
func (w *walk) resolveInOrder() []format.Lit {
	resolvent := map[format.Lit]bool{}
	for _, n := range w.cited {
		pivot := format.NoLit
		if i := slices.IndexFunc(n.clause, func(l format.Lit) bool { return resolvent[l.Not()] }); i >= 0 {
			pivot = n.clause[i]
		}
		for _, l := range n.clause {
			resolvent[l] = true
		}
		delete(resolvent, pivot)
		delete(resolvent, pivot.Not())
	}
	return slices.Sorted(maps.Keys(resolvent))
}
