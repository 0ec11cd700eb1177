package trim

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/lratify/lratify/format"
)

// DRAT yields the needed lemmas, and deletes each clause after its last use. The
// result holds to the letter, both for the formula and for its core.
//
// Inferred units are left to propagation again, so what they were inferred from
// stays for as long as they are used. Where that might spoil a RAT step, the
// unit is written.
func (p *Proof) DRAT() format.Steps {
	return func(yield func(*format.Step, error) bool) {
		w := dratWriter{live: map[ID][]format.Lit{}, twins: map[string]*twin{}, yield: yield}
		if err := w.run(p); err != nil {
			yield(nil, err)
		}
	}
}

type dratWriter struct {
	live    map[ID][]format.Lit
	twins   map[string]*twin // by key
	step    format.Step
	yield   func(*format.Step, error) bool
	stopped bool
}

// A twin is a clause that the formula has outside the core, and that would be a
// RAT candidate, so that it has to go. If an equal clause is live, deleting it
// from the core would hit that one, so it waits until there is none.
type twin struct{ unneeded, live int }

// key is the same for clauses that have the same set of literals.
func key(clause []format.Lit) string {
	var text []byte
	for _, l := range slices.Compact(slices.Sorted(slices.Values(clause))) {
		text = binary.AppendUvarint(text, uint64(l))
	}
	return string(text)
}

func (w *dratWriter) run(p *Proof) error {
	if err := w.start(p); err != nil {
		return err
	}
	expiry := slices.Clone(p.lastUse)
	for id, by := range p.lastSupport {
		expiry[id] = max(expiry[id], by)
	}
	for lemma, err := range p.lemmasWith(expiry) {
		if err != nil || w.stopped {
			return err
		}
		if !p.leavesOut(lemma) {
			w.keep(lemma.ID, lemma.Clause)
			w.step.Number++
			w.emit(false, lemma.Clause)
		}
		if len(lemma.Clause) == 0 {
			break
		}
		for _, id := range lemma.Expired {
			w.expire(id)
		}
	}
	return nil
}

// start takes in the core, and deletes what else would get in the way of RAT.
func (w *dratWriter) start(p *Proof) error {
	clashes := map[format.Lit]bool{}
	for _, l := range p.clashes {
		clashes[l] = true
	}
	var obstacles [][]format.Lit
	for original, err := range needing(p, false) {
		if err != nil {
			return err
		}
		if len(clashes) > 0 && slices.ContainsFunc(original.Clause, func(l format.Lit) bool { return clashes[l] }) {
			k := key(original.Clause)
			if w.twins[k] == nil {
				w.twins[k], obstacles = new(twin), append(obstacles, slices.Clone(original.Clause))
			}
			w.twins[k].unneeded++
		}
	}
	for original, err := range needing(p, true) {
		if err != nil {
			return err
		}
		w.keep(original.ID, original.Clause)
	}
	for _, clause := range obstacles {
		w.release(clause)
	}
	return nil
}

// needing yields the formula's clauses that are needed, or those that are not.
func needing(p *Proof, needed bool) iter.Seq2[*Original, error] {
	return func(yield func(*Original, error) bool) {
		for original, err := range p.Formula() {
			if (err != nil || original.Needed == needed) && !yield(original, err) {
				return
			}
		}
	}
}

func (w *dratWriter) twin(clause []format.Lit) *twin {
	if len(w.twins) == 0 {
		return nil
	}
	return w.twins[key(clause)]
}

func (w *dratWriter) keep(id ID, clause []format.Lit) {
	w.live[id] = slices.Clone(clause)
	if t := w.twin(clause); t != nil {
		t.live++
	}
}

func (w *dratWriter) expire(id ID) {
	clause, written := w.live[id]
	if !written {
		return
	}
	delete(w.live, id)
	w.emit(true, clause)
	if t := w.twin(clause); t != nil {
		t.live--
		w.release(clause)
	}
}

// release deletes a twin's unneeded copies, unless an equal clause is live.
func (w *dratWriter) release(clause []format.Lit) {
	if t := w.twin(clause); t.live == 0 {
		for range t.unneeded {
			w.emit(true, clause)
		}
		delete(w.twins, key(clause))
	}
}

func (w *dratWriter) emit(deletion bool, clause []format.Lit) {
	w.step.Delete, w.step.Clause = deletion, clause
	w.stopped = w.stopped || !w.yield(&w.step, nil)
}
