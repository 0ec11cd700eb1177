package engine

// This file shares out the cores, where there are more engines than cores.

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

// Cores lets so many engines work at once. The one that has been charged least goes next.
type Cores struct {
	mu      sync.Mutex
	free    int
	waiting []*Turn
}

// A Turn is one engine's claim to a core.
type Turn struct {
	cores   *Cores
	price   int // what it is charged for each unit of time
	charged time.Duration
	since   time.Time
	granted chan struct{}
}

// slice is how long an engine keeps a core before another may have it.
const slice = 2 * time.Millisecond

// Queue returns a turn that is waiting. Its share of the time is inverse to its price, and the others have a head start.
func (c *Cores) Queue(price int, headStart time.Duration) *Turn {
	t := &Turn{cores: c, price: price, charged: headStart, granted: make(chan struct{}, 1)}
	c.change(0, t)
	return t
}

// Add adds cores.
func (c *Cores) Add(count int) { c.change(count) }

func (c *Cores) change(freed int, queued ...*Turn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.free, c.waiting = c.free+freed, append(c.waiting, queued...)
	slices.SortStableFunc(c.waiting, func(a, b *Turn) int { return cmp.Compare(a.charged, b.charged) })
	for ; c.free > 0 && len(c.waiting) > 0; c.free, c.waiting = c.free-1, c.waiting[1:] {
		c.waiting[0].granted <- struct{}{}
	}
}

// Wait returns once the turn has a core. The engine must give that back by [Turn.End].
func (t *Turn) Wait() {
	<-t.granted
	t.since = time.Now()
}

// End gives back the core for good.
func (t *Turn) End() { t.cores.change(1) }

// Pause lets another engine have the core for a while, if that is due.
func (t *Turn) Pause() {
	if time.Since(t.since) >= slice {
		t.requeue(1)
	}
}

// Aside does work that cannot pause. It is charged for, but holds no core, as it might hold up the others for ever.
func (t *Turn) Aside(work func()) {
	t.cores.change(1)
	defer t.requeue(0)
	work()
}

func (t *Turn) requeue(freed int) {
	t.charged += time.Since(t.since) * time.Duration(t.price)
	t.cores.change(freed, t)
	t.Wait()
}
