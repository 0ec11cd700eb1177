package flat

import "testing"

// derivation has (1 2 3 4) in slot 0, nothing in slot 1, and the lemma (5 -1) in slot 2.
func derivation(t *testing.T) *Checker {
	c, _ := parse("p cnf 4 2\n1 2 3 4 0\n2 0\n", 100, false)
	c.Delete(1)
	if outcome, _ := c.Lemma(2, lits(5, -1), nil, nil, nil, nil); outcome != Accepted {
		t.Fatalf("outcome %d", outcome)
	}
	return c
}

func TestDerives(t *testing.T) {
	for _, c := range []struct {
		name, goal      string
		numbers, places []int32
		slot            Slot
		want            bool
	}{
		{"in another order", "4 3 2 1 1 0", nil, []int32{3, 2, 1, 0, 0, 3, 2, 1, 0}, 0, true},
		{"a lemma", "-1 5 0", nil, []int32{1, 0, 1, 0}, 2, true},
		{"renumbered", "-1 7 0", []int32{7: 5}, []int32{1, 0, 1, 0}, 2, true},
		{"not renumbered", "-1 7 0", nil, []int32{1, 0, 1, 0}, 2, false},
		{"another sign", "1 5 0", nil, []int32{1, 0, 1, 0}, 2, false},
		{"shorter", "5 0", nil, []int32{0, 0, 0}, 2, false},
		{"longer", "5 -1 2 0", nil, []int32{0, 1, 1, 0, 1}, 2, false},
		{"places past the ends", "5 0", nil, []int32{0, 0, 1}, 2, false},
		{"negative places", "5 -1 0", nil, []int32{-1, -1, -1, -1}, 2, false},
		{"too few places", "5 -1 0", nil, []int32{0}, 2, false},
		{"too many places", "5 -1 0", nil, []int32{0, 1, 0, 1, 0}, 2, false},
		{"deleted", "2 0", nil, []int32{0, 0}, 1, false},
		{"the empty clause in a free slot", "0", nil, nil, 1, false},
		{"no such slot", "0", nil, nil, NoSlot, false},
		{"hints for one clause of two", "5 -1 0 2 0", nil, []int32{0, 1, 0, 1}, 2, false},
		{"a malformed goal", "5 -1 0 2", nil, []int32{0, 1, 0, 1}, 2, false},
	} {
		goal, _ := parse("p cnf 0 0\n"+c.goal, 100, true)
		if got := derivation(t).Derives(goal, c.numbers, []Slot{c.slot}, [][]int32{c.places}); got != c.want {
			t.Errorf("%s: %v", c.name, got)
		}
	}
}

// Each of these would put the goal's clause in slot 3, or take it from the goal, with no check.
func TestDerivesTakesNothingUnchecked(t *testing.T) {
	for name, cheat := range map[string]func(c, goal *Checker){
		"an input":       func(c, _ *Checker) { c.Input(3, lits(-2)) },
		"a staged lemma": func(c, _ *Checker) { c.Stage(3, lits(-2)) },
		"a changed goal": func(c, goal *Checker) {
			c.Lemma(3, lits(6), nil, nil, nil, nil)
			goal.Input(0, lits(6))
		},
	} {
		c := derivation(t)
		goal, _ := parse("p cnf 2 1\n-2 0\n", 100, false)
		if cheat(c, goal); c.Literal(3, 0) != goal.Literal(0, 0) {
			t.Errorf("%s: the clauses differ", name)
		}
		if c.Derives(goal, nil, []Slot{3}, [][]int32{{0, 0}}) {
			t.Errorf("%s is taken for a derivation", name)
		}
	}
}
