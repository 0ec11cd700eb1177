package lrat

import "github.com/lratify/lratify/internal/codec/wire"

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
