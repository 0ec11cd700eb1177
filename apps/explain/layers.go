package explain

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/scan"
	"github.com/lratify/lratify/internal/words"
	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// PerLayer holds something for each layer.
type PerLayer[T any] struct {
	Spec T `json:"spec"`
	Flat T `json:"flat"`
	Fast T `json:"fast"`
}

// Layers shows the layers' clauses as a lemma finds them. The abstraction
// functions have been seen to take each to the one above.
type Layers struct {
	PerLayer[[]Row]
	Facts []int32 `json:"facts"` // what fast knows with no assumption

	// Excerpt says that the layers hold only the clauses that the lemma needs. That is a
	// scan's best case, so their counts of reads mean little.
	Excerpt bool `json:"excerpt"`
}

// A Row is an item of spec's list, or a slot. A free slot has no literals.
type Row struct {
	Clause
	Codes []format.Lit `json:"codes,omitempty"` // as the array holds them
}

// A Tick is a layer's work up to its next propagation or, for the last, up to the end.
type Tick struct {
	Literal  int32 `json:"literal,omitempty"`
	Reason   int   `json:"reason"` // the row that forces it, or that is false; or -1
	Conflict bool  `json:"conflict,omitempty"`

	Reads   int             `json:"reads"` // of clauses
	Touched []int           `json:"touched"`
	Skipped []int           `json:"skipped,omitempty"` // for a true blocker
	Watched map[int][]int32 `json:"watched,omitempty"` // by row, afterwards
}

func (t *Tick) read(row int) {
	if t.Reads++; !slices.Contains(t.Touched, row) {
		t.Touched = append(t.Touched, row)
	}
}

func (s *workingSet) rows(clauses [][]format.Lit) []Row {
	rows := make([]Row, len(clauses))
	for i, clause := range clauses {
		if len(clause) > 0 {
			rows[i] = Row{Clause{Name: s.live.find(clause).Name, Literals: s.variables.Export(clause)}, clause}
		}
	}
	return rows
}

func (s *workingSet) showLayers() *Layers {
	lists := litsOf(s.lockstep.Formula())
	kernel, _ := s.lockstep.Kernels()
	state := s.lockstep.Fast()
	layers := &Layers{Excerpt: s.excerpt, PerLayer: PerLayer[[]Row]{s.rows(lists), s.rows(refine.KernelToFlat(kernel)), s.rows(state.Clauses)}}
	for _, fact := range state.Facts {
		layers.Facts = append(layers.Facts, s.number(fact.Literal))
	}
	return layers
}

func (s *workingSet) number(l format.Lit) int32 {
	return s.variables.ExportTo(s.exported[:0], []format.Lit{l})[0]
}

// specRun takes spec's own assignment, and finds where in its rounds each literal came.
func (s *workingSet) specRun(clause spec.Clause) (ticks []Tick) {
	formula, assumed := s.lockstep.Formula(), spec.Negation(clause)
	final := spec.Propagate(formula, assumed)
	tick, known := Tick{Reason: -1}, len(assumed)
	for round, grew := 0, true; grew && round < len(formula); round++ {
		grew = false
		for row, other := range formula {
			if tick.read(row); known < len(final) && slices.Equal(spec.Remaining(other, final[:known]), spec.Clause{final[known]}) {
				tick.Literal, tick.Reason = s.number(format.Lits(final)[known]), row
				ticks, tick, known, grew = append(ticks, tick), Tick{Reason: -1}, known+1, true
			}
		}
	}
	tick.Conflict = spec.Conflict(formula, final)
	for row, other := range formula {
		if tick.read(row); len(spec.Remaining(other, final)) == 0 {
			tick.Reason = row
			break
		}
	}
	return append(ticks, tick)
}

// scanRun completes the ticks in which the scanning engine's reads were counted.
func scanRun(ticks []Tick, hints []format.Slot, e *Episode) []Tick {
	for len(ticks) <= len(e.Units) {
		ticks = append(ticks, Tick{Reason: -1})
	}
	for i, slot := range hints {
		if ticks[i].Reason = int(slot); i < len(e.Units) {
			ticks[i].Literal = e.Units[i].Literal
		}
	}
	ticks[len(e.Units)].Conflict = e.Refuted
	return ticks
}

func (s *workingSet) fastRun(clause []format.Lit) (ticks []Tick) {
	visits, conflict := s.lockstep.ObserveFast(clause)
	tick := Tick{Reason: -1, Watched: map[int][]int32{}}
	for _, visit := range visits {
		row := int(visit.Clause)
		if visit.Blocked {
			tick.Skipped = append(tick.Skipped, row)
			continue
		}
		tick.read(row)
		if tick.Watched[row] = s.variables.Export(visit.Watched[:]); visit.Implied != 0 {
			tick.Literal, tick.Reason = s.number(visit.Implied), row
			ticks, tick = append(ticks, tick), Tick{Reason: -1, Watched: map[int][]int32{}}
		}
	}
	if tick.Conflict = conflict; conflict && len(visits) > 0 {
		tick.Reason = int(visits[len(visits)-1].Clause)
	}
	return append(ticks, tick)
}

// comparedUpTo is how many live clauses compareReads is given.
const comparedUpTo = 250_000

// compareReads says what the watches save, on clauses that are too many to show.
func compareReads(formula format.Formula, clause []format.Lit) string {
	scanned := 0
	engine := scan.New(formula, nil)
	engine.Rounds = mostRounds
	_, conflict := engine.Observe(clause, func(format.Slot, int) { scanned++ })
	reads := words.Count(scanned, "clause")
	if !conflict && scanned == mostRounds*formula.Size {
		reads = "at least " + reads
	}
	visits, _ := fast.NewForward(formula, fast.Rules{}, nil).Observe(clause)
	watched := len(slices.DeleteFunc(visits, func(visit fast.Visit) bool { return visit.Blocked }))
	return fmt.Sprintf("To try it for RUP on all of them, flat's scan reads %s, and fast reads %d.", reads, watched)
}
