package ahead

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A Batch is some steps in a row. They are packed, as each byte has to go from one
// core's cache to another's.
type Batch struct {
	heads []head
	lits  []format.Lit
	slots []format.Slot // the hints of a lemma, or those that a step frees
	rare  format.Store  // the steps that have a witness, cases or absent ids
	hints int
}

// A head is a step without its lists.
type head struct {
	position    format.Position
	number, id  int64
	slot        format.Slot
	lits, slots uint32 // where its lists end, and the next step's begin
	kind        format.Kind
	rare        uint16 // 1 + its index among the rare steps, or 0
}

// Len returns the number of steps.
func (b *Batch) Len() int { return len(b.heads) }

// Hints returns how many hints the steps have, leaving out the rare ones.
func (b *Batch) Hints() int { return b.hints }

// Unpack sets step to the one at an index.
func (b *Batch) Unpack(i int, step *format.Step) {
	h := &b.heads[i]
	if h.rare != 0 {
		*step = b.rare.Steps[h.rare-1]
		return
	}
	var lits, slots uint32
	if i > 0 {
		lits, slots = b.heads[i-1].lits, b.heads[i-1].slots
	}
	step.Kind, step.Slot, step.Position, step.Number, step.ID = h.kind, h.slot, h.position, h.number, h.id
	if step.Clause = b.lits[lits:h.lits:h.lits]; step.Witness != nil || step.Cases != nil || step.Absent != nil {
		step.Witness, step.Cases, step.Own, step.Absent = nil, nil, nil, nil
	}
	if list := b.slots[slots:h.slots:h.slots]; h.kind == format.Free {
		step.Hints, step.Slots = nil, list
	} else {
		step.Hints, step.Slots = list, nil
	}
}

// appendSlots appends the Slot of each step from one index up to another.
func (b *Batch) appendSlots(slots []format.Slot, from, to int) []format.Slot {
	for i := from; i < to; i++ {
		slots = append(slots, b.heads[i].slot)
	}
	return slots
}

func (b *Batch) add(step *format.Step) {
	rare := 0
	switch {
	case len(step.Witness) > 0 || len(step.Cases) > 0 || len(step.Absent) > 0:
		b.rare.Add(step)
		rare = len(b.rare.Steps)
	case step.Kind == format.Free:
		b.slots = append(b.slots, step.Slots...)
	default:
		b.lits, b.slots, b.hints = append(b.lits, step.Clause...), append(b.slots, step.Hints...), b.hints+len(step.Hints)
	}
	// The fields are written in place, as a copy would wait for each of these writes.
	b.heads = append(b.heads, head{})
	h := &b.heads[len(b.heads)-1]
	h.position, h.number, h.id, h.slot, h.kind = step.Position, step.Number, step.ID, step.Slot, step.Kind
	h.lits, h.slots, h.rare = uint32(len(b.lits)), uint32(len(b.slots)), uint16(rare)
}

// size counts the batch's numbers, and some more for each step.
func (b *Batch) size() int {
	return stepSize*len(b.heads) + len(b.lits) + len(b.slots) + b.rare.Numbers()
}

// reset empties the batch, and makes room for a full one, so that growing leaves no garbage.
func (b *Batch) reset() {
	b.heads, b.hints = table.Grow(b.heads[:0], maxSteps), 0
	b.lits, b.slots = table.Grow(b.lits[:0], most+least), table.Grow(b.slots[:0], most+least)
	b.rare.Reset()
}
