// Package lrat reads and writes LRAT proofs, as text or in binary, and turns their
// clause ids into the kernel's slots. LPR and LSR are the same, with witnesses.
package lrat

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/ahead"
	"github.com/lratify/lratify/internal/codec/wire"
)

// Read yields the proof's steps up to its first empty clause.
//
// Deleting an absent id does nothing. A lemma that takes a live id replaces that clause.
func Read(s *wire.Scanner, formula format.Formula) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		ids, slots := NewIDs(formula.Size), ahead.NewAllocator(formula.Size)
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
					}
				}
				slots.Release(deletion.Slots)
			} else {
				lemma.Number, lemma.ID, lemma.Clause, lemma.Witness = lemma.Number+1, line.ID, line.Clause, line.Witness
				ids.Cite(&lemma, line.Codes)
				if lemma.Slot = ids.Find(uint64(line.ID)); lemma.Slot == format.NoSlot {
					lemma.Slot = slots.Take()
					ids.Bind(uint64(line.ID), lemma.Slot)
				}
			}
			if step.Position = line.Position; !yield(step, nil) {
				return
			}
		}
	}
}
