package trim

import (
	"fmt"
	"io"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/propagate"
	"github.com/lratify/lratify/internal/table"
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
	return drat.Write(wire.NewWriter(w, binary), p.DRAT(), p.Export)
}

// WriteLRAT writes an LRAT proof of the whole formula, in the plainest form, for
// the sake of other checkers: ids and new variables are numbered with no gaps,
// no hint repeats a literal, and every candidate has its hints. See also [Proof.HasWitnesses].
func (p *Proof) WriteLRAT(w io.Writer, binary bool) error {
	var steps format.Steps = func(yield func(*format.Step, error) bool) {
		var set []format.Lit
		for original, err := range p.Formula() {
			if err != nil {
				yield(nil, err)
				return
			}
			// A clause of the core that repeats a literal is replaced by a copy that does not.
			if set = withoutRepeats(set, original.Clause); original.Needed && len(set) < len(original.Clause) {
				slot := format.Slot(original.ID - 1)
				if !yield(&format.Step{Kind: format.AddRUP, Slot: slot, Clause: set, Hints: []format.Slot{slot}}, nil) {
					return
				}
			}
		}
		p.Steps()(yield)
	}
	if p.witnesses {
		steps = p.tightened(steps)
	}
	return lrat.Writer{Writer: wire.NewWriter(w, binary), Tags: p.renames}.Write(steps, int(p.size), p.Numbers)
}

// tightened drops from some steps what checkers of LPR and LSR refuse: a hint that is true
// already, a case for a clause that a witness makes true, and a mapping that changes no clause.
func (p *Proof) tightened(steps format.Steps) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		live := make([][]format.Lit, len(p.lastUse)) // by slot
		var known []bool                             // by variable: it has been in a live clause
		keep := func(slot format.Slot, clause []format.Lit) {
			live[slot] = slices.Clone(clause)
			for _, l := range clause {
				table.Extend(&known, int(l>>1)+1)
				known[l>>1] = true
			}
		}
		for original, err := range p.Formula() {
			if err != nil {
				yield(nil, err)
				return
			}
			if original.Needed {
				keep(format.Slot(original.ID-1), original.Clause)
			}
		}
		tightener := propagate.NewTightener(func(slot format.Slot) []format.Lit { return live[slot] })
		var substitution format.Substitution
		isSatisfied := func(hints []format.Slot) bool {
			return slices.ContainsFunc(live[hints[0]], func(l format.Lit) bool { return substitution.Of(l) == format.True })
		}
		steps(func(step *format.Step, err error) bool {
			if err != nil {
				return yield(nil, err)
			}
			for _, slot := range step.Slots {
				live[slot] = nil
			}
			if step.Adds() {
				if step = tightener.Tighten(*step); step.Kind == format.AddSR {
					substitution.Set(step.Witness, step.Clause[0])
					step.Cases = slices.DeleteFunc(step.Cases, isSatisfied)
				}
				keep(step.Slot, step.Clause)
				step.Witness = withoutIdle(step, known)
			}
			return yield(step, nil)
		})
	}
}

// withoutIdle returns a lemma's witness without the mappings that send a literal to itself,
// or are of an unknown variable.
func withoutIdle(lemma *format.Step, known []bool) format.Witness {
	witness := slices.DeleteFunc(slices.Clone(lemma.Witness), func(m format.Mapping) bool {
		return m.From == m.To || int(m.From>>1) >= len(known) || !known[m.From>>1]
	})
	switch {
	case len(witness) == 0 && len(lemma.Witness) > 0:
		return format.Witness{{From: lemma.Clause[0], To: lemma.Clause[0]}} // an empty one would mean RAT
	case len(witness) == 1 && witness[0] == format.Mapping{From: lemma.Clause[0], To: format.True}:
		return nil // which this one does mean
	}
	return witness
}
