package diagnose_test

import (
	"context"
	"slices"
	"testing"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/diagnose"
)

// A countingContext counts how often it is asked for its error, which a diagnosis does for each candidate.
type countingContext struct {
	context.Context
	asked int
}

func (c *countingContext) Err() error {
	c.asked++
	return c.Context.Err()
}

func TestWitnessIsTriedOnceHoweverLongTheLemma(t *testing.T) {
	const a, b format.Lit = 2, 4
	lemma := format.Step{Clause: []format.Lit{a}, Witness: format.Witness{{From: a, To: format.True}}}
	for variable := range format.Lit(100) {
		lemma.Clause = append(lemma.Clause, 2*(3+variable))
	}
	ctx := &countingContext{Context: t.Context()}
	failed := diagnose.CountFailing(ctx, slices.Values([][]format.Lit{{a.Not(), b}}), []format.Step{lemma})
	if failed != 1 || ctx.asked != 1 {
		t.Errorf("%d lemmas fail, after %d tries of the one candidate", failed, ctx.asked)
	}
}
