package fast_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/family"
	"github.com/lratify/lratify/refine"
)

var lits = format.Lits[int32]

func formulaOf(variables int, clauses ...[]format.Lit) format.Formula {
	return format.Formula{Variables: variables, Size: len(clauses), Clauses: slices.Values(clauses)}
}

func streamOf(steps ...*format.Step) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		for _, step := range steps {
			if !yield(step, nil) {
				return
			}
		}
	}
}

func pigeonhole(holes int32) (*flat.Kernel, format.Formula, format.Steps) {
	formula, proof := family.Pigeonhole(holes)
	kernel := new(flat.Kernel)
	var clauses [][]format.Lit
	for _, clause := range formula {
		clauses = append(clauses, lits(clause))
		kernel.Load(lits(clause))
	}
	var steps []*format.Step
	keep := func(kind format.Kind) family.Sink {
		return func(clause ...int32) {
			steps = append(steps, &format.Step{Number: 1, Kind: kind, Clause: lits(clause)})
		}
	}
	proof(keep(format.Add), keep(format.Delete))
	return kernel, formulaOf(int(holes*(holes+1)), clauses...), streamOf(steps...)
}

func TestHintsComeBackFromTheTemporaryFile(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	kernel, formula, steps := pigeonhole(22)
	refutation, err := fast.Backward(t.Context(), formula, steps, fast.Options{Threads: 2, HintBudget: 1})
	if err != nil {
		t.Fatal(err)
	}
	for step, err := range refutation.Steps {
		if err != nil {
			t.Fatal(err)
		}
		if err := refine.Apply(kernel, step); err != nil {
			t.Fatal(err)
		}
	}
	if err := refutation.Close(); err != nil || !kernel.Refuted() {
		t.Errorf("refuted %v, error %v", kernel.Refuted(), err)
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestTemporaryFileIsNeededOnlyPastTheBudget(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	_, formula, steps := pigeonhole(22)
	if _, err := fast.Backward(t.Context(), formula, steps, fast.Options{}); err != nil {
		t.Errorf("within the budget: %v", err)
	}
	if _, err := fast.Backward(t.Context(), formula, steps, fast.Options{HintBudget: 1}); err == nil {
		t.Error("past the budget: no error")
	}
}

func TestUnreadableHintsGiveAnError(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	_, formula, steps := pigeonhole(22)
	refutation, err := fast.Backward(t.Context(), formula, steps, fast.Options{HintBudget: 1})
	if err != nil {
		t.Fatal(err)
	}
	if err := refutation.Close(); err != nil {
		t.Fatal(err)
	}
	for _, err = range refutation.Steps {
	}
	if !errors.Is(err, os.ErrClosed) {
		t.Errorf("the steps end in %v", err)
	}
}

func TestProgressRisesToTheTotal(t *testing.T) {
	_, formula, steps := pigeonhole(8)
	var shares []float64
	options := fast.Options{Threads: 2, Progress: func(done, total int64) { shares = append(shares, float64(done)/float64(total)) }}
	if _, err := fast.Backward(t.Context(), formula, steps, options); err != nil {
		t.Fatal(err)
	}
	if last := len(shares) - 1; last < 1 || !slices.IsSorted(shares) || shares[0] < 0 || shares[0] > 0.1 || shares[last] < 0.9 || shares[last] > 1 {
		t.Errorf("shares done: %.2f", shares)
	}
}

func TestCancellingGivesTheCause(t *testing.T) {
	_, formula, steps := pigeonhole(8)
	ctx, cancel := context.WithCancelCause(t.Context())
	cause := errors.New("enough")
	options := fast.Options{Threads: 1, Progress: func(int64, int64) { cancel(cause) }}
	if _, err := fast.Backward(ctx, formula, steps, options); !errors.Is(err, cause) {
		t.Errorf("got %v", err)
	}
}

func TestCoreCountsOnlyTheClausesUsed(t *testing.T) {
	for name, c := range map[string]struct {
		clauses [][]int32
		steps   []*format.Step
		core    int
	}{
		"an unused clause":             {[][]int32{{1}, {3, 4}, {-1, 2}, {-2}}, nil, 3},
		"units that lead to no result": {[][]int32{{1, 5}, {1, 2}, {1, 6}, {-2, 4}, {-2, -4}, {-1, 3}, {-1, -3}}, []*format.Step{{Number: 1, Clause: lits([]int32{1})}}, 5},
	} {
		var clauses [][]format.Lit
		for _, clause := range c.clauses {
			clauses = append(clauses, lits(clause))
		}
		refutation, err := fast.Backward(t.Context(), formulaOf(6, clauses...), streamOf(c.steps...), fast.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if refutation.Core != c.core {
			t.Errorf("%s: the core has %d clauses, want %d", name, refutation.Core, c.core)
		}
	}
}

// Going through the proof again with all deletions applied would blame the first
// wrong lemma, which the conflict does not need.
func TestDeletedReasonLeavesAnUnrelatedFlawStanding(t *testing.T) {
	formula := formulaOf(5, lits([]int32{1}), lits([]int32{-2, 3}), lits([]int32{-2, -3}), lits([]int32{4, 5}))
	steps := streamOf(
		&format.Step{Kind: format.Delete, Clause: lits([]int32{1})},
		&format.Step{Number: 1, Clause: lits([]int32{-4})},
		&format.Step{Number: 2, Clause: lits([]int32{2})},
	)
	_, err := fast.Backward(t.Context(), formula, steps, fast.Options{Threads: 1})
	if flaw, ok := errors.AsType[*format.Flaw](err); !ok || flaw.Lemma.Number != 2 {
		t.Errorf("got %v, want a flaw in lemma 2", err)
	}
}

// The lemma holds only once the unit is gone, which takes a second pass.
func TestContextEndsThePassThatAppliesAllDeletions(t *testing.T) {
	formula := formulaOf(3, lits([]int32{1, 2}), lits([]int32{1, -2}), lits([]int32{-1, 2}), lits([]int32{-1, -2}), lits([]int32{3}))
	steps := streamOf(&format.Step{Kind: format.Delete, Clause: lits([]int32{3})}, &format.Step{Number: 1, Clause: lits([]int32{-3})})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	refutation, err := fast.Backward(ctx, formula, steps, fast.Options{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer refutation.Close()
	cancel()
	for _, err = range refutation.Steps {
		break
	}
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
