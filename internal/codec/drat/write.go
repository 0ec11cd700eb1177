package drat

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
)

// Add writes a lemma.
func Add(w *wire.Writer, clause []int32) error {
	if w.Binary() {
		w.Letter('a')
	}
	w.Clause(clause)
	return w.End()
}

// Delete writes a deletion.
func Delete(w *wire.Writer, clause []int32) error {
	w.Letter('d')
	w.Clause(clause)
	return w.End()
}

// Write writes steps, without any hints. names returns a clause as it is to be written.
func Write(w *wire.Writer, steps format.Steps, names func([]format.Lit) []int32) error {
	var line []format.Lit
	for step, err := range steps {
		if err == nil && step.Adds() {
			line = format.Spell(line[:0], step.Clause, step.Witness)
			err = Add(w, names(line))
		} else if err == nil {
			err = Delete(w, names(step.Clause))
		}
		if err != nil {
			return err
		}
	}
	return w.Flush()
}
