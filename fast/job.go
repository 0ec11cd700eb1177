package fast

import (
	"context"
)

// A job asks a worker for the hints of a stretch.
type job struct {
	stretch
	marks []clauseAt // the clauses that are known to be needed; a later job's list extends this one

	// quota is how many of the stretch's lemmas the worker is to search for, evenly spread, even if
	// it does not know so many to be needed. Many are needed only by the next few hundred lemmas,
	// whose marks it lacks. But the hints of a few guesses soon lead it to most of the right ones.
	quota int

	findings *findings // empty, for the worker to fill
}

// serve does each job, and then hands back its findings.
func (w *worker) serve(ctx context.Context, m *mailbox) error {
	w.watches.speculative = true
	received := 0
	for j := range m.jobs {
		before := w.work()
		w.skipTo(j.latest)
		w.receive(j.marks[received:])
		received = len(j.marks)
		if err := w.do(ctx, j); err != nil {
			return err
		}
		j.findings.work = w.work() - before
		if err := m.handIn(ctx, j.findings); err != nil {
			return err
		}
		poll(m.jobs, j.stretch)
	}
	return nil
}

// receive marks the clauses that later lemmas need, but for those that have been undone.
func (w *worker) receive(marks []clauseAt) {
	for _, m := range marks {
		if w.live.holds(m) {
			w.live.mark(m.slot)
			w.noteUse(m.slot, w.undone)
		}
	}
}

// do searches for the lemmas that are needed, or that it guesses to be, as it does of any with a witness.
// The lanes settle others too, and it passes those on in case the coordinator needs them.
func (w *worker) do(ctx context.Context, j job) error {
	searched := 0
	return w.undo(ctx, j.stretch, true, func(lemma event, was state) (wanted bool, _ error) {
		wanted = was&isInCore != 0 || w.history.witnessed.has(lemma.id()) || searched*j.size() < j.quota*int(j.latest-lemma.id()+1)
		found := w.citeKnown(lemma) || wanted && w.watches.findHints(ctx) == nil
		if found {
			j.findings.add(w.finding)
		}
		if wanted {
			searched++
		}
		if found && wanted {
			w.promoteHints(was&isMarked != 0 && len(w.cases) == 0)
		}
		return wanted, nil
	})
}

// promoteHints moves the hints of the latest finding to the core. They are known to be needed if
// the coordinator will take this finding: its lemma is needed, and it has no case that might fail.
func (w *worker) promoteHints(needed bool) {
	for _, s := range w.unmarked {
		w.live.promote(s)
		if needed {
			w.live.mark(s)
		}
		w.noteUse(s, w.lemma)
	}
	for _, hints := range w.cases.all {
		if w.live.tier(hints[0]) == core && hints[len(hints)-1] != noSlot {
			for _, s := range hints[1:] {
				w.live.promote(s)
				w.noteUse(s, w.lemma)
			}
		}
	}
}
