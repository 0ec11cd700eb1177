package flat

// An Outcome is the kernel's answer to a lemma.
type Outcome uint8

// The outcomes. All but Accepted are refusals.
const (
	Stalled        Outcome = iota // the hints end with no conflict, and there is no pivot
	Accepted                      // the lemma is RUP or RAT
	HintAbsent                    // a hint or candidate names a free slot
	HintNotUnit                   // a hint has two literals that are not false
	CaseStalled                   // a candidate's hints end with no conflict
	CaseOutOfOrder                // the candidates' slots do not rise
	CaseMissing                   // a clause holds the negated pivot and has no case
	NotLoaded                     // the formula has not been read to its end
)

// justify checks the incoming clause by RUP and, if the hints stall, by RAT.
func (k *Kernel) justify(hints []Slot, cases [][]Slot) (Outcome, Slot) {
	k.assignment.backtrack(0)
	outcome, culprit := k.refute(k.incoming, noLit, hints)
	if outcome != Stalled || len(k.incoming) == 0 {
		return outcome, culprit
	}
	return k.refuteCases(k.incoming[0].Not(), cases)
}

// refute assumes the clause false, except for one literal, and follows the
// hints. It returns Accepted if that ends in a conflict.
func (k *Kernel) refute(clause []Lit, except Lit, hints []Slot) (Outcome, Slot) {
	k.touch(hints)
	if k.assignment.assumeFalse(clause, except) {
		return Accepted, NoSlot
	}
	for _, hint := range hints {
		if k.Size(hint) == 0 {
			return HintAbsent, hint
		}
		some, every := k.assignment.remaining(k.clauses[hint])
		if every < 0 {
			return Accepted, NoSlot
		}
		if some != every {
			return HintNotUnit, hint
		}
		k.assignment.falsify(some.Not())
	}
	return Stalled, NoSlot
}

// touch reads the start of each hinted clause, so that their cache misses
// overlap. Its result means nothing, but without one the reads would be dropped.
//
//go:noinline
func (k *Kernel) touch(hints []Slot) Lit {
	bits := Lit(0)
	for _, hint := range hints {
		if k.Size(hint) > 0 {
			bits |= k.clauses[hint][0]
		}
	}
	return bits
}

// refuteCases checks that every clause that holds clash, the negated pivot, has
// a case that ends in a conflict. It need not search for such clauses: if
// distinct candidates use up the count of clash, there is no other.
func (k *Kernel) refuteCases(clash Lit, cases [][]Slot) (Outcome, Slot) {
	shared := len(k.assignment.trail)
	unseen := k.occurrences[clash]
	previous := -1
	for _, group := range cases {
		candidate := group[0]
		if k.Size(candidate) == 0 {
			return HintAbsent, candidate
		}
		if int(candidate) <= previous {
			return CaseOutOfOrder, candidate
		}
		outcome, culprit := k.refute(k.clauses[candidate], clash, group[1:])
		if outcome == Stalled {
			return CaseStalled, candidate
		}
		if outcome != Accepted {
			return outcome, culprit
		}
		k.assignment.backtrack(shared)
		unseen -= count(k.clauses[candidate], clash)
		previous = int(candidate)
	}
	if unseen != 0 {
		return CaseMissing, NoSlot
	}
	return Accepted, NoSlot
}

// count returns how often wanted stands in the clause.
func count(clause []Lit, wanted Lit) uint32 {
	found := uint32(0)
	for _, l := range clause {
		if l == wanted {
			found++
		}
	}
	return found
}
