package fast

import (
	"math"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A database follows a proof forward. It holds the live clauses, and fixes the
// literals that they imply with no assumption.
//
// Invariant: unless there is a conflict, no live clause is a unit whose literal
// is not fixed.
type database struct {
	propagator
	free []slot

	newFacts  []lit  // the facts that the last propagateRoot found
	factCount int64  // how many have ever been found
	facts     []fact // by variable; valid while it is fixed
	conflict  slot   // a clause that is false under the facts, or noSlot
}

// A fact says why and when a variable was fixed.
type fact struct {
	reason slot
	unit   slot  // the kernel's unit clause for it, or noSlot; only Forward sets it
	order  int64 // higher than that of the other variables in its reason
}

// start makes an empty database ready for a formula's clauses. Once they are stored, initFacts must be called.
func (d *database) start(formula format.Formula) {
	d.reserve(formula.Variables)
	d.refs, d.conflict = make([]ref, 0, formula.Size), noSlot
}

func (d *database) reserve(variable int) {
	d.propagator.reserve(variable)
	table.Extend(&d.facts, variable+1)
}

// NextSlot returns the slot that the next clause will take.
func (d *database) NextSlot() format.Slot {
	if len(d.free) > 0 {
		return d.free[len(d.free)-1]
	}
	return slot(len(d.refs))
}

// allocate takes a free slot.
func (d *database) allocate() slot {
	s := d.NextSlot()
	if len(d.free) > 0 {
		d.free = d.free[:len(d.free)-1]
	} else {
		d.refs = append(table.Grow(d.refs, 1), noRef)
	}
	return s
}

// add makes a clause with no repeated literal live, and propagates at the root level. It
// reorders the clause.
func (d *database) add(s slot, clause []lit) {
	if variable := int(slices.Max(clause) >> 1); variable >= len(d.facts) {
		d.reserve(variable)
	}
	d.attach(s, clause)
	d.propagateRoot()
}

// attach stores a clause and, if it is a unit, puts its literal on the trail.
func (d *database) attach(s slot, clause []lit) {
	watchLatest(clause, func(l lit) int64 {
		switch value := d.values[l]; {
		case value&isFalse == 0:
			return math.MaxInt64
		case value&isFixed == 0:
			return math.MaxInt64 - 1
		}
		return d.facts[l>>1].order
	})
	d.store(core, s, clause)
	if len(clause) == 1 || d.values[clause[1]]&isFalse != 0 {
		d.force(clause[0], s)
	}
}

// force handles a clause whose literals other than l are all false. It assigns l
// or, if l is false too, notes the conflict.
func (d *database) force(l lit, s slot) {
	switch {
	case d.values[l]&isFalse != 0:
		d.conflict = s // replaces an older conflict, which the solver is likely to delete sooner
	case d.values[l] == 0 && d.conflict == noSlot:
		d.falsify(l.Not(), d.refs[s])
	}
}

// propagateRoot propagates the literals on the trail, and then fixes them all as
// facts.
func (d *database) propagateRoot() {
	if d.conflict == noSlot && len(d.trail) > 0 {
		d.watchNew()
		if conflict := d.propagate(0); conflict != noRef {
			d.conflict = d.slot(conflict)
		}
	}
	d.newFacts = d.newFacts[:0]
	for _, entry := range d.trail {
		l := entry.falsified.Not()
		d.fix(l)
		d.facts[l>>1] = fact{reason: d.slot(entry.reason), order: d.factCount, unit: noSlot}
		d.newFacts, d.factCount = append(d.newFacts, l), d.factCount+1
	}
	d.trail = d.trail[:0] // or backtrack would unassign the new facts
	d.backtrack(0)
}

// initFacts finds all facts from the unit clauses. No variable may be assigned
// yet.
func (d *database) initFacts() {
	d.conflict = noSlot
	t := &d.tiers[core]
	for at, clause := range t.live(0) {
		if len(clause) == 1 {
			d.force(clause[0], t.slot(at))
		}
	}
	d.propagateRoot()
}

// implied returns the fact of which the clause is the reason, or noLit.
func (d *database) implied(s slot) lit {
	clause := d.clause(s)
	for _, l := range clause[:min(2, len(clause))] {
		if d.values[l] == isTrue && d.facts[l>>1].reason == s {
			return l
		}
	}
	return noLit
}

// drop frees the slot of a clause.
func (d *database) drop(s slot) {
	d.remove(s)
	d.free = append(d.free, s)
	d.collectGarbage()
}

// Live yields the live clauses.
func (d *database) Live(yield func([]format.Lit) bool) {
	for _, clause := range d.tiers[core].live(0) {
		if !yield(clause) {
			return
		}
	}
}
