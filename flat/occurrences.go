package flat

// This file counts how often each literal stands in the clauses, for RAT. Most proofs
// have no RAT step, so nothing is counted before the first.

// countAll counts the literals of every slot, unless that has been done.
func (k *Kernel) countAll() {
	if k.counting {
		return
	}
	k.occurrences = append(k.occurrences[:0], make([]int, k.width)...)
	k.counting = true
	for slot := range k.store.slots {
		k.recount(Slot(slot), 1)
	}
}

// recount adds change to the count of each literal in the slot, if there are counts.
func (k *Kernel) recount(slot Slot, change int) {
	if !k.counting {
		return
	}
	for i := range k.store.size(slot) {
		k.occurrences[k.store.literal(slot, i)] += change
	}
}

// count returns how often wanted stands in the clause.
func count(clause []Lit, wanted Lit) int {
	found := 0
	for _, l := range clause {
		if l == wanted {
			found++
		}
	}
	return found
}
