package drat

import "github.com/lratify/lratify/internal/codec/wire"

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
