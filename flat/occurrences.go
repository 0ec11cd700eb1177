package flat

// This file counts how often each literal stands in the clauses, for SR. Most proofs
// have only RUP steps, so nothing is counted before the first other one.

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

// countEndangered returns how often the literals that the witness endangers stand in the store.
func (k *Kernel) countEndangered() int {
	total := 0
	for _, m := range k.witness {
		if endangers(m.From, m.To) {
			total += k.occurrences[m.From]
		}
		if endangers(m.From.Not(), m.To.Not()) {
			total += k.occurrences[m.From.Not()]
		}
	}
	return total
}
