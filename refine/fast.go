package refine

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
)

// FastInvariant returns an error for the first of the fast engine's invariants
// that the state breaks. Each may rely on those before it.
func FastInvariant(s fast.Snapshot) error {
	if err := TierInvariant(s.Tier); err != nil {
		return err
	}
	return firstBroken(s, AssignmentInvariant, SlotsAccountedFor, IndexAgrees)
}

// TierInvariant is about how clauses are stored and watched. It holds of the
// forward engine's clauses, and of each tier of a backward worker.
func TierInvariant(t fast.Tier) error {
	return firstBroken(t, ClausesAreSets, FirstTwoWatched, BlockersInClause, OccurrencesAgree, ArenaAgrees)
}

// AssignmentInvariant is about the facts, the literals that are fixed at the root
// level. It reads only the clauses, the assignment and the conflict, and holds of
// a backward worker too.
func AssignmentInvariant(s fast.Snapshot) error {
	return firstBroken(s, NothingLeftOver, FactsHaveReasons, ConflictIsFalse, FactsAreFixpoint, FalseWatchIsCovered, FactsCitedByUnits)
}

func firstBroken[State any](s State, invariants ...func(State) error) error {
	for _, invariant := range invariants {
		if err := invariant(s); err != nil {
			return err
		}
	}
	return nil
}

// NothingLeftOver says that a step leaves no assumption or scratch flag behind, so
// that the facts are the only literals with a value.
func NothingLeftOver(s fast.Snapshot) error {
	if len(s.Leftover) > 0 {
		return fmt.Errorf("%v are still assigned or marked", Literals(s.Leftover))
	}
	return nil
}

// ClausesAreSets says that no clause repeats a literal. One that did could have
// both watches on it, and be a unit unnoticed.
func ClausesAreSets(s fast.Tier) error {
	for slot, clause := range s.Clauses {
		for i, l := range clause {
			if slices.Contains(clause[:i], l) {
				return fmt.Errorf("%s repeats %d", name(s.Clauses, flat.Slot(slot)), l.Number())
			}
		}
	}
	return nil
}

// FirstTwoWatched says that each live clause is watched once on each of its first
// two literals, and nowhere else. Unit clauses are not watched, nor are clauses
// that are in a worker's lists of short clauses.
func FirstTwoWatched(s fast.Tier) error {
	times := make([][2]int, len(s.Clauses))
	for _, w := range s.Watches {
		clause := Flat(s.Clauses).At(w.Clause)
		if !isWatched(s, w.Clause) || !slices.Contains(clause[:2], w.Literal) {
			return fmt.Errorf("%s has a stray watch on %d", name(s.Clauses, w.Clause), w.Literal.Number())
		}
		times[w.Clause][slices.Index(clause, w.Literal)]++
	}
	for slot := range s.Clauses {
		if isWatched(s, flat.Slot(slot)) && times[slot] != [2]int{1, 1} {
			return fmt.Errorf("%s is watched %v times on its first two literals", name(s.Clauses, flat.Slot(slot)), times[slot])
		}
	}
	return nil
}

func isWatched(s fast.Tier, slot flat.Slot) bool {
	_, isShort := s.ShortIndices[slot]
	return !isShort && len(Flat(s.Clauses).At(slot)) >= 2
}

// BlockersInClause says that a watch's blocker is another literal of its clause.
// That is why the clause may be skipped while the blocker is true.
func BlockersInClause(s fast.Tier) error {
	for _, w := range s.Watches {
		if w.Blocker == w.Literal || !slices.Contains(s.Clauses[w.Clause], w.Blocker) {
			return fmt.Errorf("%s has the blocker %d for its watch on %d", name(s.Clauses, w.Clause), w.Blocker.Number(), w.Literal.Number())
		}
	}
	return nil
}

// FactsHaveReasons says that each fact is forced by a live clause whose other
// literals older facts falsify. So no fact depends on itself, and unit propagation
// finds them all. A reason watches its fact, which is where deletion looks.
func FactsHaveReasons(s fast.Snapshot) error {
	order := map[flat.Lit]int64{}
	for _, fact := range s.Facts {
		order[fact.Literal] = fact.Order
	}
	for _, fact := range s.Facts {
		reason := Flat(s.Clauses).At(fact.Reason)
		if !slices.Contains(reason[:min(2, len(reason))], fact.Literal) {
			return fmt.Errorf("fact %d is not at the front of its reason, %s", fact.Literal.Number(), name(s.Clauses, fact.Reason))
		}
		for _, l := range reason {
			if when, isFalse := order[l.Not()]; l != fact.Literal && (!isFalse || when >= fact.Order) {
				return fmt.Errorf("fact %d has the reason %s, but no older fact falsifies %d", fact.Literal.Number(), name(s.Clauses, fact.Reason), l.Number())
			}
		}
	}
	return nil
}

// ConflictIsFalse says that the conflict, if there is one, is a live clause that
// the facts falsify.
func ConflictIsFalse(s fast.Snapshot) error {
	if s.Conflict == flat.NoSlot {
		return nil
	}
	if clause := Flat(s.Clauses).At(s.Conflict); len(clause) == 0 || factsOf(s).countOpen(clause) > 0 {
		return fmt.Errorf("the conflict, %s, is not a false clause", name(s.Clauses, s.Conflict))
	}
	return nil
}

// FactsAreFixpoint says that, unless it stopped at a conflict, propagation has
// nothing more to find: each clause is true or has two literals left.
func FactsAreFixpoint(s fast.Snapshot) error {
	if s.Conflict != flat.NoSlot {
		return nil
	}
	facts := factsOf(s)
	for slot, clause := range s.Clauses {
		if clause != nil && !slices.ContainsFunc(clause, facts.isTrue) && facts.countOpen(clause) < 2 {
			return fmt.Errorf("%s is a unit or false, and was not propagated", name(s.Clauses, flat.Slot(slot)))
		}
	}
	return nil
}

// FalseWatchIsCovered is the watched-literal invariant: unless there is a
// conflict, if one watched literal is false then the other is true. So a clause
// can become a unit only when a watched literal becomes false, and propagation
// need look at no other.
//
// A true literal elsewhere in the clause would do for a solver. Here it would
// not, as deleting a reason can take that literal back and leave the watch false.
func FalseWatchIsCovered(s fast.Snapshot) error {
	if s.Conflict != flat.NoSlot {
		return nil
	}
	facts := factsOf(s)
	for slot, clause := range s.Clauses {
		if len(clause) < 2 {
			continue
		}
		if a, b := clause[0], clause[1]; facts.isFalse(a) && !facts.isTrue(b) || facts.isFalse(b) && !facts.isTrue(a) {
			return fmt.Errorf("%s has a false watch, and the other is not true", name(s.Clauses, flat.Slot(slot)))
		}
	}
	return nil
}

// FactsCitedByUnits says that what the engine cites for a fact is a unit clause:
// either its reason, or a lemma in a slot that the engine otherwise leaves empty.
// That the kernel holds those lemmas and no others is part of [FastToFlat].
func FactsCitedByUnits(s fast.Snapshot) error {
	for _, fact := range s.Facts {
		clause := Flat(s.Clauses).At(fact.Unit)
		if clause != nil && (fact.Unit != fact.Reason || len(clause) > 1) {
			return fmt.Errorf("fact %d is cited as %s", fact.Literal.Number(), name(s.Clauses, fact.Unit))
		}
	}
	return nil
}

// SlotsAccountedFor says that each slot holds a clause, holds one fact's unit lemma,
// or is on the free list once. So none is handed out twice, and none is lost.
func SlotsAccountedFor(s fast.Snapshot) error {
	var cited []flat.Slot
	for _, fact := range FactsWithUnitLemmas(s) {
		cited = append(cited, fact.Unit)
	}
	return eachSlotOnce(len(s.Clauses), "live, a unit lemma or free", liveSlots(s.Clauses), cited, s.Free)
}

// IndexAgrees says that the index lists exactly the live clauses, has a bucket
// for each, and finds a copy of each.
func IndexAgrees(s fast.Snapshot) error {
	live := liveSlots(s.Clauses)
	if !sameSlotList(s.Index.Entries, live) {
		return fmt.Errorf("the index lists slots %v, but the live ones are %v", s.Index.Entries, live)
	}
	if s.Index.Count != len(live) || s.Index.Buckets < len(live) {
		return fmt.Errorf("the index counts %d clauses in %d buckets, and has %d", s.Index.Count, s.Index.Buckets, len(live))
	}
	for _, slot := range live {
		if found := s.Index.Found[slot]; !sameSet(Flat(s.Clauses).At(found), s.Clauses[slot]) {
			return fmt.Errorf("looking up %s finds %s", name(s.Clauses, slot), name(s.Clauses, found))
		}
	}
	return nil
}

// OccurrencesAgree says that no candidate can be missed: each live clause is
// either waiting to be listed, or listed once under each of its literals.
func OccurrencesAgree(s fast.Tier) error {
	listedUnder := make([][]flat.Lit, len(s.Clauses))
	for _, slot := range s.Unlisted {
		listedUnder[slot] = slices.Clone(s.Clauses[slot])
	}
	for l, slots := range s.Occurrences {
		for _, slot := range slots {
			listedUnder[slot] = append(listedUnder[slot], flat.Lit(l))
		}
	}
	for slot, clause := range s.Clauses {
		if listed := listedUnder[slot]; len(listed) != len(clause) || !sameSet(listed, clause) {
			return fmt.Errorf("%s is listed under %v", name(s.Clauses, flat.Slot(slot)), Literals(listed))
		}
	}
	return nil
}

// ArenaAgrees says that the arena holds each live clause once, where its slot
// says, and that the rest of it is counted as garbage.
func ArenaAgrees(s fast.Tier) error {
	if live := liveSlots(s.Clauses); !sameSlotList(s.Arena.Live, live) {
		return fmt.Errorf("the arena holds slots %v, but the live ones are %v", s.Arena.Live, live)
	}
	if s.Arena.Garbage != s.Arena.Dead {
		return fmt.Errorf("the arena has %d dead words, counted as %d", s.Arena.Dead, s.Arena.Garbage)
	}
	return nil
}

// A factSet is the assignment that the facts make.
type factSet map[flat.Lit]bool

func factsOf(s fast.Snapshot) factSet {
	facts := factSet{}
	for _, fact := range s.Facts {
		facts[fact.Literal] = true
	}
	return facts
}

func (f factSet) isTrue(l flat.Lit) bool  { return f[l] }
func (f factSet) isFalse(l flat.Lit) bool { return f[l.Not()] }

// countOpen returns how many of the clause's literals are not false.
func (f factSet) countOpen(clause []flat.Lit) int {
	open := 0
	for _, l := range clause {
		if !f.isFalse(l) {
			open++
		}
	}
	return open
}

// sameSlotList reports whether list has the same slots as sorted, in any order.
func sameSlotList(list, sorted []flat.Slot) bool {
	return slices.Equal(slices.Sorted(slices.Values(list)), sorted)
}

// name describes a slot for an error.
func name(clauses Flat, slot flat.Slot) string {
	if slot == flat.NoSlot {
		return "no slot"
	}
	return fmt.Sprintf("slot %d %v", slot, Literals(clauses.At(slot)))
}
