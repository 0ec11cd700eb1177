// Package lrat reads and writes LRAT proofs, as text or in binary, and turns their
// clause ids into the kernel's slots.
package lrat

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
)

// Read yields the proof's steps up to its first empty clause.
//
// Deleting an absent id does nothing. A lemma that takes a live id replaces that clause.
func Read(s *wire.Scanner, formula format.Formula) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		ids, slots := NewIDs(formula.Size), allocator{classes: make([]uint8, formula.Size)}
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
					lemma.Slot = slots.take(len(line.Clause))
					ids.Bind(uint64(line.ID), lemma.Slot)
				}
			}
			if step.Position = line.Position; !yield(step, nil) {
				return
			}
		}
	}
}

// An allocator picks the lemmas' slots. The kernel keeps a freed slot's buffer, so a
// slot is best reused for a clause of about the same length.
type allocator struct {
	classes []uint8           // of length, by slot; 0 for the formula's, whose lengths are not known
	free    [18][]format.Slot // by class
}

func (a *allocator) take(length int) (slot format.Slot) {
	class := uint8(min(len(a.free)-1, (length+3)/4))
	free := &a.free[class]
	if len(*free) == 0 {
		free = &a.free[0]
	}
	if last := len(*free) - 1; last >= 0 {
		slot, *free = (*free)[last], (*free)[:last]
	} else {
		slot, a.classes = format.Slot(len(a.classes)), append(a.classes, 0)
	}
	a.classes[slot] = class
	return slot
}

func (a *allocator) release(slot format.Slot) {
	a.free[a.classes[slot]] = append(a.free[a.classes[slot]], slot)
}
