package ahead

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// An Allocator picks the slots of lemmas. The kernel takes a batch's lemmas before its
// deletions, so a slot that has been freed rests while a whole batch of others is taken.
type Allocator struct {
	unused format.Slot   // the least that has never been taken
	free   []format.Slot // ready to be taken

	taken            int
	resting, waiting []format.Slot // freed in this round of maxSteps, and in the one before
}

// NewAllocator returns an Allocator in which a formula's clauses have the first slots.
func NewAllocator(clauses int) *Allocator { return &Allocator{unused: format.Slot(clauses)} }

// Take returns a slot that is free.
func (a *Allocator) Take() (slot format.Slot) {
	if a.taken++; a.taken%maxSteps == 0 {
		a.free = append(table.Grow(a.free, len(a.waiting)), a.waiting...)
		a.resting, a.waiting = a.waiting[:0], a.resting
	}
	last := len(a.free) - 1
	if last < 0 {
		a.unused++
		return a.unused - 1
	}
	slot, a.free = a.free[last], a.free[:last]
	return slot
}

// Release gives slots back.
func (a *Allocator) Release(slots []format.Slot) {
	a.resting = append(table.Grow(a.resting, len(slots)), slots...)
}

// Reallocate moves the lemmas of an engine, which reuses its slots at once, to those
// of an [Allocator]. The formula has so many clauses.
func Reallocate(steps format.Steps, clauses int) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		slots := NewAllocator(clauses)
		moved := make([]format.Slot, clauses) // by the engine's slot: 1 + the new one, or 0 if it is free
		for slot := range moved {
			moved[slot] = format.Slot(slot) + 1
		}
		var lists []format.Slot
		move := func(list []format.Slot) []format.Slot {
			start := len(lists)
			lists = append(lists, list...)
			for i, slot := range list {
				lists[start+i] = moved[slot] - 1
			}
			return lists[start:]
		}
		var out format.Step
		var cases [][]format.Slot
		for step, err := range steps {
			if err != nil {
				yield(nil, err)
				return
			}
			out, lists, cases = *step, lists[:0], cases[:0]
			if step.Kind == format.Free {
				out.Slots = move(step.Slots)
				slots.Release(out.Slots)
				for _, slot := range step.Slots {
					moved[slot] = 0
				}
			} else {
				for _, hints := range step.Cases {
					cases = append(cases, move(hints))
				}
				out.Hints, out.Cases, out.Own = move(step.Hints), cases, move(step.Own)
			}
			if step.Adds() || step.Kind == format.Input {
				if table.Extend(&moved, int(step.Slot)+1); moved[step.Slot] == 0 {
					moved[step.Slot] = slots.Take() + 1
				}
				out.Slot = moved[step.Slot] - 1
			}
			if !yield(&out, nil) {
				return
			}
		}
	}
}
