package fast

import (
	"slices"

	"github.com/lratify/lratify/format"
)

// Delete frees one copy of the clause, if there is one. It returns the slots
// that the kernel must free, which are valid until the next call.
func (f *Forward) Delete(clause []format.Lit) []format.Slot {
	s := f.index.take(clause, &f.propagator)
	if s == noSlot {
		return nil
	}
	f.freed = append(f.freed[:0], s)
	implied := f.implied(s)
	f.drop(s)
	if implied != noLit && f.causes[implied>>1].unit == s {
		f.causes[implied>>1].unit = noSlot
	}
	switch lost := implied != noLit && !f.replaceReason(implied); {
	case f.conflict != noSlot && (lost || s == f.conflict):
		f.forget(0)
		f.start()
	case lost:
		f.retract(int(f.causes[implied>>1].order))
	}
	return f.freed
}

// replaceReason looks for another clause that forces the fact from older ones.
// Solvers add one, a unit or a shortened copy, before they delete a reason.
func (f *Forward) replaceReason(l lit) bool {
	cause, t := &f.causes[l>>1], &f.tiers[core]
	if cause.reason = f.unitClause(l); cause.reason != noSlot {
		return true
	}
	notOlder := func(other lit) bool {
		return other != l && (f.states[other]&isFalse == 0 || f.causes[other>>1].order >= cause.order)
	}
	for _, w := range slices.Backward(t.watches.of(l)) {
		if !t.dead(w.clause) && !slices.ContainsFunc(t.literals(w.clause), notOlder) {
			cause.reason = t.slot(w.clause)
			return true
		}
	}
	return false
}

func (f *Forward) unitClause(l lit) slot { return *f.index.find([]lit{l}, &f.propagator) }

// forget takes back the facts from the given one on, and returns them.
func (f *Forward) forget(from int) []lit {
	lost := f.facts[from:]
	f.facts = f.facts[:from]
	for _, l := range lost {
		f.unassign(l)
		// A unit that only the kernel holds has no place here.
		if unit := f.causes[l>>1].unit; unit != noSlot && f.places[unit] == noRef {
			f.free, f.freed = append(f.free, unit), append(f.freed, unit)
		}
	}
	return lost
}

// retract takes back the facts from the given one on, and fixes again those
// that still follow. By the propagator's invariant, a clause that this turns
// into a unit watches one of them.
func (f *Forward) retract(from int) {
	lost := f.forget(from)
	t := &f.tiers[core]
	var suspects []slot
	for _, l := range lost {
		for _, w := range t.watches.of(l) {
			clause := t.literals(w.clause)
			if !t.dead(w.clause) && f.states[clause[0]^clause[1]^l]&isFalse != 0 {
				suspects = append(suspects, t.slot(w.clause))
			}
		}
	}
	for _, l := range lost {
		if unit := f.unitClause(l); unit != noSlot {
			f.force(l, unit)
		}
	}
	for _, s := range suspects {
		clause := f.clause(s)
		f.remove(s)
		f.attach(s, clause)
	}
	f.settle()
	f.tidy()
}
