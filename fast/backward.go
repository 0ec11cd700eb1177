package fast

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/guard"
)

// DefaultHintBudget is how many bytes of hints stay in memory, unless the proof
// itself takes more. The rest go to a temporary file.
const DefaultHintBudget = 16 << 20

// Options tune [Backward]. The zero value asks for one thread.
type Options struct {
	Threads    int
	HintBudget int64 // in bytes; 0 for the default

	// Progress, if set, is told now and then how many of the lemmas the check
	// has gone back through.
	Progress func(done, total int64)
}

// A Refutation is a proof whose needed lemmas have been justified.
type Refutation struct {
	// Steps yields them for the kernel, once. The last is the empty clause.
	// Before that it may yield the errors of Backward.
	Steps format.HintedSteps

	// Trimmed tells that Steps has only the lemmas that are needed, and deletes
	// each clause after its last use. Core is then how many of the formula's
	// clauses it uses.
	Trimmed bool
	Core    int

	store *overflow
}

// Close removes the temporary file, if there is one.
func (r *Refutation) Close() error { return r.store.close() }

// Backward reads a proof and justifies the lemmas that its first conflict
// needs, on any pivot. The formula has no empty clause. A proof that does not
// hold gives a [*format.Flaw] or [ErrNoConflict].
//
// Solvers disagree on whether deleting a fact's reason takes the fact back.
// Backward reads it as no, and as yes if that is what a lemma needs.
func Backward(ctx context.Context, formula format.Formula, steps format.Steps, options Options) (*Refutation, error) {
	h, err := record(formula, steps)
	if err != nil {
		return nil, err
	}
	r := &Refutation{store: &overflow{budget: options.HintBudget}}
	if options.HintBudget == 0 {
		r.store.budget = max(DefaultHintBudget, int64(h.bytes))
	}
	c := newCrew(h, max(1, min(options.Threads, int(h.goal)-h.formula)))
	spools, err := c.sweep(ctx, r.store, options.Progress)
	if failed, ok := errors.AsType[*backwardFlaw](err); ok {
		if err = failed.Flaw; failed.contradictsFact && h.sparing {
			r.Steps = honourDeletions(ctx, h, failed.Flaw)
			return r, nil
		}
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	lives := newLifetimes(c)
	r.Trimmed = true
	for _, used := range lives.used[:h.formula] {
		if used {
			r.Core++
		}
	}
	r.Steps = func(yield func(*format.Hinted, error) bool) {
		if err := replay(h, lives, spools, yield); err != nil {
			yield(nil, err)
		}
	}
	return r, nil
}

// sweep runs the workers to the end, or to the first error.
func (c *crew) sweep(ctx context.Context, store *overflow, progress func(done, total int64)) ([]*spool, error) {
	group, ctx := errgroup.WithContext(ctx)
	spools := make([]*spool, len(c.posts))
	for i := range spools {
		spools[i] = &spool{store: store}
		w := &worker{crew: c, post: &c.posts[i], spool: spools[i], progress: progress}
		if i > 0 || progress == nil {
			w.progress = func(int64, int64) {}
		}
		group.Go(func() error { return guard.Run(func() error { return w.run(ctx) }) })
	}
	return spools, group.Wait()
}

// A backwardFlaw is a flaw that was found with every fact kept.
//
// A clause that is kept for a fact is satisfied, so it helps RUP, and as a RAT
// candidate it passes at once, unless the fact is the negated pivot. Only a
// lemma that contradicts a fact can do better when deletions are honoured.
type backwardFlaw struct {
	*format.Flaw
	contradictsFact bool
}
