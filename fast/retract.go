package fast

import (
	"slices"

	"github.com/lratify/lratify/format"
)

// Delete deletes the clause in a slot, unless the rules say to keep it.
func (f *Forward) Delete(s format.Slot) {
	if f.index.Remove(s); f.rules.KeepReasons && f.IsReason(s) {
		f.kept = append(f.kept, s)
	} else {
		f.release(s)
	}
}

// IsReason reports whether a live clause is the reason for a fact, or is the conflict.
func (f *Forward) IsReason(s format.Slot) bool { return s == f.conflict || f.implied(s) != noLit }

// release frees the slot of a clause that is no longer in the index. It has the
// sink free it too, with the unit clauses of any facts that no longer follow.
func (f *Forward) release(s slot) {
	f.freed.Slots = append(f.freed.Slots[:0], s)
	implied := f.implied(s)
	if s == f.conflict {
		if twin := f.Find(f.clause(s)); twin != noSlot {
			f.conflict = twin
		}
	}
	f.drop(s)
	f.watchNew()
	if implied != noLit && f.facts[implied>>1].unit == s {
		f.facts[implied>>1].unit = noSlot
	}
	switch lost := implied != noLit && !f.replaceReason(implied); {
	case f.conflict != noSlot && (lost || s == f.conflict):
		// Propagation stopped at the conflict, so the watch invariant may not hold
		// and retract cannot be used. Find all facts anew.
		for l, value := range f.values {
			if value == isTrue {
				f.forget(lit(l))
			}
		}
		f.initFacts()
	case lost:
		f.retract(implied)
	}
	f.sink(&f.freed)
}

// replaceReason looks for another clause that implies the fact from older facts.
// Solvers usually add one, a unit or a strengthened copy, before they delete a
// reason.
func (f *Forward) replaceReason(l lit) bool {
	fact, t := &f.facts[l>>1], &f.tiers[core]
	if fact.reason = f.unitClause(l); fact.reason != noSlot {
		return true
	}
	notOlder := func(other lit) bool {
		return other != l && (f.values[other]&isFalse == 0 || f.facts[other>>1].order >= fact.order)
	}
	for list := &t.watches.spans[l]; list.size > 0 && t.dead(t.watches.of(l)[list.size-1].clause); {
		list.size-- // drop dead watches, or deleting many reasons in turn would take quadratic time
	}
	for _, w := range slices.Backward(t.watches.of(l)) {
		if !t.dead(w.clause) && !slices.ContainsFunc(t.literals(w.clause), notOlder) {
			fact.reason = t.slot(w.clause)
			return true
		}
	}
	return false
}

func (f *Forward) unitClause(l lit) slot { return f.Find([]lit{l}) }

// forget unassigns a fact, and frees the unit lemma that the kernel was given for
// it.
func (f *Forward) forget(l lit) {
	f.unassign(l)
	f.freeUnit(l)
}

// retract unassigns a fact and all facts that depend on it, and then fixes again
// those that still follow. By the propagator's invariant, any clause that becomes
// a unit through this watches one of the unassigned literals.
func (f *Forward) retract(first lit) {
	t := &f.tiers[core]
	f.forget(first)
	lost := []lit{first}
	for i := 0; i < len(lost); i++ {
		for s := range t.holding(lost[i].Not()) {
			if l := f.implied(s); l != noLit {
				f.forget(l)
				lost = append(lost, l)
			}
		}
	}
	var maybeUnits []slot
	for _, l := range lost {
		for _, w := range t.watches.of(l) {
			clause := t.literals(w.clause)
			if !t.dead(w.clause) && f.values[clause[0]^clause[1]^l]&isFalse != 0 {
				maybeUnits = append(maybeUnits, t.slot(w.clause))
			}
		}
	}
	for _, l := range lost {
		if unit := f.unitClause(l); unit != noSlot {
			f.force(l, unit)
		}
	}
	for _, s := range maybeUnits {
		clause := f.clause(s)
		f.remove(s)
		f.attach(s, clause)
	}
	f.propagateRoot()
	f.collectGarbage()
	f.watchNew()
}
