// Package family makes unsatisfiable formulas of any size, some with proofs.
package family

import (
	"io"
	"iter"
	"slices"

	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/format/drat"
	"github.com/lratify/lratify/format/wire"
)

// A Formula is a list of clauses.
type Formula [][]int32

// Write writes the formula as DIMACS.
func (f Formula) Write(w io.Writer) error {
	variables := int32(0)
	for _, clause := range f {
		for _, l := range clause {
			variables = max(variables, l, -l)
		}
	}
	return dimacs.Write(w, int(variables), len(f), slices.Values(f))
}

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
