package lrat

import (
	"cmp"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/table"
)

// A Writer writes the steps of a proof with hints.
type Writer struct {
	*wire.Writer

	// Tags has binary steps written as lsr-check reads them.
	Tags bool
}

// Add writes a lemma, whose literals include any witness. A negative hint opens the case of a candidate.
func (w Writer) Add(id int64, literals []int32, hints []int64) error {
	if w.Binary() && w.Tags {
		w.Letter(AddTag)
	} else if w.Binary() {
		w.Letter('a')
	}
	w.Number(id)
	w.Clause(literals)
	w.List(hints)
	return w.End()
}

// Delete writes a deletion, unless there is no id. In text, or with tags, it has the latest id first.
func (w Writer) Delete(latest int64, ids []int64) error {
	switch {
	case len(ids) == 0:
		return nil
	case !w.Binary():
		w.Number(latest)
		w.Letter('d')
	case w.Tags:
		w.Letter(DeleteTag)
		w.Number(latest)
	default:
		w.Letter('d')
	}
	w.List(ids)
	return w.End()
}

// Write writes steps that have hints, for a formula of so many clauses. It numbers the lemmas
// with no gaps, and gives the cases in rising order. names appends literals as they are to be written.
func (w Writer) Write(steps format.Steps, clauses int, names func([]int32, []format.Lit) []int32) error {
	ids := make([]uint32, clauses) // by slot; 0 if it is free
	for slot := range ids {
		ids[slot] = uint32(slot) + 1
	}
	latest := int64(clauses)
	var list []int64
	var line []format.Lit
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
			latest++
			cite(step.Hints)
			slices.SortFunc(step.Cases, func(a, b []format.Slot) int { return cmp.Compare(ids[a[0]], ids[b[0]]) })
			for _, hints := range step.Cases {
				cite(hints)
				list[len(list)-len(hints)] *= -1
			}
			line = format.Spell(line[:0], step.Clause, step.Witness)
			if len(step.Witness) > 0 && !slices.Contains(step.Witness, format.Mapping{From: line[0], To: format.True}) {
				list = append(list, -latest)
				cite(step.Own)
			}
			literals = names(literals[:0], line)
			err, list = w.Add(latest, literals, list), list[:0]
			if table.Extend(&ids, int(step.Slot)+1); ids[step.Slot] != 0 && !step.Ends() {
				list = append(list, int64(ids[step.Slot])) // the lemma replaces that clause
			}
			ids[step.Slot] = uint32(latest)
		}
		cite(freed)
		for _, slot := range freed {
			ids[slot] = 0
		}
		if err := cmp.Or(err, w.Delete(latest, list)); err != nil {
			return err
		}
	}
	return w.Flush()
}
