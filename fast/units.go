package fast

// This file gives the kernel unit clauses for the facts that Forward cites.

import (
	"cmp"
	"slices"
)

// citeFacts appends hints by which the explanation's facts hold.
func (f *Forward) citeFacts(hints []slot) []slot {
	f.endangered = f.endangered[:0]
	if f.isSR {
		f.takeEndangered()
	}
	f.emitUnits(f.fixed)
	for _, l := range f.fixed {
		hints = append(hints, f.facts[l>>1].unit)
	}
	for _, l := range f.endangered {
		hints = append(hints, f.facts[l>>1].reason)
	}
	if f.isSR {
		f.freeEndangeredUnits()
	}
	return hints
}

// takeEndangered moves the facts that the witness endangers from the explanation to f.endangered, oldest
// first, and adds the facts that their reasons need. The unit clause for such a fact would be a
// candidate that the proof does not have, and whose image might not be RUP. So its reason is cited in its place.
func (f *Forward) takeEndangered() {
	for _, l := range f.fixed {
		f.values[l] |= isSeen
	}
	for i := 0; i < len(f.fixed); i++ {
		if fact := f.fixed[i].Not(); f.substitution.Endangers(fact) {
			f.endangered = append(f.endangered, fact)
			f.see(f.clause(f.facts[fact>>1].reason))
			f.values[fact] = isTrue
		}
	}
	f.unsee(f.fixed)
	f.fixed = slices.DeleteFunc(f.fixed, func(l lit) bool { return f.substitution.Endangers(l.Not()) })
	f.sortByAge(f.endangered)
}

// freeEndangeredUnits has the kernel delete the unit lemmas that it was given for endangered facts.
func (f *Forward) freeEndangeredUnits() {
	f.freed.Slots = f.freed.Slots[:0]
	for l := range f.substitution.Witness().Endangered {
		if f.values[l] == isTrue {
			f.freeUnit(l)
		}
	}
	if len(f.freed.Slots) > 0 {
		f.sink(&f.freed)
	}
}

// freeUnit adds to f.freed the unit lemma that the kernel was given for a fact, if there is one.
func (f *Forward) freeUnit(l lit) {
	if fact := &f.facts[l>>1]; fact.unit != noSlot && f.refs[fact.unit] == noRef {
		f.free, f.freed.Slots, fact.unit = append(f.free, fact.unit), append(f.freed.Slots, fact.unit), noSlot
	}
}

func (f *Forward) sortByAge(facts []lit) {
	slices.SortFunc(facts, func(a, b lit) int { return cmp.Compare(f.facts[a>>1].order, f.facts[b>>1].order) })
}

// emitUnits makes sure that the kernel has a unit clause for the negation of each
// given literal. The hints of such a unit cite the units of older facts, so it
// emits those that are missing too, oldest first.
func (f *Forward) emitUnits(falsified []lit) {
	f.pendingUnits = f.pendingUnits[:0]
	f.queueUnits(falsified)
	for i := 0; i < len(f.pendingUnits); i++ {
		f.queueUnits(f.clause(f.facts[f.pendingUnits[i]>>1].reason))
	}
	f.sortByAge(f.pendingUnits)
	for _, l := range f.pendingUnits {
		fact, unit := &f.facts[l>>1], &f.unit
		unit.Slot, unit.Clause, unit.Hints = fact.unit, append(unit.Clause[:0], l), unit.Hints[:0]
		for _, other := range f.clause(fact.reason) {
			if other != l {
				unit.Hints = append(unit.Hints, f.facts[other>>1].unit)
			}
		}
		unit.Hints = append(unit.Hints, fact.reason)
		f.sink(unit)
	}
}

// queueUnits finds the facts among the clause's variables that have no unit clause
// yet. If the reason is a unit clause, that will do. Otherwise it allocates a
// slot, and adds the fact to pendingUnits.
func (f *Forward) queueUnits(clause []lit) {
	for _, l := range clause {
		fact := &f.facts[l>>1]
		if fact.unit != noSlot {
			continue
		}
		if fact.unit = fact.reason; len(f.clause(fact.reason)) > 1 {
			fact.unit = f.allocate()
			f.pendingUnits = append(f.pendingUnits, l.Not())
		}
	}
}
