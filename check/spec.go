package check

import (
	"context"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/spec"
)

// rehearse reads a proof for spec.Refutation, trying each step on the way.
// Refutation itself can neither be interrupted nor say where a proof fails.
func (r *run) rehearse(ctx context.Context, formula spec.Formula) (spec.Proof, error) {
	if r.kernel.Refuted() {
		return nil, nil
	}
	var proof spec.Proof
	stats := &r.result.Stats
	for step, err := range r.readDRAT() {
		if err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		next := spec.Step{Delete: step.Delete, Clause: make(spec.Clause, len(step.Clause))}
		for i, l := range step.Clause {
			next.Clause[i] = literalOf(l)
		}
		if !step.Delete {
			if !spec.RUP(formula, next.Clause) {
				if !spec.Redundant(formula, next.Clause) {
					return nil, r.reject(format.NewFlaw(step, failingCandidate(formula, next.Clause)))
				}
				stats.RATLemmas++
			}
			r.noteLemma(step.Number, step.Position)
			stats.Checked++
		}
		proof, formula = append(proof, next), spec.Apply(formula, next)
		if step.Ends() {
			return proof, nil
		}
	}
	return nil, r.stopsShort(NoEmptyClause)
}

// failingCandidate returns the first clause that keeps the lemma from being RAT.
func failingCandidate(formula spec.Formula, lemma spec.Clause) []format.Lit {
	if len(lemma) == 0 {
		return nil
	}
	var lits []format.Lit
	for _, l := range formula[slices.IndexFunc(formula, func(candidate spec.Clause) bool {
		return slices.Contains(candidate, -lemma[0]) && !spec.RUP(formula, spec.Resolvent(lemma, lemma[0], candidate))
	})] {
		lits = append(lits, format.Lit(max(2*l, 1-2*l)))
	}
	return lits
}
