package check

import (
	"slices"

	"github.com/lratify/lratify/format"
)

// occurrences finds the kernel's clauses that hold a literal: the RAT candidates.
//
// Most proofs never ask. So the lists are built when they are first asked for, are
// kept up to date for as long as that costs less than building them did, and are
// then dropped. Time is linear, and memory follows the live clauses.
type occurrences struct {
	lists  map[format.Lit][]format.Slot // may name slots that have changed since
	credit int                          // how many more literals may be added
}

// add records the clause that the kernel has put in the slot.
func (o *occurrences) add(slot format.Slot, clause []format.Lit) {
	if o.lists == nil {
		return
	}
	if o.credit -= len(clause); o.credit < 0 {
		o.lists = nil
		return
	}
	for _, l := range clause {
		o.lists[l] = append(o.lists[l], slot)
	}
}

// of returns the slots in rising order.
func (o *occurrences) of(l format.Lit, k *kernel) []format.Slot {
	if o.lists == nil {
		o.lists, o.credit = map[format.Lit][]format.Slot{}, k.Slots()
		for slot := range format.Slot(k.Slots()) {
			clause := k.clause(slot)
			o.credit += 2 * len(clause)
			o.add(slot, clause)
		}
	}
	slots := o.lists[l]
	slices.Sort(slots)
	o.lists[l] = slices.DeleteFunc(slices.Compact(slots), func(slot format.Slot) bool { return !slices.Contains(k.clause(slot), l) })
	return o.lists[l]
}
