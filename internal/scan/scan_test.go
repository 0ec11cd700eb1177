package scan_test

import (
	"slices"
	"testing"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/scan"
)

func TestObserveTellsEachClauseRead(t *testing.T) {
	const a, b, c format.Lit = 2, 4, 6
	clauses := [][]format.Lit{{b.Not(), c}, {a, b}, {b.Not(), c.Not()}}
	engine := scan.New(format.FormulaOf(clauses...), nil)
	type reading struct {
		slot  format.Slot
		units int
	}
	var got []reading
	hints, conflict := engine.Observe([]format.Lit{a}, func(slot format.Slot, units int) { got = append(got, reading{slot, units}) })
	engine.Propagate([]format.Lit{b}) // nobody is told of this one
	if want := []reading{{0, 0}, {1, 0}, {2, 1}, {0, 2}}; !slices.Equal(got, want) {
		t.Errorf("read %v, want %v", got, want)
	}
	if !conflict || !slices.Equal(hints, []format.Slot{1, 2, 0}) {
		t.Errorf("conflict %v, after %v", conflict, hints)
	}
}
