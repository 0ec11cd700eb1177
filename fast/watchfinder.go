package fast

import (
	"context"
	"math"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/index"
	"github.com/lratify/lratify/internal/spool"
)

// neighbourhood is how many clauses on each side of a lemma count as its neighbours.
const neighbourhood = 16

// A watchFinder finds the hints of one lemma at a time, by core-first propagation over
// watched literals. It gives them to a worker's citer.
type watchFinder struct {
	propagator
	*citer
	ids []id // by slot: the clause that the propagator has there, if any

	index *index.Index // nil until findClause is called

	step format.Step // the latest lemma

	buffer []lit // this and nearby are scratch
	nearby []ref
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
			if f.remove(s); f.index != nil {
				f.index.Remove(s)
			}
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
		if f.store(tier, s, literals); f.index != nil {
			f.index.Add(s, index.Hash(literals))
		}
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
	f.find, f.units = f.findClause, h.units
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

// findHints searches for those of the lemma that the citer has begun, with the errors of search.
//
// Unless the search is speculative, the core must be exactly what the later lemmas need. The trimmed
// proof deletes each clause after its last use, so only the core is live there, and no other is a candidate.
func (f *watchFinder) findHints(ctx context.Context) error {
	f.catchUp()
	f.history.lemma(f.lemma, &f.step)
	if err := f.search(ctx, f.step.Clause, f.step.Witness, !f.speculative); err != nil {
		return err
	}
	hints := f.hints[:0]
	for _, l := range f.fixed {
		hints = append(hints, f.units[l>>1].slot)
	}
	f.hints = append(hints, f.used...)
	f.work += explainWork * int64(len(f.hints))
	if !f.isSR {
		f.setRule(byRUP)
		f.cite(f.hints)
		return nil
	}
	f.setRule(bySR + uint64(f.pivot))
	f.record = spool.PackWitness(f.record, f.witness)
	f.cite(f.hints)
	f.cite(f.own)
	f.finding.cases = f.justification.cases
	return nil
}

// findClause looks a clause up by its literals. Few proofs need that, so the index is made at the first call.
func (f *watchFinder) findClause(clause []lit) slot {
	if f.index == nil {
		f.index = index.New(f.live.size, f.clause)
		for tier := nonCore; tier >= core; tier-- { // of two copies, the one in the core is then found
			for at, literals := range f.tiers[tier].live(0) {
				f.index.Add(f.tiers[tier].slot(at), index.Hash(literals))
			}
		}
	}
	return f.index.Find(clause)
}

// endangersFact reports whether the witness of the latest lemma endangers a fact. With none, any pivot's counts.
func (f *watchFinder) endangersFact() bool {
	if len(f.step.Witness) == 0 {
		return slices.ContainsFunc(f.step.Clause, func(l lit) bool { return f.values[l]&isFixed != 0 })
	}
	return slices.ContainsFunc(slices.Collect(f.step.Witness.Endangered), func(l lit) bool { return f.values[l] == isTrue })
}
