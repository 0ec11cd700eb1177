package fast

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A recorder makes the history of a proof. It checks no lemma.
type recorder struct {
	database
	history *history
	ids     []id // by slot
	ended   bool // the first conflict has been reached
	absent  func(*format.Step)
}

// record reads the proof to its end, even past the first conflict. The later steps
// must be well formed, and recheckForward needs them if it runs.
func record(formula format.Formula, steps format.Steps, absent func(*format.Step)) (*history, error) {
	r := &recorder{history: &history{formula: formula.Size}, ids: make([]id, 0, formula.Size), absent: absent}
	h := r.history
	r.load(formula, func(s slot, clause []lit) { r.setID(s, h.store(s, clause)) })
	r.inferUnits()
	for step, err := range steps {
		switch {
		case err != nil:
			return nil, err
		case step.Kind == format.Delete:
			r.delete(step)
		case !step.Ends():
			r.addLemma(step)
		case !r.ended:
			return nil, h.failure(format.NewFlaw(step, nil), noID, false)
		default:
			h.ending = format.NewFlaw(step, nil)
		}
	}
	if !r.ended {
		return nil, h.failure(format.ErrNoConflict, noID, false)
	}
	return h, nil
}

func (r *recorder) setID(s slot, clause id) {
	table.Extend(&r.ids, int(s)+1)
	r.ids[s] = clause
}

func (r *recorder) addLemma(step *format.Step) {
	clause, hash := r.normalize(step.Clause)
	s := r.allocate()
	r.setID(s, r.history.storeLemma(s, clause, step))
	r.add(s, clause, hash)
	if !r.ended {
		r.inferUnits()
	}
}

func (r *recorder) delete(step *format.Step) {
	s := r.Find(step.Clause)
	if s == noSlot {
		if r.absent != nil {
			r.absent(step)
		}
		return
	}
	r.index.Remove(s)
	h := r.history
	h.deletesUnit = h.deletesUnit || r.isUnit(s)
	if r.implied(s) != noLit {
		h.logDeletion(deletionIgnored, r.ids[s], step.Position)
		return
	}
	h.logDeletion(deleted, r.ids[s], step.Position)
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
	for _, l := range r.newFacts {
		fact := &r.facts[l>>1]
		if len(r.clause(fact.reason)) > 1 {
			s := r.allocate()
			r.insert(core, s, []lit{l})
			r.setID(s, h.storeInferred(s, []lit{l}, fact.reason))
			fact.reason = s
		}
	}
	if r.conflict == noSlot {
		return
	}
	r.ended = true
	h.variables, h.slots = len(r.facts)-1, len(r.refs)+1
	h.goal = h.storeInferred(slot(len(r.refs)), nil, r.conflict)
	h.end = h.events.size
	h.units = make([]unit, len(r.facts))
	for _, l := range h.facts {
		s := r.facts[l>>1].reason
		h.units[l>>1] = unit{id: r.ids[s], slot: s}
	}
	t := &r.tiers[core]
	for at := range t.live(0) {
		h.live = append(h.live, r.ids[t.slot(at)])
	}
}
