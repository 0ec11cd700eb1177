package fast

import (
	"context"
)

// A worker is one thread of a backward check. It undoes the history from the conflict
// back, and searches the stretches that the coordinator gives it.
type worker struct {
	citer
	watches watchFinder
	lanes   laneFinder
	chooser *chooser

	events int // how many have yet to be undone
	undone id  // the earliest lemma that has been

	inspect  func(snapshot func() WorkerSnapshot) // this and markedBy are nil except in tests
	markedBy map[id]id
}

// newWorker returns a worker that is at the conflict.
func newWorker(h *history, options Options, chooser *chooser) *worker {
	live := newLiveSet(h)
	w := &worker{citer: citer{history: h, live: live}, chooser: chooser, events: h.end, undone: h.goal + 1}
	chooser.finder, w.watches.onlyRUP = h.usable(options.Finder), h.checksAll
	w.watches.citer, w.watches.rupFirst, w.lanes = &w.citer, options.RUPFirst, laneFinder{history: h, live: live}
	if w.inspect = options.Inspect; w.inspect != nil {
		w.markedBy = map[id]id{}
	}
	// All workers do this at once, and not each when it first has a lemma to search for.
	w.watches.start()
	return w
}

// A visitor is called for a lemma that has just been undone, with the state that it had.
// It reports whether the lemma's hints were worth a search.
type visitor func(lemma event, was state) (wanted bool, err error)

// undo goes back through the next stretch. With fresh, no other worker has searched it.
// Once the chooser says so, undo has the lanes search what is left of the stretch.
func (w *worker) undo(ctx context.Context, s stretch, fresh bool, visit visitor) error {
	t := tally{size: s.size(), fresh: fresh}
	for e := range w.history.backFrom(w.events, s.earliest) {
		if e.adds() && !t.byLanes {
			if budget := w.chooser.laneBudget(t, w.live.size); budget > 0 {
				before := w.lanes.work
				w.lanes.solve(stretch{s.earliest, e.id()}, w.events, budget)
				t.byLanes, t.laneWork = true, w.lanes.work-before
			}
		}
		if !w.pass(e) {
			continue
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		work, cited := w.watches.work, w.cited
		wanted, err := visit(e, w.live.remove(e))
		if err != nil {
			return err
		}
		if t.passed++; wanted {
			t.add(w.watches.work-work, w.cited-cited)
		}
		if w.inspect != nil && e.action() == added {
			w.inspect(func() WorkerSnapshot { return w.snapshot(e.id()) })
		}
	}
	w.undone = s.earliest
	w.chooser.learn(t)
	return nil
}

// skipTo goes back, with no search, until the given lemma is the next.
func (w *worker) skipTo(lemma id) {
	if w.undone == lemma+1 {
		return
	}
	for e := range w.history.backFrom(w.events, lemma+1) {
		if w.pass(e) {
			w.live.remove(e)
		}
	}
	w.undone = lemma + 1
}

// pass takes the next event, and undoes a deletion. It returns true for an addition, which the caller must undo.
func (w *worker) pass(e event) (adds bool) {
	if w.events--; e.action() == deleted {
		w.live.restore(e)
	}
	return e.adds()
}

// citeKnown begins the finding for a lemma. It completes that, and returns true, if the hints take no
// further search: the recorder has inferred the lemma, or the lanes have settled it.
func (w *worker) citeKnown(lemma event) bool {
	if w.begin(lemma.id()); lemma.action() == inferred {
		w.citeInference()
		return true
	}
	hints, ok := w.lanes.hints(lemma.id())
	if ok {
		w.setRule(byRUP)
		w.cite(hints)
	}
	return ok
}

// noteUse tells a test that a clause is in the core for the given lemma, or for a later one.
func (w *worker) noteUse(s slot, by id) {
	if w.markedBy != nil {
		w.markedBy[w.live.ids[s]] = max(w.markedBy[w.live.ids[s]], by)
	}
}

// work returns how much the worker has done so far.
func (w *worker) work() int64 {
	return w.watches.work + w.watches.upkeep + w.lanes.work + w.lanes.upkeep + citeWork*w.cited + eventWork*int64(w.history.end-w.events)
}
