package flat

import (
	"math"
	"slices"
	"testing"
)

// guessed returns a kernel with a RUP lemma in slot 3, and in slot 4 the RAT lemma (5), which bars its variable.
func guessed(t *testing.T) *Kernel {
	t.Helper()
	k := kernelOf(lits(1, 2), lits(1, -2), lits(-1, -3, 4))
	rup, _ := k.Lemma(3, lits(1), nil, []Slot{0, 1}, nil, nil)
	if rat, _ := k.Lemma(4, lits(5), nil, nil, nil, nil); rup != Accepted || rat != Accepted {
		t.Fatalf("the lemmas have outcomes %d and %d", rup, rat)
	}
	return k
}

func TestInput(t *testing.T) {
	for _, c := range []struct {
		name    string
		slot    Slot
		clause  []Lit
		outcome Outcome
	}{
		{"variable of a RUP lemma", 5, lits(-1, 2), Accepted},
		{"new variable", 5, lits(6), Accepted},
		{"in place of another clause", 0, lits(3), Accepted},
		{"empty clause", 5, nil, Accepted},
		{"negation of a RAT lemma", 5, lits(-5), Barred},
		{"barred variable that comes last", 0, lits(1, 2, 3, 5), Barred},
		{"far slot", 5 + stride, lits(1), TooFar},
		{"far variable", 5, lits(1000), TooFar},
		{"no slot", NoSlot, lits(1), TooLarge},
		{"variable 0", 5, []Lit{True}, TooLarge},
	} {
		k := guessed(t)
		want := clauseAt(k, c.slot)
		if c.outcome == Accepted {
			want = c.clause
		}
		outcome := k.Input(c.slot, c.clause)
		if got := clauseAt(k, c.slot); outcome != c.outcome || !slices.Equal(got, want) || k.Refuted() != (len(c.clause) == 0) {
			t.Errorf("%s: outcome %d, clause %v, refuted %t; want %d and %v", c.name, outcome, got, k.Refuted(), c.outcome, want)
		}
		if got, want := guessed(t).Load(c.clause), c.outcome != Barred && wellFormed(c.clause); got != want {
			t.Errorf("%s: Load gives %t", c.name, got)
		}
	}
}

func TestImplies(t *testing.T) {
	for _, c := range []struct {
		name    string
		clause  []Lit
		hints   []Slot
		outcome Outcome
		culprit Slot
	}{
		{"by a lemma and an input", lits(-3, 4), []Slot{3, 2}, Accepted, NoSlot},
		{"tautology", lits(6, -6), nil, Accepted, NoSlot},
		{"half a core", lits(-3), []Slot{3, 2}, Stalled, NoSlot},
		{"RAT is not enough", lits(6), nil, Stalled, NoSlot},
		{"empty clause", nil, []Slot{3}, Stalled, NoSlot},
		{"RAT lemma", lits(5), []Slot{4}, Barred, NoSlot},
		{"hint not unit", lits(4), []Slot{2}, HintNotUnit, 2},
		{"hint absent", lits(4), []Slot{9}, HintAbsent, 9},
		{"far variable", []Lit{math.MaxInt32}, nil, TooFar, NoSlot},
		{"negative literal", []Lit{-2}, nil, TooLarge, NoSlot},
	} {
		k := guessed(t)
		if outcome, culprit := k.Implies(c.clause, c.hints); outcome != c.outcome || culprit != c.culprit {
			t.Errorf("%s: got outcome %d at slot %d, want %d at %d", c.name, outcome, culprit, c.outcome, c.culprit)
		}
		if k.Slots() != 5 || k.Refuted() {
			t.Errorf("%s: %d slots, refuted %t", c.name, k.Slots(), k.Refuted())
		}
		k.Input(5, nil)
		if outcome, _ := k.Implies(c.clause, c.hints); outcome != Accepted {
			t.Errorf("%s: outcome %d once the inputs are refuted", c.name, outcome)
		}
	}
}

func TestWhatALemmaBars(t *testing.T) {
	for _, c := range []struct {
		name   string
		claim  claim
		barred []int32
	}{
		{"RUP, whatever its witness", claim{clause: lits(1, 2), witness: trues(1, 3), hints: []Slot{0}}, nil},
		{"refused", claim{clause: lits(-1)}, nil},
		{"RAT", claim{clause: lits(-3, 4)}, []int32{3}},
		{"PR", claim{clause: lits(3), witness: trues(3, -4)}, []int32{3, 4}},
		{"SR, but not the images", claim{clause: lits(3, -4), witness: witness{{LitOf(3), LitOf(4)}}}, []int32{3}},
	} {
		k := kernelOf(lits(1, 2))
		c.claim.submit(k, 1)
		for variable := range int32(6) {
			want := slices.Contains(c.barred, variable)
			if k.IsBarred(LitOf(variable)) != want || k.IsBarred(LitOf(-variable)) != want {
				t.Errorf("%s: variable %d should be barred: %t", c.name, variable, want)
			}
		}
	}
}

// A staged lemma is unchecked, so no conclusion may cite it, and no input may take its slot.
func TestInputsWaitForCommit(t *testing.T) {
	k := kernelOf(lits(1, 2))
	k.Stage(1, lits(1))
	if outcome, _ := k.Implies(lits(1), []Slot{1}); outcome != Staging || k.Input(1, lits(2)) != Staging || k.Load(lits(2)) {
		t.Error("a call went ahead of the batch")
	}
	k.Commit()
	if outcome, _ := k.Implies(lits(1), []Slot{1}); outcome != HintAbsent || k.Input(1, lits(2)) != Accepted || !k.Load(lits(2)) {
		t.Error("a call is still held up")
	}
}

func TestInputRefutesNoFile(t *testing.T) {
	c, _ := parse("p cnf 1 1\n1 0\n", 5, false)
	if outcome, _ := c.Implies(lits(1), []Slot{0}); outcome != Accepted || c.Input(1, lits(-1)) != Accepted {
		t.Fatal("the core or the input was refused")
	}
	c.Lemma(2, nil, nil, []Slot{0, 1}, nil, nil)
	if outcome, _ := c.Implies(nil, nil); outcome != Accepted || c.Refuted() {
		t.Errorf("the empty core has outcome %d, and the file is refuted: %t", outcome, c.Refuted())
	}
}
