package flat

// An Outcome is the kernel's answer to a lemma.
type Outcome uint8

// The outcomes. All but Accepted are refusals.
const (
	Stalled        Outcome = iota // the hints end with no conflict, and there is no pivot
	Accepted                      // the lemma is RUP or RAT
	HintAbsent                    // a hint or candidate names a free slot, or a case is empty
	HintNotUnit                   // a hint has two literals that are not false
	CaseStalled                   // a candidate's hints end with no conflict
	CaseOutOfOrder                // the candidates' slots do not rise
	CaseMissing                   // a clause holds the negated pivot and has no case
	NotLoaded                     // the formula has not been read to its end
	TooFar                        // the slot or a variable is far past the last; the call may be repeated
	TooLarge                      // a variable is not positive, or there is no room for the clause
	Staging                       // there are staged lemmas, which must be committed first
)

// justify checks the incoming clause by RUP and, if the hints stall, by RAT.
func (k *Kernel) justify(hints []Slot, cases [][]Slot) (Outcome, Slot) {
	k.assignment.reset(k.width)
	prefetch(k.store.rows, k.store.blocks, hints)
	if k.assignment.assumeFalse(k.incoming, len(k.incoming), noLit) {
		return Accepted, NoSlot
	}
	outcome, culprit := k.assignment.follow(k.store.rows, k.store.blocks, hints)
	if outcome != Stalled || len(k.incoming) == 0 {
		return outcome, culprit
	}
	k.countAll()
	return k.refuteCases(k.incoming[0].Not(), cases)
}

// prefetch reads the row and the first block of each hinted clause, so that their
// cache misses overlap. A short clause leads to an unused block, which costs less than a
// branch. The result means nothing, but without one the reads would be dropped.
//
//go:noinline
func prefetch(rows []row, blocks []block, hints []Slot) int32 {
	bits := int32(0)
	for _, hint := range hints {
		if int(hint) < len(rows) {
			first := int(rows[hint].rest)
			if first < len(blocks) {
				bits |= blocks[first].left
			}
		}
	}
	return bits
}

// refuteCases checks that every clause that holds the negated pivot has a case that
// ends in a conflict. It need not search for such clauses: if distinct candidates use
// up the count of that literal, there is no other.
func (k *Kernel) refuteCases(negatedPivot Lit, cases [][]Slot) (Outcome, Slot) {
	unseen := k.occurrences[negatedPivot]
	previous := -1
	for _, group := range cases {
		if len(group) == 0 {
			return HintAbsent, NoSlot
		}
		slot := group[0]
		if k.store.size(slot) == 0 {
			return HintAbsent, slot
		}
		if int(slot) <= previous {
			return CaseOutOfOrder, slot
		}
		k.fetch(slot)
		outcome, culprit := k.refuteCandidate(negatedPivot, group[1:])
		if outcome == Stalled {
			return CaseStalled, slot
		}
		if outcome != Accepted {
			return outcome, culprit
		}
		k.assignment.backtrack()
		unseen -= count(k.candidate, negatedPivot)
		previous = int(slot)
	}
	if unseen != 0 {
		return CaseMissing, NoSlot
	}
	return Accepted, NoSlot
}

// refuteCandidate assumes the candidate false, except for the negated pivot, and follows
// the hints. It returns Accepted if that ends in a conflict. All that it adds is on the trail.
func (k *Kernel) refuteCandidate(negatedPivot Lit, hints []Slot) (Outcome, Slot) {
	for _, l := range k.candidate {
		k.assignment.remember(l)
	}
	if k.assignment.assumeFalse(k.candidate, len(k.candidate), negatedPivot) {
		return Accepted, NoSlot
	}
	return k.assignment.followOnTrail(k.store.rows, k.store.blocks, hints)
}

// fetch copies the clause in a slot to candidate.
func (k *Kernel) fetch(slot Slot) {
	k.candidate = k.candidate[:0]
	for i := range k.store.size(slot) {
		k.candidate = append(k.candidate, k.store.literal(slot, i))
	}
}
