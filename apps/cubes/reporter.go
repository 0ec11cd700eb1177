package cubes

import (
	"maps"
	"slices"
	"sync"
	"time"
)

// patience is how long the report of a cube waits for those of earlier ones.
const patience = time.Second

// A reporter passes on the numbers from 0 up, which may come in any order. It keeps them in order, unless one is so late that it would hide all progress.
type reporter struct {
	report func(i int)

	mu      sync.Mutex
	next    int
	waiting map[int]bool
	timer   *time.Timer // set while any is waiting
}

func newReporter(report func(i int)) *reporter {
	return &reporter{report: report, waiting: map[int]bool{}}
}

func (r *reporter) add(i int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if i < r.next {
		r.report(i)
		return
	}
	for r.waiting[i] = true; r.waiting[r.next]; r.next++ {
		delete(r.waiting, r.next)
		r.report(r.next)
	}
	if len(r.waiting) == 0 {
		r.stopTimer()
	} else if r.timer == nil {
		r.timer = time.AfterFunc(patience, r.flush)
	}
}

// flush passes on all that are waiting.
func (r *reporter) flush() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, i := range slices.Sorted(maps.Keys(r.waiting)) {
		r.report(i)
		r.next = i + 1
	}
	clear(r.waiting)
	r.stopTimer()
}

func (r *reporter) stopTimer() {
	if r.timer != nil {
		r.timer.Stop()
		r.timer = nil
	}
}
