package fast_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
)

// failureOf returns the failure of a proof, whichever reading finds it.
func failureOf(t *testing.T, formula format.Formula, steps []*format.Step) *format.Failure {
	refutation, err := fast.Backward(t.Context(), formula, streamOf(steps...), fast.Options{})
	if err == nil {
		defer refutation.Close()
		for _, err = range refutation.Steps {
		}
	}
	failure, ok := errors.AsType[*format.Failure](err)
	if !ok {
		t.Fatalf("got %v, want a failure", err)
	}
	return failure
}

// The deletion of a fact's reason shows only if it was applied.
func TestFailureTellsWhatWasLiveAndWhereClausesWereDeleted(t *testing.T) {
	reason, other, left, right := lits([]int32{1}), lits([]int32{4, 5}), lits([]int32{-2, 3}), lits([]int32{-2, -3})
	formula := formulaOf(5, reason, other, left, right)
	deletions := []*format.Step{
		{Kind: format.Delete, Clause: reason, Position: format.Position{Line: 2}},
		{Kind: format.Delete, Clause: other, Position: format.Position{Line: 5}},
	}
	unfounded, opposite := &format.Step{Number: 1, Clause: lits([]int32{2})}, &format.Step{Number: 1, Clause: lits([]int32{-1})}
	for name, c := range map[string]struct {
		lemmas  []*format.Step
		live    [][]format.Lit
		deleted []*format.Step
	}{
		"no conflict":                 {nil, [][]format.Lit{reason, left, right}, deletions[1:]},
		"empty clause":                {[]*format.Step{{Number: 1}}, [][]format.Lit{reason, left, right}, deletions[1:]},
		"wrong lemma":                 {[]*format.Step{unfounded}, [][]format.Lit{reason, left, right}, deletions[1:]},
		"all deletions, no conflict":  {[]*format.Step{opposite}, [][]format.Lit{left, right, opposite.Clause}, deletions},
		"all deletions, empty clause": {[]*format.Step{opposite, {Number: 2}}, [][]format.Lit{left, right, opposite.Clause}, deletions},
		"all deletions, wrong lemma":  {[]*format.Step{opposite, {Number: 2, Clause: unfounded.Clause}}, [][]format.Lit{left, right, opposite.Clause}, deletions},
	} {
		var got, want []string
		show := func(clause []format.Lit, at format.Position) string {
			return fmt.Sprint(slices.Sorted(slices.Values(clause)), at.Line)
		}
		past := failureOf(t, formula, slices.Concat(deletions, c.lemmas))
		for clause := range past.Live {
			got = append(got, show(clause, format.Position{}))
		}
		for clause, at := range past.Deleted {
			got = append(got, show(clause, at))
		}
		for _, clause := range c.live {
			want = append(want, show(clause, format.Position{}))
		}
		for _, step := range c.deleted {
			want = append(want, show(step.Clause, step.Position))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: clauses, with the lines that delete them:\n got %q\nwant %q", name, got, want)
		}
	}
}
