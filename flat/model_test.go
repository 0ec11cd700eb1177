package flat

import "testing"

func TestSolves(t *testing.T) {
	const text = "p cnf 3 2\n1 -2 0\n2 2 -1 1 3 0\n"
	for _, c := range []struct {
		signs   []int8
		failing Slot
	}{
		{[]int8{0, 1}, NoSlot},
		{[]int8{1, 0, -128, 127}, NoSlot},
		{[]int8{0, -1, 1, 1}, 0},
		{[]int8{0, 0, -1}, 1}, // a tautology needs a value too
		{[]int8{-1}, 0},
		{nil, 0},
	} {
		checker, _ := parse(text, 100, false)
		if solved, failing := checker.Solves(c.signs); solved != (c.failing == NoSlot) || failing != c.failing {
			t.Errorf("%v: %v at slot %d, want slot %d", c.signs, solved, failing, c.failing)
		}
	}
}

func TestOnlyAFileHasAModel(t *testing.T) {
	unfinished := new(Checker)
	unfinished.Feed([]byte("p cnf 1 2\n1 0\n"))
	empty, _ := parse("p cnf 1 1\n0\n", 100, false)
	checkers := map[string]*Checker{"unread": new(Checker), "unfinished": unfinished, "with the empty clause": empty}
	for name, step := range map[string]func(*Checker){
		"Lemma":  func(c *Checker) { c.Lemma(1, lits(1), nil, []Slot{0}, nil, nil) },
		"Input":  func(c *Checker) { c.Input(1, lits(1)) },
		"Delete": func(c *Checker) { c.Delete(1) },
		"Stage":  func(c *Checker) { c.Stage(2, lits(1)) },
	} {
		checkers[name], _ = parse("p cnf 1 2\n1 0\n-1 0\n", 100, false)
		if step(checkers[name]); checkers[name].HoldsFile() {
			t.Errorf("after %s the checker says that it holds its file", name)
		}
	}
	for name, checker := range checkers {
		if solved, _ := checker.Solves([]int8{0, 1}); solved {
			t.Errorf("%s: the model is accepted", name)
		}
	}
}
