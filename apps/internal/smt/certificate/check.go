package certificate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format/dimacs"
)

// A Refutation shows that a skeleton's assertions contradict some assumptions.
type Refutation struct {
	Lemmas []Lemma

	// Proof refutes the skeleton's clauses, then a unit clause for each assumption, and then the lemmas.
	Proof  io.Reader
	Format check.Format
}

// A LemmaError says which lemma fails, counting from 0.
type LemmaError struct {
	Index int
	Rule  Rule
	Cause error
}

func (e *LemmaError) Error() string {
	return fmt.Sprintf("lemma %d (%v): %v", e.Index+1, e.Rule, e.Cause)
}

// Formula returns the clauses so far, and a unit clause for each assumption.
func (k *Skeleton) Formula(assumptions []term.Term) dimacs.Formula {
	var units dimacs.Formula
	for _, t := range assumptions {
		units = append(units, []int32{k.Literal(t)})
	}
	return slices.Concat(k.clauses, units)
}

// Refute returns nil only if the formulas that have been asserted, and the assumptions, have no model.
// The result is the kernel's, and has the trimmed proof if the options ask for it.
func (k *Skeleton) Refute(ctx context.Context, assumptions []term.Term, refutation Refutation, options check.Options) (check.Result, error) {
	formula := k.Formula(assumptions)
	if k.err != nil {
		return check.Result{}, k.err
	}
	for i := range refutation.Lemmas {
		lemma := &refutation.Lemmas[i]
		if err := k.checkLemma(lemma); err != nil {
			return check.Result{}, &LemmaError{Index: i, Rule: lemma.Rule, Cause: err}
		}
		if ctx.Err() != nil {
			return check.Result{}, context.Cause(ctx)
		}
		formula = append(formula, lemma.Clause)
	}
	options.Format = refutation.Format
	result, err := check.Run(ctx, bytes.NewReader(formula.Bytes()), refutation.Proof, options)
	if err == nil && result.Verdict != check.Verified {
		err = errors.New("the proof is not a refutation")
	}
	return result, err
}
