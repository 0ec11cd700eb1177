package index

import (
	"testing"

	"github.com/lratify/lratify/format"
)

// A caller may add a clause that another Index has normalized, so this one has never seen its literals.
func TestFindPassesOverAnotherClauseOfTheSameHash(t *testing.T) {
	clauses := [][]format.Lit{{2, 4}, {1000, 2000}}
	x := New(len(clauses), func(slot format.Slot) []format.Lit { return clauses[slot] })
	x.Add(0, Hash(clauses[0]))
	x.Add(1, Hash(clauses[0]))
	if got := x.Find([]format.Lit{4, 2, 4}); got != 0 {
		t.Errorf("found slot %d", got)
	}
}
