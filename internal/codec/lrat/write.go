package lrat

import (
	"cmp"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/table"
)

// Add writes a lemma. A negative hint opens the case of a RAT candidate.
func Add(w *wire.Writer, id int64, clause []int32, hints []int64) error {
	if w.Binary() {
		w.Letter('a')
	}
	w.Number(id)
	w.Clause(clause)
	w.List(hints)
	return w.End()
}

// Delete writes a deletion, unless there is no id. In text it opens with the latest id.
func Delete(w *wire.Writer, latest int64, ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	if !w.Binary() {
		w.Number(latest)
	}
	w.Letter('d')
	w.List(ids)
	return w.End()
}

// Write writes steps that have hints, for a formula of so many clauses. It numbers
// the lemmas with no gaps. names appends a clause as it is to be written.
func Write(w *wire.Writer, steps format.Steps, clauses int, names func([]int32, []format.Lit) []int32) error {
	ids := make([]uint32, clauses) // by slot; 0 if it is free
	for slot := range ids {
		ids[slot] = uint32(slot) + 1
	}
	latest := int64(clauses)
	var list []int64
	var literals []int32
	cite := func(slots []format.Slot) {
		for _, slot := range slots {
			list = append(list, int64(ids[slot]))
		}
	}
	for step, err := range steps {
		if err != nil {
			return err
		}
		list = list[:0]
		freed := step.Slots
		if step.Adds() {
			cite(step.Hints)
			for _, hints := range step.Cases {
				cite(hints)
				list[len(list)-len(hints)] *= -1
			}
			latest, literals = latest+1, names(literals[:0], step.Clause)
			err, list = Add(w, latest, literals, list), list[:0]
			if table.Extend(&ids, int(step.Slot)+1); ids[step.Slot] != 0 && !step.Ends() {
				list = append(list, int64(ids[step.Slot])) // the lemma replaces that clause
			}
			ids[step.Slot] = uint32(latest)
		}
		cite(freed)
		for _, slot := range freed {
			ids[slot] = 0
		}
		if err := cmp.Or(err, Delete(w, latest, list)); err != nil {
			return err
		}
	}
	return w.Flush()
}
