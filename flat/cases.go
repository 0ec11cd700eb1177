package flat

// This file checks substitution redundancy (SR), of which PR and RAT are special cases. Take a
// solution of the live clauses that falsifies the lemma. If it satisfies the image of the lemma and of
// every live clause, then applying the witness first gives a solution of them all.

// refuteImages checks that those images follow from the assignment. It leaves the witness in the table.
func (k *Kernel) refuteImages(own []Slot, cases [][]Slot) (Outcome, Slot) {
	if !k.substitution.enter(k.witness) {
		return MappedTwice, NoSlot
	}
	k.countAll()
	if len(k.rounds) < k.store.slots {
		k.rounds = append(k.rounds, make([]int, len(k.store.rows)-len(k.rounds))...)
	}
	k.round++
	outcome, culprit := k.refuteCases(cases)
	if outcome != Accepted {
		return outcome, culprit
	}
	k.candidate = append(k.candidate[:0], k.incoming...)
	return k.refuteCandidate(NoSlot, own)
}

// refuteCases checks that every clause with an endangered literal has a case that ends in a
// conflict. It need not search for such clauses: if distinct candidates use up the
// counts of those literals, there is no other.
func (k *Kernel) refuteCases(cases [][]Slot) (Outcome, Slot) {
	unseen := k.countEndangered()
	for _, group := range cases {
		if len(group) == 0 {
			return HintAbsent, NoSlot
		}
		slot := group[0]
		if k.store.size(slot) == 0 {
			return HintAbsent, slot
		}
		if k.rounds[slot] == k.round {
			return CaseRepeated, slot
		}
		k.rounds[slot] = k.round
		k.fetch(slot)
		outcome, culprit := k.refuteCandidate(slot, group[1:])
		if outcome != Accepted {
			return outcome, culprit
		}
		unseen -= k.substitution.endangered(k.candidate)
	}
	if unseen != 0 {
		return CaseMissing, NoSlot
	}
	return Accepted, NoSlot
}

// refuteCandidate assumes the candidate's image false and follows the hints, and then undoes both.
// It returns Accepted if they end in a conflict, and blames the given slot if they stall.
func (k *Kernel) refuteCandidate(slot Slot, hints []Slot) (Outcome, Slot) {
	if k.assignment.assumeImageFalse(k.candidate, k.substitution.images) {
		k.assignment.backtrack()
		return Accepted, NoSlot
	}
	outcome, culprit := k.assignment.followOnTrail(k.store.rows, k.store.blocks, hints)
	k.assignment.backtrack()
	if outcome == Stalled {
		return CaseStalled, slot
	}
	return outcome, culprit
}

// fetch copies the clause in a slot to candidate.
func (k *Kernel) fetch(slot Slot) {
	k.candidate = k.candidate[:0]
	for i := range k.store.size(slot) {
		k.candidate = append(k.candidate, k.store.literal(slot, i))
	}
}
