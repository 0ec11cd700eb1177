package trim

import (
	"fmt"
	"io"

	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// WriteCore writes the needed clauses of the formula, as they stand there, in DIMACS.
func (p *Proof) WriteCore(w io.Writer) error { return p.writeClauses(w, p.CoreSize, false) }

// WriteFormula writes all clauses of the formula, in DIMACS.
func (p *Proof) WriteFormula(w io.Writer) error { return p.writeClauses(w, int(p.size), true) }

func (p *Proof) writeClauses(w io.Writer, count int, all bool) error {
	if _, err := fmt.Fprintf(w, "p cnf %d %d\n", p.largest, count); err != nil {
		return err
	}
	lines := wire.NewWriter(w, false)
	var literals []int32
	for original, err := range p.Formula() {
		if err == nil && (all || original.Needed) {
			literals = p.Numbers(literals[:0], original.Clause)
			lines.Clause(literals)
			err = lines.End()
		}
		if err != nil {
			return err
		}
	}
	return lines.Flush()
}

// WriteDRAT writes the steps of [Proof.DRAT].
func (p *Proof) WriteDRAT(w io.Writer, binary bool) error {
	out := wire.NewWriter(w, binary)
	for step, err := range p.DRAT() {
		switch {
		case err != nil:
		case step.Delete:
			err = drat.Delete(out, p.Export(step.Clause))
		default:
			err = drat.Add(out, p.Export(step.Clause))
		}
		if err != nil {
			return err
		}
	}
	return out.Flush()
}
