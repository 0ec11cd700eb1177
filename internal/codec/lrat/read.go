// Package lrat reads and writes LRAT proofs, as text or in binary, and turns their
// clause ids into the kernel's slots.
package lrat

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/table"
)

// Read yields the proof's steps up to its first empty clause.
//
// Deleting an absent id does nothing. A lemma that takes a live id replaces that clause.
func Read(s *wire.Scanner, formula format.Formula) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		ids, slots := NewIDs(formula.Size), allocator{unused: format.Slot(formula.Size)}
		lemma, deletion := format.Step{}, format.Step{Kind: format.Free}
		for line, err := range Lines(s, formula.Size) {
			if err != nil {
				yield(nil, err)
				return
			}
			step := &lemma
			if line.Delete {
				step, deletion.Slots = &deletion, deletion.Slots[:0]
				for _, code := range line.Codes {
					if slot := ids.Remove(code>>1, line.Position); slot != format.NoSlot {
						deletion.Slots = append(deletion.Slots, slot)
						slots.release(slot)
					}
				}
			} else {
				lemma.Number, lemma.ID, lemma.Clause = lemma.Number+1, line.ID, line.Clause
				ids.Cite(&lemma, line.Codes)
				if lemma.Slot = ids.Find(uint64(line.ID)); lemma.Slot == format.NoSlot {
					lemma.Slot = slots.take()
					ids.Bind(uint64(line.ID), lemma.Slot)
				}
			}
			if step.Position = line.Position; !yield(step, nil) {
				return
			}
		}
	}
}

// An allocator picks the lemmas' slots. A slot that is freed rests while at least
// [format.MaxBatch] others are taken. So it is free when its lemma's batch begins.
type allocator struct {
	unused format.Slot   // the least that has never been taken
	free   []format.Slot // ready to be taken

	taken            int
	resting, waiting []format.Slot // freed in this round of MaxBatch, and in the one before
}

func (a *allocator) take() (slot format.Slot) {
	if a.taken++; a.taken%format.MaxBatch == 0 {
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

func (a *allocator) release(slot format.Slot) { a.resting = append(table.Grow(a.resting, 1), slot) }
