package flat

// An Outcome is the kernel's answer to a lemma.
type Outcome uint8

// The outcomes. All but Accepted are refusals.
const (
	Stalled      Outcome = iota // the hints end with no conflict, where nothing but RUP will do
	Accepted                    // the lemma is RUP or SR
	HintAbsent                  // a hint or candidate names a free slot, or a case is empty
	HintNotUnit                 // a hint has two literals that are not false
	CaseStalled                 // the hints for an image end with no conflict; no slot is blamed for the lemma's own
	CaseRepeated                // a candidate has two cases
	CaseMissing                 // a clause has an endangered literal, and no case
	MappedTwice                 // the witness is no function
	NotLoaded                   // the formula has not been read to its end
	TooFar                      // the slot or a variable is far past the last; the call may be repeated
	TooLarge                    // a variable is not positive, or there is no room for the clause
	Staging                     // there are staged lemmas, which must be committed first
	Barred                      // the clause has a variable that the witness of an earlier lemma has moved
)

// justify checks the incoming clause by RUP and, if the hints stall, by its witness.
func (k *Kernel) justify(hints, own []Slot, cases [][]Slot) (Outcome, Slot) {
	outcome, culprit := k.refuteIncoming(hints)
	if outcome != Stalled || len(k.incoming) == 0 {
		return outcome, culprit
	}
	if len(k.witness) == 0 {
		k.witness = append(k.witness, Mapping{k.incoming[0], True})
	}
	k.substitution.widen(k.width)
	result, blamed := k.refuteImages(own, cases)
	k.substitution.undo(k.witness)
	if result == Accepted {
		k.bar()
	}
	return result, blamed
}

// refuteIncoming assumes the incoming clause false, and follows the hints.
func (k *Kernel) refuteIncoming(hints []Slot) (Outcome, Slot) {
	k.assignment.reset(k.width)
	prefetch(k.store.rows, k.store.blocks, hints)
	if k.assignment.assumeFalse(k.incoming, len(k.incoming)) {
		return Accepted, NoSlot
	}
	return k.assignment.follow(k.store.rows, k.store.blocks, hints)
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
