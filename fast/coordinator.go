package fast

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/guard"
	"github.com/lratify/lratify/internal/spool"
)

// A coordinator is the worker that decides which lemmas are needed. It takes the stretches
// in order, and has the other workers search most of them a little way ahead. They lack the
// marks of the stretches in between, so it searches itself for each needed lemma that they
// have left.
//
// The result does not depend on timing. A job holds the marks as they are when it is given
// out, the coordinator waits for its findings, and the planner looks only at counted work.
type coordinator struct {
	*worker
	planner   *planner
	mailboxes []*mailbox // by worker; none for the coordinator, which is worker 0
	spare     []*findings

	marks   []clauseAt // the needed clauses, in the order in which they were first marked
	lastUse []id       // by clause: the last lemma that needs it, or 0
	records *spool.Log
	waiting []uint32 // by slot: scratch for addCases

	speculated bool // it has taken another worker's finding for an SR lemma
}

// sweep justifies the needed lemmas, on so many threads. It stops at the latest that does not hold.
func sweep(ctx context.Context, h *history, threads int, records *spool.Log, options Options) (*coordinator, error) {
	c := &coordinator{planner: newPlanner(h, threads, options.Finder), lastUse: make([]id, h.goal+1), records: records}
	c.mailboxes = make([]*mailbox, threads)
	if threads > 1 {
		c.marks = make([]clauseAt, 0, h.goal)
	}
	choosers := options.choosers
	for len(choosers) < threads {
		choosers = append(choosers, new(chooser))
	}
	group, ctx := errgroup.WithContext(ctx)
	run := func(f func() error) { group.Go(func() error { return guard.Run(f) }) }
	for i := 1; i < threads; i++ {
		c.mailboxes[i] = newMailbox(c.planner.lead)
		run(func() error { return newWorker(h, options, choosers[i]).serve(ctx, c.mailboxes[i]) })
	}
	run(func() error {
		for _, m := range c.mailboxes[1:] {
			defer close(m.jobs)
		}
		c.worker = newWorker(h, options, choosers[0])
		return c.run(ctx, options.Progress)
	})
	return c, group.Wait()
}

func (c *coordinator) run(ctx context.Context, progress func(done, total int64)) error {
	h := c.history
	for {
		for a := range c.planner.assignments {
			c.giveOut(a)
		}
		a, ok := c.planner.next()
		if !ok {
			return nil
		}
		if err := c.take(ctx, a); err != nil {
			return err
		}
		if progress != nil {
			progress(int64(h.goal-a.earliest), int64(h.goal)-int64(h.formula))
		}
	}
}

func (c *coordinator) giveOut(a assignment) {
	if a.worker == 0 {
		return
	}
	j := job{stretch: a.stretch, marks: c.marks, quota: a.quota, findings: new(findings)}
	if last := len(c.spare) - 1; last >= 0 {
		j.findings, c.spare = c.spare[last], c.spare[:last]
	}
	c.mailboxes[a.worker].jobs <- j
}

// take goes back through the next stretch, and records the hints of each needed lemma.
func (c *coordinator) take(ctx context.Context, a assignment) error {
	var ahead []finding
	needed := 0
	visit := func(lemma event, was state) (searched bool, err error) {
		var found *finding
		if len(ahead) > 0 && ahead[0].lemma == lemma.id() {
			found, ahead = &ahead[0], ahead[1:]
		}
		if !c.history.needs(lemma.id(), was) {
			return false, nil
		}
		needed++
		if found != nil && len(found.cases) > 0 {
			found = c.complete(found)
		}
		if searched = found == nil; searched {
			if found = &c.finding; !c.citeKnown(lemma) {
				err := c.justify(ctx)
				if _, fails := err.(*backwardFlaw); fails && c.history.checksAll {
					return true, nil
				}
				if err != nil {
					return false, err
				}
			}
		}
		return searched, c.accept(found)
	}
	before, searchWork := c.work(), int64(0)
	if a.worker != 0 {
		f, err := c.mailboxes[a.worker].collect(ctx, a.stretch)
		if err != nil {
			return err
		}
		ahead, searchWork = f.items, f.work
		defer c.recycle(f)
	}
	err := c.undo(ctx, a.stretch, a.worker == 0, visit)
	c.planner.finish(a, needed, searchWork, c.work()-before+acceptWork*int64(needed))
	return err
}

func (c *coordinator) recycle(f *findings) {
	f.reset()
	c.spare = append(c.spare, f)
}

// complete returns another worker's finding with the cases that are needed, or nil if one of those fails.
func (c *coordinator) complete(found *finding) *finding {
	c.lemma, c.record, c.unmarked = found.lemma, append(c.record[:0], found.record...), append(c.unmarked[:0], found.unmarked...)
	if c.speculated = true; !c.addCases(found.cases) {
		return nil
	}
	return &c.finding
}

// justify searches for a lemma's hints by every rule, and returns a *backwardFlaw if there are none.
func (c *coordinator) justify(ctx context.Context) error {
	err := c.watches.findHints(ctx)
	if failing, ok := err.(*failingImage); ok {
		return &backwardFlaw{Flaw: format.NewFlaw(&c.watches.step, failing.clause), lemma: c.lemma, endangersFact: c.watches.endangersFact()}
	}
	if err == nil && len(c.cases) > 0 {
		c.addCases(c.cases)
	}
	return err
}

// accept records the hints of a needed lemma, and marks them as needed too.
func (c *coordinator) accept(found *finding) error {
	for _, s := range found.unmarked {
		if c.live.states[s]&isMarked == 0 {
			clause := c.live.ids[s]
			c.live.mark(s)
			c.noteUse(s, found.lemma)
			c.lastUse[clause] = found.lemma
			if len(c.mailboxes) > 1 {
				c.marks = append(c.marks, clauseAt{clause, s})
			}
		}
	}
	return c.records.Add(found.record)
}
