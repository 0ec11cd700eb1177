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

	// Refuted says that the facts make a clause false, so that fast assumes nothing.
	Refuted bool `json:"refuted,omitempty"`

	// Excerpt says that the layers hold only the clauses that the lemma needs. That is a
	// scan's best case, so their counts of reads mean little.
	Excerpt bool `json:"excerpt"`
}

// A Row is an item of spec's list, or a slot. A free slot has no literals.
type Row struct {
	Clause
	Codes []format.Lit `json:"codes,omitempty"` // as flat's array holds them
}

// A Tick is a layer's work up to its next propagation or, for the last, up to the end.
type Tick struct {
	Literal  int32 `json:"literal,omitempty"`
	Reason   int   `json:"reason"` // the row that forces it, or that is to blame for the conflict; or -1
	Conflict bool  `json:"conflict,omitempty"`
	Denied   int32 `json:"denied,omitempty"` // a fact, if the conflict is that it is assumed false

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

func readsIn(ticks []Tick) (reads int) {
	for _, tick := range ticks {
		reads += tick.Reads
	}
	return reads
}

// rows takes clauses as the layers number them.
func (s *workingSet) rows(clauses [][]format.Lit, withCodes bool) []Row {
	return mapped(clauses, func(clause []format.Lit) (row Row) {
		if clause = s.numbering.expandClause(clause); len(clause) > 0 {
			row.Clause = Clause{Name: s.live.find(clause).Name, Literals: s.variables.Export(clause)}
		}
		if withCodes {
			row.Codes = clause
		}
		return row
	})
}

func (s *workingSet) showLayers() *Layers {
	kernel, _ := s.lockstep.Kernels()
	return &Layers{
		PerLayer: PerLayer[[]Row]{
			Spec: s.rows(litsOf(s.lockstep.Formula()), false),
			Flat: s.rows(refine.KernelToFlat(kernel), true),
			Fast: s.rows(s.fastState.Clauses, false),
		},
		Facts:   mapped(s.fastState.Facts, func(fact fast.Fact) int32 { return s.fromLayers(fact.Literal) }),
		Refuted: s.fastState.Conflict != format.NoSlot,
		Excerpt: s.excerpt,
	}
}

// fromLayers returns a literal of the layers as the files write it.
func (s *workingSet) fromLayers(l format.Lit) int32 { return s.number(s.numbering.expand(l)) }

func (s *workingSet) number(l format.Lit) int32 {
	return s.variables.ExportTo(s.exported[:0], []format.Lit{l})[0]
}

// specRun takes spec's own assignment, and finds where in its rounds each literal came.
func (s *workingSet) specRun(clause []format.Lit) (ticks []Tick) {
	formula, assumed := s.lockstep.Formula(), spec.Negation(s.forLayers(clause))
	final := spec.Propagate(formula, assumed)
	tick, known := Tick{Reason: -1}, len(assumed)
	for round, grew := 0, true; grew && round < len(formula); round++ {
		grew = false
		for row, other := range formula {
			if tick.read(row); known < len(final) && slices.Equal(spec.Remaining(other, final[:known]), spec.Clause{final[known]}) {
				tick.Literal, tick.Reason = s.fromLayers(format.Lits(final)[known]), row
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
	clause = s.numbering.compactClause(clause)
	visits, conflict := s.lockstep.ObserveFast(clause)
	if conflict && len(visits) == 0 {
		return []Tick{s.conflictAtOnce(clause)}
	}
	tick := Tick{Reason: -1, Watched: map[int][]int32{}}
	for _, visit := range visits {
		row := int(visit.Clause)
		if visit.Blocked {
			tick.Skipped = append(tick.Skipped, row)
			continue
		}
		tick.read(row)
		if tick.Watched[row] = mapped(visit.Watched[:], s.fromLayers); visit.Implied != 0 {
			tick.Literal, tick.Reason = s.fromLayers(visit.Implied), row
			ticks, tick = append(ticks, tick), Tick{Reason: -1, Watched: map[int][]int32{}}
		}
	}
	if tick.Conflict = conflict; conflict {
		tick.Reason = int(visits[len(visits)-1].Clause)
	}
	return append(ticks, tick)
}

// conflictAtOnce finds the clause to blame when fast has a conflict before it visits a watch.
// There is none if the assumptions alone give a variable both values.
func (s *workingSet) conflictAtOnce(clause []format.Lit) Tick {
	if s.fastState.Conflict != format.NoSlot {
		return Tick{Conflict: true, Reason: int(s.fastState.Conflict)}
	}
	for _, fact := range s.fastState.Facts {
		if slices.Contains(clause, fact.Literal) {
			return Tick{Conflict: true, Reason: int(fact.Reason), Denied: s.fromLayers(fact.Literal)}
		}
	}
	return Tick{Conflict: true, Reason: -1}
}

// compares reports whether a lemma gets the note of compareReads, which goes through every live clause.
// So the more of those there are, the nearer to the focus it has to be.
func (n *narrator) compares(lemma int64) bool {
	const mostClauses, near, mostLiterals = 250_000, 10, 2_000_000
	distance := max(lemma-n.focus, n.focus-lemma)
	return n.layers && n.live.size <= mostClauses && (n.focus == 0 || distance <= near || distance*int64(n.live.literals) <= mostLiterals)
}

// compareReads says what the watches save, on clauses that are too many to show.
func (n *narrator) compareReads(clause []format.Lit) string {
	numbering := &n.scratch.numbering
	numbering.reset()
	formula := format.FormulaOf(mapped(n.live.all(), func(e *entry) []format.Lit { return numbering.compactClause(e.lits) })...)
	clause = numbering.compactClause(clause)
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
