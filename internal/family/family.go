// Package family makes unsatisfiable formulas of any size, some with proofs.
package family

import (
	"io"

	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// A Formula is a list of clauses.
type Formula = dimacs.Formula

// A Proof makes a DRAT, DPR or DSR proof step by step, so that a long one takes no memory.
type Proof func(add, remove Sink)

// A Sink is given each clause that a proof adds, or each that it deletes.
type Sink func(clause ...int32)

func (s Sink) each(clauses Formula) {
	for _, clause := range clauses {
		s(clause...)
	}
}

// Write writes the proof as text or in binary.
func (p Proof) Write(w io.Writer, binary bool) error {
	out := wire.NewWriter(w, binary)
	add := func(clause ...int32) { _ = drat.Add(out, clause) } // Flush has the error
	remove := func(clause ...int32) { _ = drat.Delete(out, clause) }
	p(add, remove)
	return out.Flush()
}
