package fast

import (
	"math"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A watch asks for a clause to be visited when a literal becomes false.
// The blocker is some other literal of the clause: while it is true, the clause
// need not be read at all.
type watch struct {
	blocker lit
	clause  offset
}

// lists keeps every literal's entries in one pool, so that there is
// nothing for the garbage collector to trace and an unused literal costs little.
type lists[T watch | triple | offset] struct {
	spans []span // by literal
	pool  []T
	inUse []lit // the literals whose lists have any capacity, so that reset can skip the others

	// usual, if set, has a likely size for each list. A list gets that much room from the
	// start, as each time that it outgrows its room it leaves a hole in the pool.
	usual []uint8
}

// A span is a list's part of the pool.
type span struct{ start, size, capacity uint32 }

func (w *lists[T]) of(l lit) []T {
	s := w.spans[l]
	return w.pool[s.start : s.start+s.size]
}

// first returns the first entry of a list, for prefetching. To save a branch, it
// returns an arbitrary entry if the list is empty.
func (w *lists[T]) first(l lit) (entry T) {
	if start := w.spans[l].start; int(start) < len(w.pool) {
		return w.pool[start]
	}
	return entry
}

// push appends to a list. It may move the pool, which invalidates the slices that
// [lists.of] has returned.
func (w *lists[T]) push(l lit, entry T) {
	s := &w.spans[l]
	if s.size == s.capacity {
		w.enlarge(l)
	}
	w.pool[s.start+s.size] = entry
	s.size++
}

// enlarge moves a list to the end of the pool, with twice the capacity.
func (w *lists[T]) enlarge(l lit) {
	s := &w.spans[l]
	if s.capacity == 0 {
		w.inUse = append(table.Grow(w.inUse, 1), l)
	}
	capacity := max(2*int(s.capacity)+2, w.usualSize(l))
	start := w.take(capacity)
	copy(w.pool[start:], w.of(l))
	s.start, s.capacity = start, uint32(capacity)
}

func (w *lists[T]) usualSize(l lit) int {
	if int(l) < len(w.usual) {
		return int(w.usual[l])
	}
	return 0
}

func (w *lists[T]) take(capacity int) (start uint32) {
	end := len(w.pool)
	if end+capacity > math.MaxUint32 {
		panic(&format.LimitError{What: "too many watches", Limit: math.MaxUint32})
	}
	w.pool = table.Grow(w.pool, capacity)[:end+capacity]
	return uint32(end)
}

// reset empties every list. To size them anew, call expect once for each entry to
// come, and then layOut.
func (w *lists[T]) reset() {
	for _, l := range w.inUse {
		w.spans[l] = span{}
	}
	w.pool, w.inUse = w.pool[:0], w.inUse[:0]
}

func (w *lists[T]) expect(l lit) {
	if w.spans[l].capacity == 0 {
		w.inUse = append(table.Grow(w.inUse, 1), l)
	}
	w.spans[l].capacity++
}

func (w *lists[T]) layOut() {
	total := 0
	for _, l := range w.inUse {
		s := &w.spans[l]
		s.start = uint32(total)
		s.capacity = max(s.capacity+s.capacity/2, uint32(w.usualSize(l)))
		total += int(s.capacity)
	}
	if total > cap(w.pool) {
		// Lists will outgrow their room, and the pool should not have to move for the first that does.
		w.pool = make([]T, 0, 2*total)
	}
	w.take(total)
}
