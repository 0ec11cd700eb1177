package check

import (
	"context"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/diagnose"
	"github.com/lratify/lratify/spec"
)

// rehearse reads a proof for spec.Refutation, trying each step on the way.
// Refutation itself can neither be interrupted nor say where a proof fails.
func (r *run) rehearse(ctx context.Context, formula spec.Formula) (spec.Proof, error) {
	if r.kernel.Refuted() {
		return nil, nil
	}
	var proof spec.Proof
	var deleted diagnose.Recent
	fail := func(cause error) error {
		return r.diagnose(ctx, &failure{cause: cause, past: format.Past{Deleted: deleted.All, Live: func(yield func([]format.Lit) bool) {
			for i := 0; i < len(formula) && yield(r.litsOf(formula[i])); i++ {
			}
		}}})
	}
	stats := &r.result.Stats
	for step, err := range r.readSteps() {
		if err != nil {
			return nil, r.reject(ctx, err)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		next := spec.Step{Delete: step.Delete, Clause: make(spec.Clause, len(step.Clause))}
		for i, l := range step.Clause {
			next.Clause[i] = literalOf(r.variables.Compaction.Expand(l))
		}
		if !step.Delete {
			if !spec.RUP(formula, next.Clause) {
				if !spec.Redundant(formula, next.Clause) {
					return nil, fail(format.NewFlaw(step, nil))
				}
				if r.RUPOnly {
					return nil, r.blame(step.Position, step.Number, step.Clause, NeedsRAT)
				}
				stats.RATLemmas++
			}
			r.noteLemma(step.Number, step.Position)
			stats.Checked++
		}
		before := len(formula)
		proof, formula = append(proof, next), spec.Apply(formula, next)
		switch {
		case step.Ends():
			return proof, nil
		case len(formula) < before:
			deleted.Add(step.Clause, step.Position)
		case step.Delete:
			r.warn(step, AbsentClause)
		}
	}
	if r.Derivation {
		return proof, nil
	}
	return nil, fail(errNoEmptyClause)
}

func (r *run) litsOf(clause spec.Clause) []format.Lit {
	lits := make([]format.Lit, len(clause))
	for i, l := range clause {
		lits[i] = r.variables.Compaction.Shrink(format.Lit(max(2*l, 1-2*l)))
	}
	return lits
}
