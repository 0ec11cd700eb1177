package trim

import (
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/index"
)

// DRAT yields the needed lemmas, and deletes each clause after its last use. The
// result holds to the letter, both for the formula and for its core.
//
// Inferred units are left to propagation again, so what they were inferred from
// stays for as long as they are used. Where that might spoil an SR step, the
// unit is written.
func (p *Proof) DRAT() format.Steps {
	return format.Stream(func(sink format.Sink, more func() bool) error {
		w := dratWriter{live: map[format.Slot][]format.Lit{}, sink: sink}
		if err := w.start(p); err != nil {
			return err
		}
		expiry := slices.Clone(p.lastUse)
		for slot, by := range p.lastSupport {
			expiry[slot] = max(expiry[slot], by)
		}
		for step, err := range p.stepsWith(expiry) {
			if err != nil || !more() {
				return err
			}
			for _, slot := range step.Slots {
				w.expire(slot)
			}
			if step.Adds() && !p.leavesOut(step) {
				w.keep(step.Slot, step.Clause)
				w.step.Number++
				w.step.Witness = step.Witness
				w.emit(format.Add, step.Clause)
			}
		}
		return nil
	})
}

type dratWriter struct {
	live map[format.Slot][]format.Lit
	step format.Step
	sink format.Sink

	obstacles []obstacle
	index     *index.Index // of the obstacles
}

// An obstacle is a clause that the formula has outside the core, and that would be a
// candidate, so that it has to be deleted. But DRAT deletes by literals, and against
// the core alone that would hit any equal clause that is live. So the deletion waits
// until there is none.
type obstacle struct {
	clause         []format.Lit
	unneeded, live int // copies of it
}

// start takes in the core, and deletes the obstacles that can go at once.
func (w *dratWriter) start(p *Proof) error {
	isEndangered := func(l format.Lit) bool { return int(l) < len(p.endangered) && p.endangered[l] }
	w.index = index.New(0, func(slot format.Slot) []format.Lit { return w.obstacles[slot].clause })
	for original, err := range p.Formula() {
		switch {
		case err != nil:
			return err
		case original.Needed:
			w.live[format.Slot(original.ID-1)] = slices.Clone(original.Clause)
		case slices.ContainsFunc(original.Clause, isEndangered):
			if w.obstacle(original.Clause) == nil {
				set, hash := w.index.Normalize(original.Clause)
				w.index.Add(format.Slot(len(w.obstacles)), hash)
				w.obstacles = append(w.obstacles, obstacle{clause: slices.Clone(set)})
			}
			w.obstacle(original.Clause).unneeded++
		}
	}
	for _, clause := range w.live {
		if o := w.obstacle(clause); o != nil {
			o.live++
		}
	}
	for i := range w.obstacles {
		w.release(&w.obstacles[i])
	}
	return nil
}

// obstacle returns the one that is equal to the clause, or nil.
func (w *dratWriter) obstacle(clause []format.Lit) *obstacle {
	if len(w.obstacles) == 0 {
		return nil
	}
	if slot := w.index.Find(clause); slot != format.NoSlot {
		return &w.obstacles[slot]
	}
	return nil
}

func (w *dratWriter) keep(slot format.Slot, clause []format.Lit) {
	w.live[slot] = slices.Clone(clause)
	if o := w.obstacle(clause); o != nil {
		o.live++
	}
}

func (w *dratWriter) expire(slot format.Slot) {
	clause, written := w.live[slot]
	if !written {
		return
	}
	delete(w.live, slot)
	w.emit(format.Delete, clause)
	if o := w.obstacle(clause); o != nil {
		o.live--
		w.release(o)
	}
}

// release deletes an obstacle's unneeded copies, unless an equal clause is live.
func (w *dratWriter) release(o *obstacle) {
	for ; o.live == 0 && o.unneeded > 0; o.unneeded-- {
		w.emit(format.Delete, o.clause)
	}
}

func (w *dratWriter) emit(kind format.Kind, clause []format.Lit) {
	w.step.Kind, w.step.Clause = kind, clause
	w.sink(&w.step)
	w.step.Witness = nil
}
