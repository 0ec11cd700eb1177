package fast_test

import (
	"slices"
	"testing"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
)

func TestObserveFollowsPropagation(t *testing.T) {
	formula := formulaOf(5, lits([]int32{1, 2}), lits([]int32{-2, 3}), lits([]int32{-2, -3, 4}), lits([]int32{5}))
	for _, c := range []struct {
		clause, implied []int32
		conflict        bool
	}{
		{[]int32{4}, nil, false},
		{[]int32{1}, []int32{2, 3, 4}, false},
		{[]int32{1, -5}, []int32{2, 3, 4}, false},
		{[]int32{1, 3}, []int32{2}, true},
		{[]int32{1, 5}, nil, true},
	} {
		visits, conflict := fast.NewForward(formula, fast.Rules{}, nil).Observe(lits(c.clause))
		var implied []format.Lit
		for _, visit := range visits {
			if visit.Implied != 0 {
				implied = append(implied, visit.Implied)
			}
		}
		if conflict != c.conflict || !slices.Equal(implied, lits(c.implied)) {
			t.Errorf("%v: conflict %v, after %+v", c.clause, conflict, visits)
		}
	}
}

func TestClauseIsNilForAFreeSlot(t *testing.T) {
	kept, deleted := lits([]int32{1, 2}), lits([]int32{-1, 3})
	engine := fast.NewForward(formulaOf(3, kept, deleted), fast.Rules{}, func(*format.Step) {})
	engine.Delete(engine.Find(deleted))
	if got := engine.Clause(0); !slices.Equal(slices.Sorted(slices.Values(got)), kept) {
		t.Errorf("the live slot has %v", got)
	}
	if got := engine.Clause(1); got != nil {
		t.Errorf("the free slot has %v", got)
	}
}
