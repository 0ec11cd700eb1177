package fast

import (
	"math"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/ahead"
	"github.com/lratify/lratify/internal/index"
	"github.com/lratify/lratify/internal/table"
)

// A recorder makes the history of a proof. It checks no lemma.
type recorder struct {
	database
	history *history
	index   *index.Index
	ids     []id   // by slot
	guesses []slot // scratch
	ended   bool   // the first conflict has been reached
}

// record reads the proof to its end, even past the first conflict. The later steps
// must be well formed, and recheckForward needs them if it runs.
func record(formula format.Formula, proof format.Steps, options Options) (*history, error) {
	h := &history{formula: formula.Size, shortCount: make([]uint8, 2*formula.Variables+2)}
	r := &recorder{history: h, ids: make([]id, 0, formula.Size)}
	r.start(formula)
	r.index = index.New(formula.Size, r.clause)
	archive := new(archive)
	steps := archive.steps(formula, proof)
	if options.Threads != 1 && options.Absent == nil {
		steps = ahead.Previewed(steps, r.prefetch)
	}
	flaw := format.ErrNoConflict
	for step, err := range steps {
		switch {
		case err != nil:
			return nil, err
		case h.entries.size < h.formula:
			r.addClause(step)
		case step.Kind == format.Delete:
			if s := step.Locate(r.index.Find); s != noSlot {
				r.delete(s, step.Position)
			} else if options.Absent != nil {
				options.Absent(step)
			}
		case !step.Ends():
			r.addLemma(step)
		default:
			h.ending = format.NewFlaw(&format.Step{Number: step.Number, Position: step.Position}, nil)
			flaw = h.ending
		}
	}
	h.archive = *archive
	if !r.ended {
		return nil, h.failure(flaw, noID, false)
	}
	return h, nil
}

// prefetch loads the clauses that have the given hashes, and the way to them in the index.
func (r *recorder) prefetch(hashes []slot) {
	const cached = 1 << 15 // so many clauses fit in the cache
	if len(r.refs) < cached {
		return
	}
	r.guesses = r.guesses[:0]
	for _, hash := range hashes {
		r.guesses = append(r.guesses, r.index.Guess(uint32(hash)))
	}
	for _, s := range r.guesses {
		if s != noSlot {
			r.prefetched ^= r.tiers[core].arena[r.refs[s].offset()] ^ lit(r.ids[s])
		}
	}
}

// enter gives the clause that a step adds a slot and an id.
func (r *recorder) enter(step *format.Step) slot {
	s := r.allocate()
	at, hash := archived(step)
	r.index.Add(s, hash)
	r.setID(s, r.history.enter(entry{at, s}))
	return s
}

func (r *recorder) setID(s slot, clause id) {
	table.Extend(&r.ids, int(s)+1)
	r.ids[s] = clause
}

// addClause adds a clause of the formula.
func (r *recorder) addClause(step *format.Step) {
	h := r.history
	r.store(core, r.enter(step), step.Clause)
	if len(step.Clause) <= 3 {
		for _, l := range step.Clause {
			if h.shortCount[l] < math.MaxUint8 {
				h.shortCount[l]++
			}
		}
	}
	if h.entries.size == h.formula {
		r.initFacts()
		r.inferUnits()
	}
}

func (r *recorder) addLemma(step *format.Step) {
	s := r.enter(step)
	r.history.log(added, r.ids[s], s)
	if len(step.Witness) > 0 {
		r.history.witnessed.add(r.ids[s])
		r.reserve(step.Witness.Variables())
	}
	r.add(s, step.Clause)
	if !r.ended {
		r.inferUnits()
	}
}

func (r *recorder) delete(s slot, at format.Position) {
	h := r.history
	r.index.Remove(s)
	h.deletesUnit = h.deletesUnit || r.isUnit(s)
	if r.implied(s) != noLit {
		h.logDeletion(deletionIgnored, r.ids[s], s, at)
		return
	}
	h.logDeletion(deleted, r.ids[s], s, at)
	r.drop(s)
}

// isUnit reports whether at most one of the clause's literals is not false.
func (r *recorder) isUnit(s slot) bool {
	open := 0
	for _, l := range r.clause(s) {
		if r.values[l]&isFalse == 0 {
			if open++; open > 1 {
				return false
			}
		}
	}
	return true
}

// inferUnits gives a unit clause to each new fact. If there is a conflict, it also
// infers the empty clause, and saves the state from which the workers start.
func (r *recorder) inferUnits() {
	h := r.history
	h.facts = append(h.facts, r.newFacts...)
	h.mostWords = max(h.mostWords, len(r.tiers[core].arena)-r.tiers[core].garbage+(header+1)*len(r.newFacts))
	for _, l := range r.newFacts {
		fact := &r.facts[l>>1]
		if len(r.clause(fact.reason)) > 1 {
			s := r.allocate()
			r.store(core, s, []lit{l})
			r.setID(s, h.infer(s, l, fact.reason))
			fact.reason = s
		}
	}
	if r.conflict == noSlot {
		return
	}
	r.ended = true
	h.variables, h.slots = len(r.facts)-1, len(r.refs)+1
	h.goal = h.infer(slot(len(r.refs)), 0, r.conflict)
	h.end = h.events.size
	h.units = slices.Repeat([]clauseAt{{id: noID}}, len(r.facts))
	for _, l := range h.facts {
		s := r.facts[l>>1].reason
		h.units[l>>1] = clauseAt{id: r.ids[s], slot: s}
	}
	t := &r.tiers[core]
	h.live = append(slices.Repeat([]id{noID}, len(r.refs)), h.goal)
	for at := range t.live(0) {
		h.live[t.slot(at)] = r.ids[t.slot(at)]
	}
}
