package fast_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lratify/lratify/bench/family"
	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
)

func lits(clause []int32) []format.Lit {
	out := make([]format.Lit, len(clause))
	for i, l := range clause {
		out[i] = format.Lit(max(2*l, 1-2*l))
	}
	return out
}

func pigeonhole(holes int32) (*flat.Kernel, format.Formula, format.Steps) {
	formula, proof := family.Pigeonhole(holes)
	kernel := new(flat.Kernel)
	var clauses [][]format.Lit
	for _, clause := range formula {
		clauses = append(clauses, lits(clause))
		kernel.Load(lits(clause))
	}
	view := format.Formula{Variables: int(holes * (holes + 1)), Size: len(clauses), Clauses: slices.Values(clauses)}
	return kernel, view, func(yield func(*format.Step, error) bool) {
		for step := range proof {
			if !yield(&format.Step{Number: 1, Delete: step.Delete, Clause: lits(step.Clause)}, nil) {
				return
			}
		}
	}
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
		for _, slot := range step.Deleted {
			kernel.Delete(slot)
		}
		if outcome, _ := kernel.Lemma(step.Slot, step.Clause, step.Hints, step.Cases); outcome != flat.Accepted {
			t.Fatalf("outcome %d", outcome)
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
