package fast

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

// maxLead is how many clauses a worker may be ahead of the slowest one. A worker
// that is far ahead lacks the marks that the others have yet to make, so it picks
// other hints, and the core grows.
const maxLead = 1 << 10

// shared is the state that the workers of a backward check have in common. Each
// worker sweeps the whole history from the conflict back, with its own copy of the
// live clauses, and justifies the needed lemmas that no other has claimed.
//
// No needed lemma is missed. A worker marks only clauses that are older than its
// current lemma, so it will itself reach each of them later in its sweep.
type shared struct {
	history  *history
	claimed  []atomic.Uint32 // a bit for each id
	statuses []status        // by worker
}

// A status is what one worker publishes to the others.
type status struct {
	// position is a lemma such that the worker is done with all later ones.
	position atomic.Uint32
	_        [60]byte // keeps the workers' writes to separate cache lines
	marks    markLog
	_        [48]byte
}

func newShared(h *history, workers int) *shared {
	s := &shared{history: h, claimed: make([]atomic.Uint32, h.goal/32+1), statuses: make([]status, workers)}
	for i := range s.statuses {
		status := &s.statuses[i]
		status.position.Store(uint32(h.goal))
		status.marks.first = new(markPage)
		status.marks.last = status.marks.first
	}
	return s
}

// claim reports whether the caller is the first to ask for the lemma.
func (s *shared) claim(lemma id) bool {
	bit := uint32(1) << (lemma % 32)
	return s.claimed[lemma/32].Or(bit)&bit == 0
}

// await returns once every worker is done with the lemmas after the given one.
func (s *shared) await(ctx context.Context, lemma id) error {
	for i := range s.statuses {
		for spins := 0; id(s.statuses[i].position.Load()) > lemma && ctx.Err() == nil; spins++ {
			if spins < 1<<10 {
				runtime.Gosched()
			} else {
				time.Sleep(50 * time.Microsecond)
			}
		}
	}
	return context.Cause(ctx)
}

// A mark says that a lemma needs a clause.
type mark struct{ by, clause id }

// A markLog lists the marks that one worker has made, from the latest lemma to
// the earliest. It has one writer, and readers take no lock.
type markLog struct{ first, last *markPage }

type markPage struct {
	size  atomic.Int32
	next  atomic.Pointer[markPage]
	marks [510]mark
}

func (log *markLog) add(m mark) {
	page := log.last
	size := page.size.Load()
	if int(size) == len(page.marks) {
		log.last, size = new(markPage), 0
		page.next.Store(log.last)
		page = log.last
	}
	page.marks[size] = m
	page.size.Store(size + 1)
}

// A markCursor is a reader's place in a log.
type markCursor struct {
	page *markPage
	read int32
}

// next returns the next mark, if it was made by the given lemma or a later one.
func (c *markCursor) next(since id) (mark, bool) {
	if int(c.read) == len(c.page.marks) {
		page := c.page.next.Load()
		if page == nil {
			return mark{}, false
		}
		c.page, c.read = page, 0
	}
	if c.read == c.page.size.Load() || c.page.marks[c.read].by < since {
		return mark{}, false
	}
	c.read++
	return c.page.marks[c.read-1], true
}
