package cdcl

import (
	"io"

	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// A Writer is a [Proof] that goes to a file, in binary. It suits a solver that
// has all its clauses before it first solves. The first error lasts, and Flush
// returns it.
type Writer struct {
	out    *wire.Writer
	hinted bool
}

// NewLRAT returns a Writer of LRAT.
func NewLRAT(w io.Writer) *Writer { return &Writer{out: wire.NewWriter(w, true), hinted: true} }

// NewDRAT returns a Writer of DRAT.
func NewDRAT(w io.Writer) *Writer { return &Writer{out: wire.NewWriter(w, true)} }

// Add writes a lemma.
func (w *Writer) Add(id int64, clause []int32, hints []int64) {
	if w.hinted {
		_ = lrat.Add(w.out, id, clause, hints)
	} else {
		_ = drat.Add(w.out, clause)
	}
}

// Delete writes a deletion.
func (w *Writer) Delete(id int64, clause []int32) {
	if w.hinted {
		_ = lrat.Delete(w.out, id, []int64{id})
	} else {
		_ = drat.Delete(w.out, clause)
	}
}

// Flush writes out what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }
