package fast

import (
	"context"
	"runtime"
)

// A job asks a worker for the RUP hints of a stretch.
type job struct {
	stretch
	marks []clauseAt // the clauses that are known to be needed; a later job's list extends this one

	// least is how many of the stretch's lemmas the worker is to search for, evenly spread, even if
	// it does not know so many to be needed. Many are needed only by the next few hundred lemmas,
	// whose marks it lacks. But the hints of a few guesses soon lead it to most of the right ones.
	least int

	findings *findings // empty, for the worker to fill
}

// findings are what a worker has found in a stretch, from its latest lemma to its earliest.
type findings struct {
	items    []finding
	records  []byte
	unmarked []slot
	work     int64 // what the job took
}

// add appends a copy of a finding.
func (f *findings) add(item finding) {
	item.record, item.unmarked = keep(&f.records, item.record), keep(&f.unmarked, item.unmarked)
	f.items = append(f.items, item)
}

// keep appends some items to an array, and returns the copy. If the array is full it starts
// another, as the earlier copies stay where they are.
func keep[T byte | slot](array *[]T, items []T) []T {
	const roomy = 1 << 18
	if len(*array)+len(items) > cap(*array) {
		*array = make([]T, 0, max(len(items), min(2*cap(*array), roomy)))
	}
	*array = append(*array, items...)
	return (*array)[len(*array)-len(items):]
}

func (f *findings) reset() {
	f.items, f.records, f.unmarked = f.items[:0], f.records[:0], f.unmarked[:0]
}

// serve does each job, and then hands back its findings.
func (w *worker) serve(ctx context.Context, jobs <-chan job, done chan<- *findings) error {
	received := 0
	for j := range jobs {
		before := w.work()
		w.skipTo(j.latest)
		w.receive(j.marks[received:])
		received = len(j.marks)
		if err := w.do(ctx, j); err != nil {
			return err
		}
		j.findings.work = w.work() - before
		done <- j.findings
		linger(jobs, j.stretch)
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

// do searches for the lemmas that are needed, or that it guesses to be. The lanes settle
// others too, and it passes those on in case the coordinator needs them.
func (w *worker) do(ctx context.Context, j job) error {
	searched := 0
	return w.undo(ctx, j.stretch, true, func(lemma event, was state) (wanted bool, _ error) {
		if wanted = was&isInCore != 0 || searched*j.size() < j.least*int(j.latest-lemma.id()+1); wanted {
			searched++
		}
		if !w.citeKnown(lemma) && !(wanted && w.watches.findRUP()) {
			return wanted, nil
		}
		if j.findings.add(w.finding); wanted {
			for _, s := range w.unmarked {
				// The coordinator will take these hints, so they are needed if the lemma is.
				if w.live.promote(s); was&isMarked != 0 {
					w.live.mark(s)
				}
				w.noteUse(s, w.lemma)
			}
		}
		return wanted, nil
	})
}

// linger waits up to about a millisecond for a channel to have something, without going
// to sleep. Most waits are shorter than the time that a thread takes to wake. It waits less after a
// stretch that is cut short, as the proof is then a small one.
func linger[T job | *findings](c <-chan T, last stretch) {
	const looks = 1 << 14
	for range min(last.size()-1, shortStretch) {
		for range looks {
			if len(c) > 0 {
				return
			}
		}
		runtime.Gosched()
	}
}
