package fast

import (
	"context"
	"math"
	"slices"
)

// neighbourhood is how many clauses on each side of a lemma count as its neighbours.
const neighbourhood = 16

// A watchFinder finds the hints of one lemma at a time, by core-first propagation over
// watched literals. It gives them to a worker's citer.
type watchFinder struct {
	propagator
	*citer
	ids []id // by slot: the clause that the propagator has there, if any

	skipCredit int64 // see findRUP

	// The state of a RAT check.
	hasCase map[slot]bool // by candidate

	buffer, assumed []lit // this and the following are scratch
	candidates      []slot
	nearby          []ref
}

// catchUp makes the clauses, their tiers and the facts those of the live set. The trail may
// have literals only if no clause has come or gone since the last call.
func (f *watchFinder) catchUp() {
	changes := f.live.changes(byWatches)
	f.upkeep += watchChangeWork * int64(len(changes))
	if len(changes) > 4 {
		f.prefetched ^= f.history.prefetch(f.live, changes, f.ids)
	}
	for _, s := range changes {
		clause, tier := f.live.ids[s], f.live.tier(s)
		var literals []lit
		if f.refs[s] != noRef {
			literals = f.clause(s)
			f.remove(s)
			if f.ids[s] != clause && f.history.statesFact(f.ids[s], literals) {
				f.unassign(literals[0])
			}
		}
		if clause == noID || clause == f.history.goal {
			continue
		}
		if literals == nil || f.ids[s] != clause {
			literals, f.ids[s] = f.read(clause), clause
		}
		f.store(tier, s, literals)
	}
	if len(f.trail) == 0 {
		f.collectGarbage()
	}
	f.watchNew()
}

// start sets up the clauses and facts as they are at the conflict.
func (f *watchFinder) start() {
	h := f.history
	f.reserve(h.variables)
	entries := 0
	for _, count := range h.shortCount {
		entries += int(count)
	}
	short := lists[triple]{spans: make([]span, len(f.values)), pool: make([]triple, 0, entries+entries/2), usual: h.shortCount}
	f.tiers[core].short = &shortClauses{lists: short, indices: make([][3]uint32, h.slots)}
	for i := range f.tiers {
		f.tiers[i].arena = make([]lit, 0, h.mostWords+h.mostWords/2+2*minGarbage)
	}
	f.ids, f.refs = make([]id, h.slots), slices.Repeat([]ref{noRef}, h.slots)
	f.neighbours, f.nearby = f.listNeighbours, make([]ref, 0, 2*neighbourhood)
	for _, l := range h.facts {
		f.fix(l)
	}
	f.catchUp()
}

// read returns a clause with, at the front, the two literals that the proof falsifies last, or
// never. With those as watches, the propagator's invariant also holds at every earlier lemma,
// because the recorder propagated all units after each lemma.
func (f *watchFinder) read(clause id) []lit {
	f.buffer, _ = f.history.literals(clause, f.buffer)
	watchLatest(f.buffer, func(l lit) int64 {
		if f.values[l]&isFalse == 0 {
			return math.MaxInt64
		}
		return int64(f.history.units[l>>1].id)
	})
	return f.buffer
}

// listNeighbours returns the non-core clauses that the proof adds just before
// the lemma, or deletes just after it. Most clauses are last used by a lemma that
// close to their addition or deletion, so these are the best ones to try first.
func (f *watchFinder) listNeighbours() []ref {
	f.nearby = f.nearby[:0]
	try := func(m clauseAt) {
		if f.live.holds(m) && f.live.tier(m.slot) == nonCore {
			f.nearby = append(f.nearby, f.refs[m.slot])
		}
	}
	for i := range neighbourhood {
		try(f.live.restored[uint(f.live.restores-1-i)%neighbourhood])
		if earlier := f.lemma - 1 - id(i); earlier < f.lemma {
			try(clauseAt{earlier, f.history.slot(earlier)})
		}
	}
	return f.nearby
}

// prepare catches up, and returns the lemma that the citer has begun.
func (f *watchFinder) prepare() []lit {
	f.catchUp()
	f.assumed, _ = f.history.literals(f.lemma, f.assumed)
	return f.assumed
}

// findHints searches by every rule, with the results of search.
//
// The core must be exactly what the later lemmas need. The trimmed proof deletes each clause after
// its last use, so only the core is live there, and a RAT check need consider no other candidate.
func (f *watchFinder) findHints(ctx context.Context) (failing []lit, ok bool, err error) {
	return f.search(ctx, f, f.prepare(), true)
}

// findRUP searches by RUP alone, for which any core will do. Like search, it cuts corners after
// checks that were in vain. It then leaves long watch lists unvisited, until that has cost as much in turn.
func (f *watchFinder) findRUP() bool {
	defer f.backtrack(0)
	lemma, before := f.prepare(), f.work
	if f.seemsBlocked(f, lemma) {
		return false
	}
	f.skipPostponed = f.skipCredit >= negligibleWork
	switch {
	case f.refute(lemma, noLit):
		f.citeRUP()
		return true
	case len(f.postponed) > 0:
		f.skipCredit -= visitWork + f.work - before
	default:
		f.wasted, f.skipCredit = f.wasted+f.work-before, f.skipCredit+f.work-before
	}
	return false
}

// contradictsFact reports whether a fact falsifies one of the clause's literals.
func (f *watchFinder) contradictsFact(clause []lit) bool {
	return slices.ContainsFunc(clause, func(l lit) bool { return f.values[l]&isFixed != 0 })
}

// citeExplanation cites the given hints, and then the explanation.
func (f *watchFinder) citeExplanation(hints []slot) {
	for _, l := range f.fixed {
		hints = append(hints, f.history.units[l>>1].slot)
	}
	f.hints = append(hints, f.used...)
	f.work += explainWork * int64(len(f.hints))
	f.cite(f.hints)
}

// The remaining methods make a watchFinder a searchClient.

func (f *watchFinder) citeRUP() {
	f.setRule(byRUP)
	f.citeExplanation(f.hints[:0])
}

func (f *watchFinder) startRAT(pivot int) {
	f.hasCase = nil
	f.setRule(byRAT + uint64(pivot))
	f.cite(nil) // the cases have no hints in common
}

func (f *watchFinder) citeCase(candidate slot) {
	if f.hasCase == nil {
		f.hasCase = make(map[slot]bool, len(f.candidates))
	}
	f.hasCase[candidate] = true
	f.citeExplanation(append(f.hints[:0], candidate))
}

// nextCandidates returns the core clauses that still need a case. The core grows
// during the check, as the cases need their own hints.
func (f *watchFinder) nextCandidates(negatedPivot lit) []slot {
	for _, s := range f.unmarked {
		f.live.promote(s)
	}
	f.catchUp()
	f.candidates = f.tiers[core].containing(negatedPivot, f.candidates[:0])
	return slices.DeleteFunc(f.candidates, func(s slot) bool { return f.hasCase[s] })
}
