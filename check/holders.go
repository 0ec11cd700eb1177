package check

import (
	"slices"

	"github.com/lratify/lratify/format"
)

// holders finds the kernel's clauses that hold a literal. Its lists are built
// when first asked for, kept up for as long as that costs less than building
// them did, and then dropped. So time is linear and memory follows the live
// clauses, whether it is asked often or never.
type holders struct {
	kernel kernel
	lists  map[format.Lit][]format.Slot // may name slots that have changed since
	credit int
}

// note records the clause that the kernel has put in the slot.
func (h *holders) note(slot format.Slot, clause []format.Lit) {
	if h.lists == nil {
		return
	}
	if h.credit -= len(clause); h.credit < 0 {
		h.lists = nil
		return
	}
	for _, l := range clause {
		h.lists[l] = append(h.lists[l], slot)
	}
}

// of returns the slots in rising order.
func (h *holders) of(l format.Lit) []format.Slot {
	var clause []format.Lit
	if h.lists == nil {
		h.lists, h.credit = map[format.Lit][]format.Slot{}, h.kernel.Slots()
		for slot := range format.Slot(h.kernel.Slots()) {
			clause = clauseIn(h.kernel, slot, clause)
			h.credit += 2 * len(clause)
			h.note(slot, clause)
		}
	}
	slots := h.lists[l]
	slices.Sort(slots)
	h.lists[l] = slices.DeleteFunc(slices.Compact(slots), func(slot format.Slot) bool {
		clause = clauseIn(h.kernel, slot, clause)
		return !slices.Contains(clause, l)
	})
	return h.lists[l]
}
