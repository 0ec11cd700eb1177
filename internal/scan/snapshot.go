package scan

import (
	"slices"

	"github.com/lratify/lratify/format"
)

// A Snapshot is a copy of an Engine's state between steps, for package refine
// to check. It shares nothing with the Engine.
type Snapshot struct {
	Clauses  [][]format.Lit // by slot; nil if the slot is free
	Free     []format.Slot
	Assigned []format.Lit // the literals that are true or on the trail
}

// Snapshot copies the state, and changes nothing.
func (e *Engine) Snapshot() Snapshot {
	s := Snapshot{Clauses: make([][]format.Lit, len(e.clauses)), Free: slices.Clone(e.free), Assigned: slices.Clone(e.trail)}
	for slot, clause := range e.clauses {
		s.Clauses[slot] = slices.Clone(clause)
	}
	for l, isTrue := range e.isTrue {
		if isTrue && !slices.Contains(e.trail, format.Lit(l)) {
			s.Assigned = append(s.Assigned, format.Lit(l))
		}
	}
	return s
}

// Propagate assumes the literals, propagates as for a lemma, and undoes it all.
// It returns the literals that were then true, unless there was a conflict.
func (e *Engine) Propagate(assumptions []format.Lit) (implied []format.Lit, conflict bool) {
	negated := format.Negate(assumptions)
	e.reserve(negated)
	defer e.backtrack(0)
	if _, conflict := e.refute(negated); conflict {
		return nil, true
	}
	return slices.Clone(e.trail), false
}

// Observe assumes the clause false, propagates as for a lemma, and undoes it all.
// It returns each clause that became a unit, and then the conflict if that is a clause.
// It calls reading for each clause that it reads, with the number of units found so far.
func (e *Engine) Observe(clause []format.Lit, reading func(slot format.Slot, units int)) (hints []format.Slot, conflict bool) {
	e.reserve(clause)
	assumed := -1
	e.reading = func(slot format.Slot) {
		if assumed < 0 {
			assumed = len(e.trail)
		}
		reading(slot, len(e.trail)-assumed)
	}
	hints, conflict = e.refute(clause)
	e.reading = nil
	e.backtrack(0)
	return hints, conflict
}

// Borrow makes the given clauses the live ones, with nil for a free slot. They are not copied,
// so that one Engine can cheaply [Engine.Observe] many small formulas in turn.
func (e *Engine) Borrow(clauses [][]format.Lit) {
	for _, clause := range clauses {
		e.reserve(clause)
	}
	e.clauses, e.free = clauses, nil
}
