package cdcl

import (
	"io"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// A Writer writes a solver's proof in binary. Clauses are numbered from 1 in the order
// in which they are added or derived, so LRAT suits only a solver that has all its
// clauses before it first solves. The first error lasts, and Flush returns it.
type Writer struct {
	out       *wire.Writer
	hinted    bool
	variables format.Variables
	literals  []int32
}

// NewWriter returns a Writer of LRAT if hinted is set, and otherwise of DRAT. If the solver
// was given its clauses under a compaction, the proof has the variables' first names.
func NewWriter(w io.Writer, hinted bool, used format.Compaction) *Writer {
	return &Writer{out: wire.NewWriter(w, true), hinted: hinted, variables: format.Variables{Compaction: used}}
}

func (w *Writer) add(id int64, clause []lit, hints []int64) {
	w.literals = w.variables.Numbers(w.literals[:0], clause)
	if w.hinted {
		_ = lrat.Writer{Writer: w.out}.Add(id, w.literals, hints)
	} else {
		_ = drat.Add(w.out, w.literals)
	}
}

func (w *Writer) delete(id int64, clause []lit) {
	if w.hinted {
		_ = lrat.Writer{Writer: w.out}.Delete(id, []int64{id})
	} else {
		_ = drat.Delete(w.out, w.variables.Numbers(w.literals[:0], clause))
	}
}

// Flush writes out what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }
