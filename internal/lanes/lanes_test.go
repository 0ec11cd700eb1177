package lanes

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lratify/lratify/format"
)

type clauses map[format.Slot][]format.Lit

// assignment has the literals that are false.
type assignment map[format.Lit]bool

// assume returns the lemma's negation, or nil if it is a tautology.
func assume(lemma []format.Lit) assignment {
	isFalse := assignment{}
	for _, l := range lemma {
		if isFalse[l.Not()] {
			return nil
		}
		isFalse[l] = true
	}
	return isFalse
}

func (isFalse assignment) open(clause []format.Lit) []format.Lit {
	return slices.DeleteFunc(slices.Clone(clause), func(l format.Lit) bool { return isFalse[l] })
}

// isRUP is unit propagation as it is defined.
func (live clauses) isRUP(lemma []format.Lit) bool {
	isFalse := assume(lemma)
	for size := -1; isFalse != nil && size < len(isFalse); {
		size = len(isFalse)
		for _, clause := range live {
			if open := isFalse.open(clause); len(open) == 0 {
				return true
			} else if len(open) == 1 {
				isFalse[open[0].Not()] = true
			}
		}
	}
	return isFalse == nil
}

// follows reports whether each hint is a unit, and the last is a conflict.
func (live clauses) follows(lemma []format.Lit, hints []format.Slot) bool {
	isFalse := assume(lemma)
	for i, hint := range hints {
		open := isFalse.open(live[hint])
		if live[hint] == nil || len(open) != 1 {
			return live[hint] != nil && len(open) == 0 && i == len(hints)-1
		}
		isFalse[open[0].Not()] = true
	}
	return isFalse == nil
}

// A walk goes back through a made-up proof, with a Propagator and a plain map side by side.
type walk struct {
	*rand.Rand
	*Propagator
	live             clauses
	variables, slots int
	sizes            []int // of clauses, to draw from
}

// clause draws one that is not a unit. Most literals are positive, so that long clauses become units too.
func (w *walk) clause(size int) (clause []format.Lit) {
	for _, v := range w.Perm(w.variables)[:size] {
		clause = append(clause, format.Lit(2*v+2+bit(w.IntN(size+1) == 0)))
	}
	return clause
}

// insert fills a slot, if the one that it draws is free.
func (w *walk) insert(inCore bool) {
	if slot := format.Slot(w.IntN(w.slots)); w.live[slot] == nil {
		w.live[slot] = w.clause(w.sizes[w.IntN(len(w.sizes))])
		w.Insert(slot, w.live[slot], inCore)
	}
}

// A question is a lemma, with the clauses that are live for it.
type question struct {
	lemma    []format.Lit
	live     clauses
	searched bool
}

// batch changes some clauses, and then undoes so many lemmas, with deletions among them.
func (w *walk) batch(lanes int) (questions []question) {
	for range w.slots / 2 {
		slot := format.Slot(w.IntN(w.slots))
		if w.insert(w.IntN(2) == 0); w.IntN(3) == 0 {
			w.Remove(slot)
			delete(w.live, slot)
		} else {
			w.Promote(slot)
		}
	}
	for range lanes {
		for range w.IntN(4) {
			w.insert(false)
		}
		slot := format.Slot(w.IntN(w.slots))
		q := question{lemma: w.clause(1 + w.IntN(w.variables*2/3)), searched: w.IntN(8) > 0}
		if w.IntN(32) == 0 {
			q.lemma = append(q.lemma, q.lemma[0].Not())
		}
		delete(w.live, slot)
		q.live = maps.Clone(w.live)
		w.Undo(slot, q.lemma, q.searched)
		questions = append(questions, q)
	}
	return questions
}

func newWalk(t *testing.T, seed uint64, variables, slots int, sizes ...int) *walk {
	if !Available() {
		t.Skip("this build needs AVX2 for the lanes")
	}
	return &walk{rand.New(rand.NewPCG(seed, 1)), New(variables, slots), clauses{}, variables, slots, sizes}
}

func TestLanesSettleExactlyTheRUPLemmas(t *testing.T) {
	outcomes, longest := map[bool]int{}, 0
	for seed := range uint64(12) {
		sizes := [][]int{{2, 3, 3, 3}, {3, 4, 5, 8}, {3, 7, 8, 9}, {9, 14, 14}}[seed%4]
		w := newWalk(t, seed, 24, 40+30*int(seed), sizes...)
		for _, lanes := range []int{1, Width, 65, 3, Width - 1, 20} {
			questions := w.batch(lanes)
			w.Solve(math.MaxInt64)
			for lane, q := range questions {
				hints, ok := w.Hints(lane)
				if want := q.searched && q.live.isRUP(q.lemma); ok != want || ok && !q.live.follows(q.lemma, hints) {
					t.Fatalf("seed %d, lane %d of %d: settled %v by %v, and RUP is %v", seed, lane, lanes, ok, hints, want)
				}
				outcomes[ok]++
				for _, hint := range hints {
					longest = max(longest, len(q.live[hint]))
				}
			}
		}
	}
	if outcomes[true] < 1000 || outcomes[false] < 1000 || longest < 14 {
		t.Errorf("too little was tried: outcomes %v, longest hint %d", outcomes, longest)
	}
}

func TestBudgetLeavesLanesUnsettledButNoneWrong(t *testing.T) {
	w := newWalk(t, 1, 24, 300, 3, 4, 9)
	var settled []int
	for _, budget := range []int64{0, 100_000, math.MaxInt64} {
		questions, count := w.batch(Width), 0
		w.Solve(budget)
		for lane, q := range questions {
			hints, ok := w.Hints(lane)
			if ok && !q.live.follows(q.lemma, hints) || budget == math.MaxInt64 && q.searched && !ok && q.live.isRUP(q.lemma) {
				t.Fatalf("budget %d, lane %d: settled %v by %v", budget, lane, ok, hints)
			}
			count += bit(ok)
		}
		settled = append(settled, count)
	}
	if settled[0] >= settled[2]/2 {
		t.Errorf("lanes settled as the budget rises: %v", settled)
	}
}

func TestCoreComesFirstAndUnitsCountOnlyWhereLive(t *testing.T) {
	w := newWalk(t, 1, 6, 8)
	lits := format.Lits[int32]
	w.Insert(0, lits([]int32{1, 2, 3, 4}), false)
	w.Insert(1, lits([]int32{1, 2, 3, 5}), true)
	w.Insert(2, lits([]int32{-5, 4}), true)
	w.Insert(3, lits([]int32{-6}), false)
	w.Insert(4, lits([]int32{6, 1, 2}), false)
	w.Undo(7, lits([]int32{1, 2, 3, 4, -6, 6}), true)
	w.Undo(7, lits([]int32{1, 2}), true)
	w.Undo(3, lits([]int32{-6}), false)
	w.Undo(7, lits([]int32{1, 2}), true)
	w.Undo(7, lits([]int32{1, 2, 3, 4}), true)
	w.Solve(math.MaxInt64)
	for lane, want := range [][]format.Slot{{}, {3, 4}, nil, nil, {2, 1}} {
		if hints, ok := w.Hints(lane); ok != (want != nil) || !slices.Equal(hints, want) {
			t.Errorf("lane %d: got %v, %v; want %v", lane, hints, ok, want)
		}
	}
}

// The clauses of one literal are more than its list takes, so some are swept.
func TestFullListOfImplications(t *testing.T) {
	const size, hub, other = mostChunks*chunkSize + 50, 1, 2
	w := newWalk(t, 1, size+2, size)
	for slot := range int32(size) {
		w.Insert(format.Slot(slot), format.Lits([]int32{hub, other + slot}), true)
	}
	for slot := format.Slot(0); slot < size; slot += 3 {
		w.Remove(slot)
	}
	tried := []int32{0, 1, 2, 500, 501, size - 3, size - 2, size - 1}
	for _, slot := range tried {
		w.Undo(0, format.Lits([]int32{hub, other + slot}), true)
	}
	w.Solve(math.MaxInt64)
	for lane, slot := range tried {
		if hints, ok := w.Hints(lane); ok != (slot%3 != 0) || ok && !slices.Equal(hints, []format.Slot{format.Slot(slot)}) {
			t.Errorf("slot %d: got %v, %v", slot, hints, ok)
		}
	}
}

func TestTailsOfRemovedClausesAreCollected(t *testing.T) {
	w := newWalk(t, 1, 24, 50, 20)
	for range 200 {
		w.batch(8)
		w.Solve(0)
	}
	if most := 4 * 50 * (1 + 20 - headSize); len(w.tails) > most {
		t.Errorf("the tails take %d literals, and the live ones at most %d", len(w.tails), most/4)
	}
}

func TestFlagsList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range block + 1 {
		var f flags
		var want []uint8
		for i := range block {
			if f[i] = uint8(bit(random.IntN(4) < n%5)); f[i] == 1 && i < n {
				want = append(want, uint8(i))
			}
		}
		if got := f.list(n, new(indices)); !slices.Equal(got, want) {
			t.Fatalf("of %d: got %v, want %v", n, got, want)
		}
	}
}
