package fast

// This file has the windows of the incremental engine. Each is a history whose formula is the clauses that
// are active at its start. The engine's steps wait until the window's lemmas have their hints.

import (
	"context"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/spool"
	"github.com/lratify/lratify/internal/table"
)

const (
	// A window has this many steps, or twice as many as there are slots if that is more.
	leastWindow = 1 << 15

	// Windows are used while a lemma takes this much work on average. Below that, recording costs as much as it saves.
	hardLemma = 2500

	// Every worker has to copy the clauses for each window, which takes about this much work for a slot.
	copyWork = 300
)

// windowing is the part of the incremental engine that deals with windows.
type windowing struct {
	threads int
	finder  Finder

	window   *history     // nil while lemmas are checked one by one
	waiting  format.Store // the window's steps
	awaited  []id         // by step: the lemma whose hints it lacks, or noID
	ids      []id         // by slot
	allFacts []lit
	choosers []*chooser // by worker: what it has learnt in earlier windows

	// surplus is how much more work the latest lemmas have taken than hardLemma allows for.
	surplus int64
}

// noteSearch is told the work that a lemma has taken.
func (w *windowing) noteSearch(work int64) { w.surplus = max(0, w.surplus+work-hardLemma) }

// advanceWindow closes a window that is full, and opens one if that is worth its cost.
func (e *incremental) advanceWindow(ctx context.Context) error {
	if e.window != nil && len(e.waiting.Steps) >= max(leastWindow, 2*len(e.refs)) {
		if err := e.closeWindow(ctx); err != nil {
			return err
		}
	}
	if e.window == nil && !e.refuted && e.surplus > negligibleWork+copyWork*int64(len(e.refs)+len(e.facts)) {
		e.openWindow()
	}
	return nil
}

func (e *incremental) openWindow() {
	h, t := &history{checksAll: true}, &e.tiers[core]
	e.window, e.ids = h, slices.Grow(e.ids[:0], len(e.refs))[:len(e.refs)]
	for at, clause := range t.live(0) {
		e.ids[t.slot(at)] = h.enter(entry{h.archive.add(clause, nil), t.slot(at)})
	}
	h.formula, h.mostWords = h.entries.size, len(t.arena)-t.garbage
}

// emit passes on a step that is complete.
func (e *incremental) emit(step *format.Step) {
	if e.window == nil {
		e.sink(step)
		return
	}
	e.waiting.Add(step)
	e.awaited = append(e.awaited, noID)
}

// postpone keeps a step that lacks the hints for the clause that is logged next.
func (e *incremental) postpone(step *format.Step) {
	e.waiting.Add(step)
	e.awaited = append(e.awaited, id(e.window.entries.size))
}

// logAddition tells the window, if there is one, of a clause that a step adds.
func (e *incremental) logAddition(s slot, clause []lit, step *format.Step, needsHints bool) {
	h := e.window
	if h == nil {
		return
	}
	for len(e.ids) <= int(s) {
		e.ids = append(table.Grow(e.ids, 1), noID)
	}
	e.ids[s] = h.enter(entry{h.archive.add(clause, nil, step.Number<<1, step.Position.Line, step.Position.Byte), s})
	if h.log(added, e.ids[s], s); !needsHints {
		h.given.add(e.ids[s])
	}
	h.mostWords = max(h.mostWords, len(e.tiers[core].arena)-e.tiers[core].garbage+header+len(clause))
}

func (e *incremental) logRemoval(s slot, at format.Position) {
	if e.window != nil {
		e.window.logDeletion(deleted, e.ids[s], s, at)
	}
}

// closeWindow finds the hints for the window, if there is one, and passes on its steps up to the first lemma that fails.
func (e *incremental) closeWindow(ctx context.Context) error {
	h := e.window
	if h == nil {
		return nil
	}
	defer func() { e.waiting.Reset(); e.awaited = e.awaited[:0] }()
	e.window, h.facts = nil, e.allFacts
	h.conclude(&e.database, e.ids)
	h.given.add(h.goal)
	store := spool.NewStore(DefaultHintBudget)
	defer store.Close() // nothing in its file is wanted by then
	for len(e.choosers) < e.threads {
		e.choosers = append(e.choosers, new(chooser))
	}
	lemmas := int(h.goal) - h.formula
	c, err := sweep(ctx, h, max(1, min(e.threads, lemmas/lemmasPerWindowThread)), store.NewLog(), Options{Finder: e.finder, choosers: e.choosers})
	if err != nil {
		return err
	}
	// A window that was cut short has cost its copies for little, and the next must be earned anew.
	if len(e.waiting.Steps) < leastWindow || c.planner.work < hardLemma*int64(lemmas)/2 {
		e.surplus = 0
	}
	var hints spool.Hints
	records := c.records.Backward()
	for i, lemma := range e.awaited {
		step := &e.waiting.Steps[i]
		if lemma != noID {
			record, err := records.Next()
			if err != nil {
				return err
			}
			var found uint64
			if record != nil {
				found, record = spool.Number(record)
			}
			if record == nil || id(found) != lemma {
				return h.failure(format.NotRUP(step), lemma, false)
			}
			_, record = spool.Number(record) // the rule, which is RUP
			hints.Unpack(step, record)
		}
		e.sink(step)
	}
	return nil
}

// lemmasPerWindowThread is how many lemmas a window must have for each thread.
const lemmasPerWindowThread = 1 << 9
