package check_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/sample"
	"github.com/lratify/lratify/spec"
)

// withRUPLemmas returns the formula with each lemma that is RUP in turn, and whether that is all of them.
// It deletes nothing, so no way to check the proof by RUP alone can get further.
func withRUPLemmas(formula spec.Formula, proof spec.Proof) (_ spec.Formula, all bool) {
	all = true
	for _, step := range proof {
		switch {
		case step.Delete || slices.ContainsFunc(formula, func(c spec.Clause) bool { return len(c) == 0 }):
		case spec.RUP(formula, step.Clause):
			formula = append(formula, step.Clause)
		default:
			all = false
		}
	}
	return formula, all
}

// isDRUP reports whether each lemma is RUP to the letter.
func isDRUP(formula spec.Formula, proof spec.Proof) bool {
	for _, step := range proof {
		if !step.Delete && !spec.RUP(formula, step.Clause) {
			return false
		}
		formula = spec.Apply(formula, step)
	}
	return true
}

func TestRUPOnlyAgreesWithSpec(t *testing.T) {
	modes := []check.Options{
		{Threads: 1}, {Threads: 3}, {Finder: check.Lanes}, {Trim: true}, {IgnoreDeletions: true},
		{Strict: true}, {Strict: true, Trim: true}, {Engine: check.Flat}, {Engine: check.Spec}, {Derivation: true}, {Derive: true},
	}
	for _, format := range sample.Formats {
		accepted, needRAT := 0, 0
		for n := range uint64(600) {
			c, options := sample.GenerateBy(format.Rule(), 11, n), modes[n%uint64(len(modes))]
			if c.Malformed() || c.MalformedWitness() || c.Quirks&sample.SparseVariables != 0 { // the last are slow to load
				continue
			}
			if err := options.Format.UnmarshalText([]byte(format)); err != nil {
				t.Fatal(err)
			}
			options.RUPOnly = true
			result, err := check.Run(t.Context(), bytes.NewReader(c.FormulaFile()), bytes.NewReader(c.ProofFile(format)), options)
			result.Proof.Close()
			reached, all := withRUPLemmas(c.Lists())
			checksAll := format.Hinted() || options.Strict || options.Engine != check.Fast || options.Derivation || options.Derive
			switch {
			case result.Verdict == check.Verified && !spec.RUP(reached, nil):
				t.Errorf("%s case %d: the refutation rests on a lemma that is not RUP", format, n)
			case err == nil && checksAll && !all:
				t.Errorf("%s case %d: a lemma that is not RUP passes", format, n)
			case err != nil && !format.Hinted() && c.Valid(format) && isDRUP(c.Lists()):
				t.Errorf("%s case %d: every lemma is RUP, but: %v", format, n, err)
			case err == nil:
				accepted++
			case causeOf(err) == check.NeedsRAT:
				needRAT++
			}
		}
		if accepted < 10 || needRAT < 10 {
			t.Errorf("%s: only %d proofs pass, and %d need RAT", format, accepted, needRAT)
		}
	}
}
