package fast

import (
	"context"
	"math"
	"slices"
)

// neighbourhood is how many clauses on each side of a lemma count as its neighbours.
const neighbourhood = 16

// A watchFinder finds hints for a worker, by core-first propagation over watched
// literals. It holds the clauses and facts that are live at the worker's position.
//
// Invariant: a clause is in the core only if the current lemma, or a later one,
// has marked it. The trimmed proof deletes each clause after its last use, so
// only the core is live there, and a RAT check need consider no other candidate.
type watchFinder struct {
	propagator
	history *history
	sink    hintSink

	ids   []id // by slot
	lemma id   // the one being justified

	restored [neighbourhood]id // the clauses restored last, in a ring
	restores int               // how many there have been in all

	// The state of a RAT check.
	hasCase map[slot]bool // by candidate
	waited  bool          // all later lemmas have made their marks

	buffer            []lit // this and the following are scratch
	hints, candidates []slot
	nearby            []ref
}

// newWatchFinder sets up the clauses and facts as they were at the conflict.
func newWatchFinder(h *history, sink hintSink) *watchFinder {
	f := &watchFinder{history: h, sink: sink, ids: make([]id, h.slots), nearby: make([]ref, 0, 2*neighbourhood)}
	f.reserve(h.variables)
	f.tiers[core].short = &shortClauses{lists: lists[triple]{spans: make([]span, len(f.values))}, indices: make([][3]uint32, h.slots)}
	f.neighbours, f.refs = f.listNeighbours, slices.Repeat([]ref{noRef}, h.slots)
	for _, l := range h.facts {
		f.fix(l)
	}
	for _, clause := range h.live {
		f.restore(clause)
	}
	f.collect(nonCore) // builds the watch lists
	return f
}

// restore stores a clause as non-core, but does not watch it yet. It moves to the
// front the two literals that the proof falsifies last, or never. With those as
// watches, the propagator's invariant also holds at every earlier lemma, because
// the recorder propagated all units after each lemma.
func (f *watchFinder) restore(clause id) offset {
	h := f.history
	f.buffer, _ = h.literals(clause, f.buffer)
	watchLatest(f.buffer, func(l lit) int64 {
		if f.values[l]&isFalse == 0 {
			return math.MaxInt64
		}
		return int64(h.units[l>>1].id)
	})
	s := h.slot(clause)
	f.ids[s] = clause
	return f.store(nonCore, s, f.buffer)
}

// undoDeletion makes a clause live again.
func (f *watchFinder) undoDeletion(clause id) {
	f.tiers[nonCore].watch(f.restore(clause), f.buffer)
	f.restored[f.restores%neighbourhood] = clause
	f.restores++
}

// undoAddition removes a lemma, and reports whether it was in the core. If the
// lemma is the unit clause of a fact, the fact is unassigned too.
func (f *watchFinder) undoAddition(lemma id) (needed bool) {
	s := f.history.slot(lemma)
	needed = f.refs[s].tier() == core
	if clause := f.clause(s); len(clause) == 1 && f.values[clause[0]] == isTrue && f.history.units[clause[0]>>1].id == lemma {
		f.unassign(clause[0])
	}
	f.remove(s)
	f.collectGarbage()
	return needed
}

// promote moves a marked clause to the core. A mark from a slower worker may name
// a lemma that we have already removed, and is then ignored.
func (f *watchFinder) promote(clause id) {
	if s := f.history.slot(clause); f.isNonCore(s, clause) {
		literals := f.clause(s)
		f.remove(s)
		f.insert(core, s, literals)
	}
}

// isNonCore reports whether the slot holds the given clause, outside the core.
func (f *watchFinder) isNonCore(s slot, clause id) bool {
	return f.ids[s] == clause && f.refs[s] != noRef && f.refs[s].tier() == nonCore
}

// listNeighbours returns the non-core clauses that the proof adds just before
// the lemma, or deletes just after it. Most clauses are last used by a lemma that
// close to their addition or deletion, so these are the best ones to try first.
func (f *watchFinder) listNeighbours() []ref {
	f.nearby = f.nearby[:0]
	for i := range neighbourhood {
		for _, clause := range [2]id{f.restored[uint(f.restores-1-i)%neighbourhood], f.lemma - 1 - id(i)} {
			if clause < f.lemma {
				if s := f.history.slot(clause); f.isNonCore(s, clause) {
					f.nearby = append(f.nearby, f.refs[s])
				}
			}
		}
	}
	return f.nearby
}

// findHints gives the sink the hints of a lemma of the proof, which has just been
// removed. The results are those of search.
func (f *watchFinder) findHints(ctx context.Context, lemma id, clause []lit) (failing []lit, ok bool, err error) {
	f.lemma = lemma
	return f.search(ctx, f, clause, true)
}

// contradictsFact reports whether a fact falsifies one of the clause's literals.
func (f *watchFinder) contradictsFact(clause []lit) bool {
	return slices.ContainsFunc(clause, func(l lit) bool { return f.values[l]&isFixed != 0 })
}

// citeInference gives the sink the hints of a clause that the recorder inferred.
// No search is needed: they are its reason, and the facts that falsify the
// reason's other literals.
func (f *watchFinder) citeInference(lemma id) {
	var reason slot
	f.buffer, reason = f.history.inference(lemma, f.buffer)
	f.explanation.reset()
	for _, l := range f.use(f.refs[reason]) {
		if !slices.Contains(f.buffer, l) {
			f.fixed = append(f.fixed, l)
		}
	}
	f.sink.startRecord(byInference)
	f.cite(f.hints[:0])
}

// cite appends the explanation to the given hints, marks those that are not yet
// in the core, and records them all.
func (f *watchFinder) cite(hints []slot) {
	for _, l := range f.fixed {
		hints = append(hints, f.history.units[l>>1].slot)
	}
	for _, s := range hints {
		if f.refs[s].tier() == nonCore {
			f.usedNonCore = append(f.usedNonCore, s)
		}
	}
	for _, s := range f.usedNonCore {
		f.sink.mark(f.ids[s])
	}
	f.hints = append(hints, f.used...)
	f.sink.recordHints(f.hints)
}

// The remaining methods make a watchFinder a searchClient.

func (f *watchFinder) citeRUP() {
	f.sink.startRecord(byRUP)
	f.cite(f.hints[:0])
}

func (f *watchFinder) startRAT(pivot int) {
	f.hasCase, f.waited = nil, false
	f.sink.startRecord(byRAT + uint64(pivot))
	f.sink.recordHints(nil) // the cases have no hints in common
}

func (f *watchFinder) citeCase(candidate slot) {
	if f.hasCase == nil {
		f.hasCase = make(map[slot]bool, len(f.candidates))
	}
	f.hasCase[candidate] = true
	f.cite(append(f.hints[:0], candidate))
}

// nextCandidates returns the core clauses that still need a case. The core grows
// during the check: the cases mark their own hints, and other workers may still
// be marking for later lemmas. So before it returns none, it waits for those.
func (f *watchFinder) nextCandidates(ctx context.Context, negatedPivot lit) ([]slot, error) {
	for ; ; f.waited = true {
		f.sink.receiveMarks()
		f.candidates = f.tiers[core].containing(negatedPivot, f.candidates[:0])
		if len(f.candidates) > len(f.hasCase) {
			return slices.DeleteFunc(f.candidates, func(s slot) bool { return f.hasCase[s] }), nil
		}
		if f.waited {
			return nil, nil
		}
		if err := f.sink.awaitLaterLemmas(ctx); err != nil {
			return nil, err
		}
	}
}
