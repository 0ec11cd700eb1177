package flat

import (
	"slices"
	"testing"
)

// longest fills a row and three blocks, and starts a fourth.
const longest = inRow + 3*inBlock + 1

// upTo returns the clause (1 2 ... n).
func upTo(n int) (clause []Lit) {
	for variable := range int32(n) {
		clause = append(clause, LitOf(variable+1))
	}
	return clause
}

// compacts makes a call, and reports whether some slot's blocks moved towards the front.
func compacts(k *Kernel, call func()) bool {
	before := slices.Clone(k.store.rows)
	call()
	for slot, old := range before {
		if rest := k.store.rows[slot].rest; firstBlock <= rest && rest < old.rest {
			return true
		}
	}
	return false
}

// Each literal of a hint counts, wherever it is stored, and so does each copy of one.
func TestEveryPlaceInAHint(t *testing.T) {
	// The bits that these two have in common are a literal too, and so are those of first and its negation.
	first, second := LitOf(32+1), LitOf(32+2)
	for length := 1; length <= longest; length++ {
		for i := range length {
			for j := range length {
				for _, other := range []Lit{first, first.Not(), second, LitOf(32)} {
					hint := upTo(length)
					hint[j], hint[i] = other, first
					lemma := append(without(without(hint, first), other), LitOf(40))
					hints, want := []Slot{1, 0}, other == first || i == j
					k := kernelOf([]Lit{first.Not()}, hint, upTo(longest))
					k.Stage(3, lemma)
					k.Confirm(0, 0, hints)
					confirmed := k.Commit() == 1
					outcome, culprit := k.Lemma(4, lemma, nil, hints, nil, [][]Slot{nil})
					if confirmed != want || (outcome == Accepted) != want || !want && (outcome != HintNotUnit || culprit != 1) {
						t.Fatalf("hint %v for %v: confirmed %t, outcome %d at slot %d", hint, lemma, confirmed, outcome, culprit)
					}
				}
			}
		}
	}
}

func TestCompactionKeepsEveryClause(t *testing.T) {
	k, want, compactions := kernelOf(lits(1)), map[Slot][]Lit{0: lits(1)}, 0
	for i := range 40 * longest {
		slot, clause := Slot(1+i*7%23), upTo(1+i%longest)
		slices.Reverse(clause) // so that no two lengths have the same blocks
		if compacts(k, func() { k.Lemma(slot, clause, nil, []Slot{0}, nil, nil) }) {
			compactions++
		}
		want[slot] = clause
		for slot, clause := range want {
			if got := clauseAt(k, slot); !slices.Equal(got, clause) {
				t.Fatalf("after lemma %d, slot %d shows %v, want %v", i, slot, got, clause)
			}
		}
	}
	// Too many would take quadratic time.
	if compactions < 10 || compactions > 4*longest {
		t.Errorf("%d compactions", compactions)
	}
}
