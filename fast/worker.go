package fast

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/spool"
)

// reportEvery is how many lemmas a worker passes between reports of its position.
const reportEvery = 64

// neighbours is how many clauses on each side of a lemma are tried first.
const neighbours = 16

// A worker undoes a history, and justifies needed lemmas on the way.
//
// Invariant: a clause is in the core only if the lemma at hand, or a later one,
// needs it. The trimmed proof drops each clause after its last use, so the core
// is all that is live there, and all that a RAT check has to consider.
type worker struct {
	propagator
	*crew
	post     *post
	cursors  []markCursor // by worker
	records  *spool.Log
	progress func(done, total int64)

	ids    []id // by slot
	at     id   // the lemma at hand
	step   format.Step
	hints  []slot
	record []byte

	restored [neighbours]id // the latest clauses to come back, in a ring
	restores int
	guesses  []ref

	candidates []slot
	cases      map[slot]bool // the candidates that have one
}

func (w *worker) run(ctx context.Context) error {
	w.start()
	h := w.history
	for i := h.end - 1; i >= 0; i-- {
		e := h.events.at(i)
		switch e.action() {
		case deleted:
			w.watch(w.restore(e.id()))
			w.restored[w.restores%neighbours] = e.id()
			w.restores++
		case added, inferred:
			if err := w.undo(ctx, e); err != nil {
				return err
			}
		}
	}
	w.post.position.Store(0)
	return nil
}

// start sets up the clauses and facts of the moment of the conflict.
func (w *worker) start() {
	h := w.history
	w.reserve(h.variables)
	w.tiers[core].short = &shortClauses{lists: lists[triple]{spans: make([]span, len(w.states))}, indices: make([][3]uint32, h.slots)}
	w.likely, w.guesses = w.neighbours, make([]ref, 0, 2*neighbours)
	w.ids = make([]id, h.slots)
	w.places = slices.Repeat([]ref{noRef}, h.slots)
	for _, l := range h.facts {
		w.fix(l)
	}
	for _, clause := range h.live {
		w.restore(clause)
	}
	w.collect(rest)
	for i := range w.posts {
		w.cursors = append(w.cursors, markCursor{page: w.posts[i].marks.first})
	}
}

// restore brings a clause back, ready to be watched. It picks the literals that
// are false latest, or never. Then the propagator's invariant holds at every
// earlier moment too, as the recorder left no unit unpropagated.
func (w *worker) restore(clause id) offset {
	h := w.history
	w.step.Clause, _ = h.literals(clause, w.step.Clause)
	watchLatest(w.step.Clause, func(l lit) int64 {
		if w.states[l]&isFalse == 0 {
			return math.MaxInt64
		}
		return int64(h.units[l>>1].id)
	})
	s := h.slot(clause)
	w.ids[s] = clause
	return w.store(rest, s, w.step.Clause)
}

func (w *worker) watch(at offset) { w.tiers[rest].watch(at, w.tiers[rest].literals(at)) }

// neighbours returns the clauses of the rest that the proof adds just before the
// lemma at hand, or deletes just after it. Most clauses have their last use there.
func (w *worker) neighbours() []ref {
	w.guesses = w.guesses[:0]
	for i := range neighbours {
		for _, clause := range [2]id{w.restored[uint(w.restores-1-i)%neighbours], w.at - 1 - id(i)} {
			if clause < w.at {
				if s := w.history.slot(clause); w.inRest(s, clause) {
					w.guesses = append(w.guesses, w.places[s])
				}
			}
		}
	}
	return w.guesses
}

func (w *worker) inRest(s slot, clause id) bool {
	return w.ids[s] == clause && w.places[s] != noRef && w.places[s].tier() == rest
}

// undo removes a lemma and, if it is needed and unclaimed, justifies it.
func (w *worker) undo(ctx context.Context, e event) error {
	h := w.history
	w.at = e.id()
	w.promoteMarked()
	needed := w.at == h.goal || w.withdraw(h.slot(w.at))
	mine := needed && w.claim(w.at)
	if mine || w.at%reportEvery == 0 {
		w.post.position.Store(uint32(w.at))
	}
	if w.at%reportEvery == 0 {
		w.progress(int64(h.goal-w.at), int64(h.goal)-int64(h.formula))
		if err := w.await(ctx, w.at+maxLead); err != nil {
			return err
		}
	}
	if !mine {
		return nil
	}
	if err := context.Cause(ctx); err != nil {
		return err
	}
	w.record = binary.AppendUvarint(w.record[:0], uint64(w.at))
	if e.action() == inferred {
		w.citeInference()
	} else if err := w.justify(ctx); err != nil {
		return err
	}
	return w.records.Add(w.record)
}

// withdraw removes a clause, with the fact that it states, and reports whether
// it was in the core.
func (w *worker) withdraw(s slot) bool {
	needed := w.places[s].tier() == core
	if clause := w.clause(s); len(clause) == 1 && w.states[clause[0]] == isTrue && w.history.units[clause[0]>>1].id == w.at {
		w.unassign(clause[0])
	}
	w.remove(s)
	w.tidy()
	return needed
}

// promoteMarked moves to the core what this and later lemmas have marked.
func (w *worker) promoteMarked() {
	for i := range w.cursors {
		for {
			m, ok := w.cursors[i].next(w.at)
			if !ok {
				break
			}
			// A mark from a worker that is behind may be for a clause that is gone here.
			if s := w.history.slot(m.clause); w.inRest(s, m.clause) {
				clause := w.clause(s)
				w.remove(s)
				w.insert(core, s, clause)
			}
		}
	}
}

// citeInference records the hints of an inferred clause, which need no search.
func (w *worker) citeInference() {
	var reason slot
	w.step.Clause, reason = w.history.inference(w.at, w.step.Clause)
	w.fixed, w.used, w.outer = w.fixed[:0], w.used[:0], w.outer[:0]
	for _, l := range w.use(w.places[reason]) {
		if !slices.Contains(w.step.Clause, l) {
			w.fixed = append(w.fixed, l)
		}
	}
	w.record = binary.AppendUvarint(w.record, byInference)
	w.cite(w.hints[:0])
}

// justify records the hints of a lemma of the proof, or returns its flaw.
func (w *worker) justify(ctx context.Context) error {
	w.history.lemma(w.at, &w.step)
	defer w.backtrack(0)
	start := len(w.record)
	w.shy = w.metRAT
	refuted := w.refute(w.step.Clause, noLit)
	if !refuted && len(w.postponed) > 0 {
		w.startRAT(start, 0)
		if candidate, err := w.refuteCandidates(ctx, w.step.Clause[0].Not()); candidate == noSlot {
			return err
		}
		w.backtrack(0)
		w.shy = false
		refuted = w.refute(w.step.Clause, noLit)
	}
	if refuted {
		w.record = binary.AppendUvarint(w.record[:start], byRUP)
		w.cite(w.hints[:0])
		return nil
	}
	w.shy, w.metRAT = false, true
	var flaw *format.Flaw
	for i, pivot := range w.step.Clause {
		w.startRAT(start, i)
		candidate, err := w.refuteCandidates(ctx, pivot.Not())
		if candidate == noSlot {
			return err
		}
		if i == 0 {
			flaw = format.NewFlaw(&w.step, w.clause(candidate))
		}
	}
	// Of two flaws the later is reported, as it would be by one worker.
	if err := w.await(ctx, w.at); err != nil {
		return err
	}
	contradictsFact := slices.ContainsFunc(w.step.Clause, func(l lit) bool { return w.states[l]&isFixed != 0 })
	return &backwardFlaw{Flaw: flaw, lemma: w.at, contradictsFact: contradictsFact}
}

// startRAT begins the record anew, for the pivot at an index. The cases share no hints.
func (w *worker) startRAT(start, pivot int) {
	w.record = spool.Pack(binary.AppendUvarint(w.record[:start], byRAT+uint64(pivot)), w.hints[:0])
}

// refuteCandidates records a case for each core clause that holds clash, or
// returns the first that has none. The cases' own hints add to the core, and so
// do workers that are still at later lemmas, so it goes on until both are done.
func (w *worker) refuteCandidates(ctx context.Context, clash lit) (slot, error) {
	shared := len(w.trail)
	w.cases = nil
	for waited := false; ; {
		w.promoteMarked()
		w.candidates = w.tiers[core].holding(clash, w.candidates[:0])
		if len(w.candidates) == len(w.cases) {
			if waited {
				return noSlot, nil
			}
			if err := w.await(ctx, w.at); err != nil {
				return noSlot, err
			}
			waited = true
		}
		if w.cases == nil && len(w.candidates) > 0 {
			w.cases = make(map[slot]bool, len(w.candidates))
		}
		for _, candidate := range w.candidates {
			if w.cases[candidate] {
				continue
			}
			if err := context.Cause(ctx); err != nil {
				return noSlot, err
			}
			refuted := w.refute(w.clause(candidate), clash)
			w.backtrack(shared)
			if !refuted {
				return candidate, nil
			}
			w.cases[candidate] = true
			w.cite(append(w.hints[:0], candidate))
		}
	}
}

// cite adds the explanation to the given hints, marks them, and records them.
func (w *worker) cite(hints []slot) {
	for _, l := range w.fixed {
		hints = append(hints, w.history.units[l>>1].slot)
	}
	for _, s := range hints {
		if w.places[s].tier() == rest {
			w.outer = append(w.outer, s)
		}
	}
	for _, s := range w.outer {
		w.post.marks.add(mark{by: w.at, clause: w.ids[s]})
	}
	w.hints = append(hints, w.used...)
	w.record = spool.Pack(w.record, w.hints)
}
