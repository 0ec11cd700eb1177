package fast

import (
	"cmp"
	"context"
	"errors"
	"runtime"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/lifetime"
	"github.com/lratify/lratify/internal/spool"
)

// DefaultHintBudget is how many bytes of hints stay in memory, unless the proof
// itself takes more. The rest go to a temporary file.
const DefaultHintBudget = 16 << 20

// lemmasPerThread is how many lemmas a proof must have for each further thread.
// Every thread needs its own copy of the live clauses.
const lemmasPerThread = 1 << 14

// Options tune [Backward].
type Options struct {
	Threads    int   // 0 for all cores, or as many as the proof can keep busy
	HintBudget int64 // in bytes; 0 for the default
	Finder     Finder

	// RUPFirst has every lemma that is RUP justified as such. Otherwise, once one has
	// needed RAT, a lemma may be justified by RAT where that is less work.
	RUPFirst bool

	// Progress, if set, is told now and then how many of the lemmas the check
	// has gone back through.
	Progress func(done, total int64)

	// Absent, if set, is called for each deletion of a clause that is not live, before the
	// next step is asked for. Otherwise another goroutine may ask for the steps ahead of time.
	Absent func(*format.Step)

	// Inspect is for tests. If set, each worker calls it after each lemma of the
	// proof in a stretch that it takes, so calls may be concurrent. During the
	// call, snapshot returns a copy of that worker's state.
	Inspect func(snapshot func() WorkerSnapshot)

	choosers []*chooser // by worker, if they are to go on from an earlier history
}

// A Refutation is a proof whose needed lemmas have been justified.
type Refutation struct {
	// Steps yields them for the kernel, once. The last is the empty clause.
	// Before that it may yield the errors of Backward.
	Steps format.Steps

	// Core is how many of the formula's clauses the steps use. It is 0 if
	// AllDeletionsApplied is set, as the steps are then not trimmed.
	Core int

	// AllDeletionsApplied says that the proof was checked again, forward, with
	// deletions of unit clauses and reasons carried out too.
	AllDeletionsApplied bool

	// Work is the counted work of finding the hints, in about nanoseconds. Span is its critical
	// path: how long the threads would take for it, if each had a core and counted work were time.
	Work, Span int64

	store *spool.Store
}

// Close removes the temporary file, if there is one.
func (r *Refutation) Close() error { return r.store.Close() }

// Backward reads a proof and justifies the lemmas that its first conflict
// needs, on any pivot. The formula has no empty clause. A proof that does not
// hold gives a [*format.Failure].
//
// Solvers disagree on whether deleting a fact's reason unassigns the fact. Backward
// first keeps every fact. If that may be why a lemma fails, it checks the proof
// again with all deletions applied.
func Backward(ctx context.Context, formula format.Formula, steps format.Steps, options Options) (*Refutation, error) {
	h, err := record(formula, steps, options)
	if err != nil {
		return nil, err
	}
	r := &Refutation{store: spool.NewStore(cmp.Or(options.HintBudget, max(DefaultHintBudget, int64(h.archive.bytes))))}
	lemmas := int(h.goal) - h.formula
	threads := cmp.Or(options.Threads, min(runtime.GOMAXPROCS(0), 2+lemmas/lemmasPerThread))
	c, err := sweep(ctx, h, max(1, min(threads, lemmas)), r.store.NewLog(), options)
	if _, ok := errors.AsType[*backwardFlaw](err); ok && c.speculated {
		// Some proofs hold only because a candidate is not needed, and other workers make the core a little larger.
		c, err = sweep(ctx, h, 1, r.store.NewLog(), options)
	}
	if failed, ok := errors.AsType[*backwardFlaw](err); ok {
		if failed.endangersFact && (h.deletesUnit || failed.Lemma.Witness.Renames()) {
			r.Steps, r.AllDeletionsApplied = recheckForward(ctx, h), true
			return r, nil
		}
		err = h.failure(failed.Flaw, failed.lemma, false)
	}
	if err != nil {
		_ = r.Close() // nothing in the file is wanted
		return nil, err
	}
	r.Work, r.Span = c.planner.work, c.planner.clocks[0]
	schedule := lifetime.New(c.lastUse, h.formula, h.slot)
	r.Core, r.Steps = schedule.CoreSize(), replay(h, schedule, c.records)
	return r, nil
}

// A backwardFlaw is a flaw that a worker found, with every fact kept.
//
// Keeping a fact can only help propagation. But its unit clause is a candidate if the witness
// endangers the fact, and the proof may have deleted that clause, or never have had it. So a
// forward check can save only such a lemma. If the witness makes the fact false, then some
// clause among its reasons fails too, and only a deletion can make a difference.
type backwardFlaw struct {
	*format.Flaw
	lemma         id
	endangersFact bool
}
