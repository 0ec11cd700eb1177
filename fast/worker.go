package fast

import (
	"context"
	"encoding/binary"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/spool"
)

// reportEvery is how many lemmas a worker passes between reports of its position.
const reportEvery = 64

// A worker is one thread of a backward check. It sweeps the history from the
// conflict to the start, claims the needed lemmas, exchanges marks with the other
// workers, and records hints. Its finder holds the clauses and finds those hints.
type worker struct {
	*shared
	status   *status
	cursors  []markCursor // by worker: how far its marks have been read
	finder   *watchFinder
	records  *spool.Log
	progress func(done, total int64)
	inspect  func(snapshot func() WorkerSnapshot) // nil except in tests

	at     id          // the current lemma
	step   format.Step // scratch for reading it
	record []byte      // its hints so far
}

// start puts the worker at the conflict. It copies the live clauses, so each
// worker calls it on its own thread.
func (w *worker) start() {
	w.finder = newWatchFinder(w.history, w)
	for i := range w.statuses {
		w.cursors = append(w.cursors, markCursor{page: w.statuses[i].marks.first})
	}
}

func (w *worker) run(ctx context.Context) error {
	w.start()
	for i := w.history.end - 1; i >= 0; i-- {
		switch e := w.history.events.at(i); e.action() {
		case deleted:
			w.finder.undoDeletion(e.id())
		case added, inferred:
			if err := w.undoLemma(ctx, e); err != nil {
				return err
			}
			if w.inspect != nil && e.action() == added {
				w.inspect(w.snapshot)
			}
		}
	}
	w.status.position.Store(0)
	return nil
}

// undoLemma removes a lemma. If it is needed and no other worker has claimed
// it, undoLemma also records its hints.
func (w *worker) undoLemma(ctx context.Context, e event) error {
	h := w.history
	w.at = e.id()
	w.receiveMarks()
	needed := w.at == h.goal || w.finder.undoAddition(w.at)
	mine := needed && w.claim(w.at)
	if mine || w.at%reportEvery == 0 {
		w.status.position.Store(uint32(w.at))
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
	if e.action() == inferred {
		w.finder.citeInference(w.at)
	} else if err := w.justify(ctx); err != nil {
		return err
	}
	return w.records.Add(w.record)
}

// justify has the finder search for the hints of a lemma of the proof, and
// returns a *backwardFlaw if there are none.
func (w *worker) justify(ctx context.Context) error {
	w.history.lemma(w.at, &w.step)
	failing, ok, err := w.finder.findHints(ctx, w.at, w.step.Clause)
	if ok || err != nil {
		return err
	}
	// Another worker may yet find a flaw in a later lemma. That one is to be
	// reported, because a single worker would have met it first.
	if err := w.awaitLaterLemmas(ctx); err != nil {
		return err
	}
	return &backwardFlaw{Flaw: format.NewFlaw(&w.step, failing), lemma: w.at, contradictsFact: w.finder.contradictsFact(w.step.Clause)}
}

// A hintSink is what a finder needs from its worker while it justifies a lemma.
type hintSink interface {
	// startRecord begins the lemma's record for a rule, and discards any hints so far.
	startRecord(rule uint64)

	// recordHints adds a list of hints to the record.
	recordHints(hints []slot)

	// mark tells every worker that the lemma needs a clause.
	mark(clause id)

	// receiveMarks has the finder promote the clauses that this lemma and later
	// ones have marked so far.
	receiveMarks()

	// awaitLaterLemmas returns once all later lemmas have made their marks.
	awaitLaterLemmas(ctx context.Context) error
}

func (w *worker) startRecord(rule uint64) {
	w.record = binary.AppendUvarint(binary.AppendUvarint(w.record[:0], uint64(w.at)), rule)
}

func (w *worker) recordHints(hints []slot) { w.record = spool.Pack(w.record, hints) }

func (w *worker) mark(clause id) { w.status.marks.add(mark{by: w.at, clause: clause}) }

func (w *worker) receiveMarks() {
	for i := range w.cursors {
		for m, ok := w.cursors[i].next(w.at); ok; m, ok = w.cursors[i].next(w.at) {
			w.finder.promote(m.clause)
		}
	}
}

func (w *worker) awaitLaterLemmas(ctx context.Context) error { return w.await(ctx, w.at) }
