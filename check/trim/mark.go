package trim

import (
	"cmp"
	"context"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// This file goes through the recorded lemmas backward, and marks what is needed.

// Finish works out what the last lemma, the empty clause, needs. If it fails,
// the Recorder must still be closed.
func (r *Recorder) Finish(ctx context.Context) (*Proof, error) {
	p, goal := r.proof, r.next-1
	p.lastUse, p.lastSupport, p.stated = make([]format.Slot, r.next), make([]format.Slot, r.next), map[format.Slot]bool{}
	p.lastUse[goal] = goal
	overturn := format.NoSlot // the earliest lemma, of those seen, that goes against an earlier unit
	var d decoder
	for slot, cursor := goal, p.lemmas.Backward(); slot >= p.size; slot-- {
		record, err := cursor.Next()
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return nil, err
		}
		if p.lastUse[slot] == 0 {
			continue
		}
		if r.overturning[slot] {
			overturn = slot
		}
		lemma := d.decode(slot, record)
		// The clauses that a unit was inferred from might be candidates of that lemma.
		// So if the unit is in use across it, they must go, and the unit be written.
		if lemma.Inferred() && overturn <= max(p.lastUse[slot], p.lastSupport[slot]) {
			p.stated[slot] = true
		}
		p.mark(lemma)
	}
	return p, nil
}

// mark marks what a needed lemma uses. All later lemmas have been seen to.
func (p *Proof) mark(lemma *format.Step) {
	if lemma.Kind == format.AddSR {
		for _, l := range endangered(nil, lemma) {
			table.Extend(&p.endangered, int(l)+1)
			p.endangered[l] = true
		}
		p.firstSR = append(p.firstSR[:0], lemma.Clause...)
		p.witnesses, p.renames = p.witnesses || len(lemma.Witness) > 0, p.renames || lemma.Witness.Renames()
	}
	// A case counts only if its candidate is still needed, perhaps by another case.
	lists, waiting := [][]format.Slot{lemma.Hints, lemma.Own}, map[format.Slot][]format.Slot{}
	for _, hints := range lemma.Cases {
		if p.lastUse[hints[0]] != 0 {
			lists = append(lists, hints[1:])
		} else {
			waiting[hints[0]] = hints[1:]
		}
	}
	for i := 0; i < len(lists); i++ {
		for _, slot := range lists[i] {
			if p.lastUse[slot] == 0 {
				p.lastUse[slot] = lemma.Slot
				if slot < p.size {
					p.CoreSize++
				}
				if hints, ok := waiting[slot]; ok {
					lists = append(lists, hints)
				}
			}
		}
	}
	if !p.leavesOut(lemma) {
		p.Size++
		return
	}
	for _, slot := range lemma.Hints {
		p.lastSupport[slot] = max(p.lastSupport[slot], p.lastSupport[lemma.Slot], p.lastUse[lemma.Slot])
	}
}
