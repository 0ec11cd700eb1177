package flat

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestWhatAStagedLemmaMayCite(t *testing.T) {
	// The lemmas (2), (3) and (3) go in slots 5, 4 and 3: the order of staging is what counts.
	for _, c := range []struct {
		name  string
		hints []Slot // of the second lemma
		live  int
	}{
		{"live clauses", []Slot{0, 1, 2}, 3},
		{"an earlier lemma", []Slot{5, 2}, 3},
		{"itself", []Slot{4}, 1},
		{"a later lemma", []Slot{3}, 1},
		{"a free slot", []Slot{6}, 1},
		{"no slot", []Slot{NoSlot}, 1},
		{"too little", []Slot{0, 1}, 1},
	} {
		k := kernelOf(lits(1), lits(-1, 2), lits(-2, 3))
		if !k.Stage(5, lits(2)) || !k.Stage(4, lits(3)) || !k.Stage(3, lits(3)) {
			t.Fatal("a lemma was not staged")
		}
		k.Confirm(0, 2, []Slot{4})
		k.Confirm(0, 1, c.hints)
		k.Confirm(0, 0, []Slot{0, 1})
		if got := k.Commit(); got != c.live {
			t.Errorf("%s: %d lemmas are live, want %d", c.name, got, c.live)
		}
	}
}

func TestCommitKeepsTheConfirmedPrefix(t *testing.T) {
	const lemmas = 5
	for confirmed := range 1 << lemmas {
		k, want := kernelOf(lits(1)), 0
		for i := range lemmas {
			k.Stage(Slot(1+i), upTo(1+3*i))
			if confirmed>>i&1 == 1 {
				k.Confirm(i, i, []Slot{0})
			}
		}
		for confirmed>>want&1 == 1 {
			want++
		}
		if got := k.Commit(); got != want || k.Staged() != 0 || k.Commit() != 0 {
			t.Errorf("confirmed %05b: %d lemmas are live, want %d", confirmed, got, want)
		}
		for i := range lemmas {
			if live := k.Size(Slot(1+i)) > 0; live != (i < want) {
				t.Errorf("confirmed %05b: lemma %d is live: %t", confirmed, i, live)
			}
		}
	}
}

// Else the unchecked lemma (-1) would refute a satisfiable formula.
func TestStagedLemmaIsNoHintForLemma(t *testing.T) {
	k := kernelOf(lits(1))
	k.Stage(1, lits(-1))
	if outcome, _ := k.Lemma(2, nil, nil, []Slot{0, 1}, nil, nil); outcome != Staging || k.Refuted() {
		t.Errorf("outcome %d", outcome)
	}
}

func TestBatchIsBounded(t *testing.T) {
	k, clause := kernelOf(lits(1)), lits(1)
	for slot := Slot(1); slot <= MaxStaged+1; slot++ {
		k.Stage(slot, clause)
	}
	k.Confirm(0, MaxStaged-1, []Slot{0, NoSlot})
	if k.Staged() != MaxStaged || k.staged[MaxStaged-1].confirmed {
		t.Errorf("%d lemmas are staged, or the last may cite a free slot", k.Staged())
	}
}

// The race detector is what makes this test strong: see `make test-race`.
func TestConfirmOnSeveralGoroutines(t *testing.T) {
	const workers, batch, batches = 4, 100, 5
	// The formula is (1), (-1 2), (-2 3) and so on. Each lemma is the next unit, with
	// enough copies of it to need a block.
	var text strings.Builder
	text.WriteString("p cnf 0 0\n1 0\n")
	for variable := 1; variable <= batch*batches; variable++ {
		fmt.Fprintln(&text, -variable, variable+1, 0)
	}
	c, _ := parse(text.String(), 100, true)
	for round := range batches {
		hints, previous := make([][]Slot, batch), Slot(c.Slots()-1)
		if round == 0 {
			previous = 0
		}
		for i := range batch {
			slot, variable := Slot(c.Slots()), round*batch+i+1
			if !c.Stage(slot, slices.Repeat(lits(int32(variable+1)), 1+i%longest)) {
				t.Fatalf("lemma %d was not staged", variable)
			}
			hints[i], previous = []Slot{previous, Slot(variable)}, slot
		}
		want := batch
		if round == batches-1 { // the first of several bad lemmas is the one that counts
			want = batch / 3
			hints[want], hints[want+1], hints[batch-1] = nil, nil, nil
		}
		var group sync.WaitGroup
		for worker := range workers {
			group.Go(func() {
				for i := batch - 1 - worker; i >= 0; i -= workers {
					c.Confirm(worker, i, hints[i])
				}
			})
		}
		group.Wait()
		if got := c.Commit(); got != want {
			t.Fatalf("batch %d: %d lemmas are live, want %d", round, got, want)
		}
	}
}
