package audit

import (
	"bytes"
	"slices"

	"github.com/lratify/lratify/internal/sample"
)

// Findings are told apart by what it takes to bring them about. If a shrunk case
// still has quirks, they are to blame. If it has none, its defect is.

// quirks leaves out the encoding, which alone is rarely the cause.
func (f Finding) quirks() sample.Quirks { return f.Case.Quirks &^ (sample.Binary | sample.NumericTags) }

// explained reports whether a case has all that an earlier finding needed, so
// that shrinking it would most likely find the same again.
func (a *Auditor) explained(f Finding) bool {
	return slices.ContainsFunc(a.known, func(old Finding) bool {
		return old.Kind == f.Kind && old.Case.Quirks&^f.Case.Quirks == 0 && (old.quirks() != 0 || old.Case.Defect == f.Case.Defect)
	})
}

// duplicate reports whether a shrunk finding is one that is known.
func (a *Auditor) duplicate(f Finding) bool {
	return slices.ContainsFunc(a.known, func(old Finding) bool {
		sameFiles := bytes.Equal(old.Case.FormulaFile(), f.Case.FormulaFile()) && bytes.Equal(old.Case.ProofFile(a.Format), f.Case.ProofFile(a.Format))
		return old.Kind == f.Kind && (sameFiles || old.quirks() == f.quirks() && (f.quirks() != 0 || f.Kind != Unsound || sameShape(old.Case, f.Case)))
	})
}

// sameShape reports whether two cases have clauses and steps of the same sizes.
func sameShape(a, b sample.Case) bool {
	sizes := func(c sample.Case) (sizes []int) {
		for _, clause := range c.Formula {
			sizes = append(sizes, len(clause.Literals))
		}
		slices.Sort(sizes)
		return sizes
	}
	return slices.Equal(sizes(a), sizes(b)) && slices.EqualFunc(a.Steps, b.Steps, func(x, y sample.Step) bool {
		return x.Delete == y.Delete && len(x.Literals) == len(y.Literals) &&
			len(x.Witness.True) == len(y.Witness.True) && len(x.Witness.Pairs) == len(y.Witness.Pairs)
	})
}
