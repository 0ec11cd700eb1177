// Package family makes unsatisfiable formulas of any size, some with proofs.
package family

import (
	"io"
	"iter"

	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// A Formula is a list of clauses.
type Formula = dimacs.Formula

// A Step adds or deletes a clause.
type Step struct {
	Delete bool
	Clause []int32
}

// A Proof is a DRAT proof that is made as it is read.
type Proof iter.Seq[Step]

// Write writes the proof as text or in binary.
func (p Proof) Write(w io.Writer, binary bool) error {
	out := wire.NewWriter(w, binary)
	for step := range p {
		write := drat.Add
		if step.Delete {
			write = drat.Delete
		}
		if err := write(out, step.Clause); err != nil {
			return err
		}
	}
	return out.Flush()
}
