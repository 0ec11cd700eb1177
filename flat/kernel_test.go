package flat

import (
	"math"
	"slices"
	"testing"
)

func lits(literals ...int32) []Lit {
	clause := make([]Lit, len(literals))
	for i, l := range literals {
		clause[i] = Lit(max(2*l, 1-2*l))
	}
	return clause
}

func kernelOf(clauses ...[]Lit) *Kernel {
	k := new(Kernel)
	for _, clause := range clauses {
		k.Load(clause)
	}
	return k
}

func clauseAt(k *Kernel, slot Slot) (clause []Lit) {
	for i := range k.Size(slot) {
		clause = append(clause, k.Literal(slot, i))
	}
	return clause
}

func TestLemma(t *testing.T) {
	formula := [][]Lit{lits(1, 2), lits(-1, 3), lits(4, -1, -1), lits(-2, 3), lits(-2, 4, 4), lits(5, -5), lits(-6, -7)}
	for _, c := range []struct {
		name    string
		clause  []Lit
		hints   []Slot
		cases   [][]Slot
		outcome Outcome
		culprit Slot
	}{
		{"RUP", lits(3), []Slot{1, 3, 0}, nil, Accepted, NoSlot},
		{"repeated literal in a hint", lits(4), []Slot{2, 0, 4}, nil, Accepted, NoSlot},
		{"hint that is already true", lits(3), []Slot{1, 1, 3, 0}, nil, Accepted, NoSlot},
		{"hints after the conflict", lits(3), []Slot{1, 3, 0, 99}, nil, Accepted, NoSlot},
		{"tautology", lits(-1, 1), nil, nil, Accepted, NoSlot},
		{"RAT with no candidate", lits(8), nil, nil, Accepted, NoSlot},
		{"RAT", lits(1), []Slot{0}, [][]Slot{{1, 3}, {2, 4}}, Accepted, NoSlot},
		{"cases in any order", lits(1), []Slot{0}, [][]Slot{{2, 4}, {1, 3}}, Accepted, NoSlot},
		{"RAT case with a true literal", lits(6, 7), nil, [][]Slot{{6}}, Accepted, NoSlot},
		{"empty clause with no hints", nil, nil, nil, Stalled, NoSlot},
		{"hint not unit", lits(3), []Slot{0}, nil, HintNotUnit, 0},
		{"tautology as a hint", nil, []Slot{5}, nil, HintNotUnit, 5},
		{"hint beyond the slots", lits(3), []Slot{7}, nil, HintAbsent, 7},
		{"absent candidate", lits(1), nil, [][]Slot{{9}}, HintAbsent, 9},
		{"empty case", lits(1), nil, [][]Slot{{}}, HintAbsent, NoSlot},
		{"variable 0", []Lit{1}, nil, nil, TooLarge, NoSlot},
		{"negative literal", []Lit{-2}, nil, nil, TooLarge, NoSlot},
		{"candidate left out", lits(1), []Slot{0}, [][]Slot{{1, 3}}, CaseMissing, NoSlot},
		{"candidate given twice", lits(1), []Slot{0}, [][]Slot{{1, 3}, {1, 3}, {1, 3}}, CaseRepeated, 1},
		{"case with no conflict", lits(1), []Slot{0}, [][]Slot{{1, 3}, {2}}, CaseStalled, 2},
		{"case that leans on the last", lits(1), []Slot{0}, [][]Slot{{1, 3}, {2, 3}}, CaseStalled, 2},
		{"bad hint in a case", lits(1), []Slot{0}, [][]Slot{{1, 6}}, HintNotUnit, 6},
	} {
		k := kernelOf(formula...)
		outcome, culprit := k.Lemma(7, c.clause, nil, c.hints, nil, c.cases)
		if outcome != c.outcome || culprit != c.culprit {
			t.Errorf("%s: got outcome %d at slot %d, want %d at %d", c.name, outcome, culprit, c.outcome, c.culprit)
		}
		if stored := k.Size(7) > 0; stored != (c.outcome == Accepted) || k.Refuted() {
			t.Errorf("%s: stored %v, refuted %v", c.name, stored, k.Refuted())
		}
	}
}

// Each lemma takes a stamp, so these go round all of them twice. The first clause would be a
// conflict if an old stamp came back, and the second if the stamp of unused literals did.
func TestStampsWrap(t *testing.T) {
	for hint := range Slot(2) {
		k := kernelOf(lits(1, 2), lits(3, 4))
		if outcome, _ := k.Lemma(2, lits(1, 2), nil, []Slot{0}, nil, nil); outcome != Accepted {
			t.Fatalf("first lemma: outcome %d", outcome)
		}
		for i := range 2 * (math.MaxUint16 + 1) {
			if outcome, _ := k.Lemma(3, nil, nil, []Slot{hint}, nil, nil); outcome != HintNotUnit {
				t.Fatalf("empty clause %d, with hint %d: outcome %d", i, hint, outcome)
			}
		}
		if outcome, _ := k.Lemma(3, lits(1, 2), nil, []Slot{0}, nil, nil); outcome != Accepted {
			t.Errorf("last lemma: outcome %d", outcome)
		}
	}
}

func TestDeletedClauseIsNeitherHintNorCandidate(t *testing.T) {
	k := kernelOf(lits(1))
	k.Delete(0)
	k.Delete(0)
	k.Delete(50)
	if outcome, _ := k.Lemma(1, lits(-1), nil, nil, nil, nil); outcome != Accepted {
		t.Errorf("RAT: outcome %d", outcome)
	}
	if outcome, _ := k.Lemma(2, nil, nil, []Slot{0, 1}, nil, nil); outcome != HintAbsent || k.Refuted() {
		t.Errorf("empty clause: outcome %d", outcome)
	}
}

func TestOverwritingDeletes(t *testing.T) {
	k := kernelOf(lits(1))
	k.Lemma(0, lits(2), nil, nil, nil, nil)
	if outcome, _ := k.Lemma(1, lits(-1), nil, nil, nil, nil); outcome != Accepted {
		t.Errorf("outcome %d", outcome)
	}
}

func TestLoadTakesVariablesUpToTheLimit(t *testing.T) {
	k := new(Kernel)
	if !k.Load(lits(-MaxVariable)) || k.Load(lits(MaxVariable+1)) || k.Slots() != 1 {
		t.Errorf("%d clauses were loaded", k.Slots())
	}
}

func TestKernelKeepsItsOwnCopy(t *testing.T) {
	clause := lits(1, 2)
	k := kernelOf(clause)
	clause[0] = 99
	if got := clauseAt(k, 0); !slices.Equal(got, lits(1, 2)) {
		t.Errorf("got %v", got)
	}
}

func TestRefuted(t *testing.T) {
	k := kernelOf(lits(1), lits(-1))
	if k.Refuted() {
		t.Error("refuted before the empty clause")
	}
	if k.Lemma(2, nil, nil, []Slot{0, 1}, nil, nil); !k.Refuted() || !kernelOf(nil).Refuted() {
		t.Error("not refuted by the empty clause")
	}
}
