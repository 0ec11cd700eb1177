package check

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A candidateFinder has occurrence lists of the kernel's clauses. With them it gives
// a lemma the cases that its proof has left out.
//
// Most proofs never need that. So the lists are built when they are first asked for, are
// kept up to date for as long as that costs less than building them did, and are
// then dropped. Time is linear, and memory follows the live clauses.
type candidateFinder struct {
	lists  [][]occurrence // by literal; nil while there are none
	slots  []slotState
	credit int // how many more literals may be added

	substitution format.Substitution
	cases        [][]format.Slot // this and bare are the last result
	bare         []format.Slot   // the candidates that have no hints
}

// An occurrence is out of date if its slot has a later version.
type occurrence struct {
	slot    format.Slot
	version uint32
}

type slotState struct {
	version uint32
	given   int32 // while cases are completed: 1 + the index of the proof's case, or taken
}

const taken = -1

// add records the clause that the kernel has put in a slot. A slot that it has freed gets none.
func (f *candidateFinder) add(slot format.Slot, clause []format.Lit) {
	if f.lists == nil {
		return
	}
	if f.credit -= len(clause); f.credit < 0 {
		f.lists = nil
		return
	}
	table.Extend(&f.slots, int(slot)+1)
	f.slots[slot].version++
	for _, l := range clause {
		table.Extend(&f.lists, int(l)+1)
		f.lists[l] = append(f.lists[l], occurrence{slot, f.slots[slot].version})
	}
}

// build lists the kernel's clauses. It counts first, so that the lists can share one array.
func (f *candidateFinder) build(k *kernel) {
	var counts []uint32
	total := 0
	for slot := range format.Slot(k.Slots()) {
		for _, l := range k.clause(slot) {
			table.Extend(&counts, int(l)+1)
			counts[l]++
			total++
		}
	}
	pool := make([]occurrence, total)
	f.lists, f.credit = make([][]occurrence, len(counts)), 2*total+k.Slots()
	for l, count := range counts {
		f.lists[l], pool = pool[:0:count], pool[count:]
	}
	for slot := range format.Slot(k.Slots()) {
		f.add(slot, k.clause(slot))
	}
}

// complete returns exactly one case for each of a lemma's candidates, valid until the next call.
// A proof may leave out those that need no hints, and may have some for other clauses.
func (f *candidateFinder) complete(lemma *format.Step, k *kernel) [][]format.Slot {
	if f.lists == nil {
		f.build(k)
	}
	for i, hints := range lemma.Cases {
		if int(hints[0]) < len(f.slots) && f.slots[hints[0]].given == 0 {
			f.slots[hints[0]].given = int32(i + 1)
		}
	}
	f.cases, f.bare = f.cases[:0], f.bare[:0]
	f.substitution.Set(lemma.Witness, lemma.Clause[0])
	for l := range f.substitution.Witness().Endangered {
		if int(l) < len(f.lists) {
			f.lists[l] = f.take(f.lists[l], lemma.Cases)
		}
	}
	for i := range f.bare {
		f.cases = append(f.cases, f.bare[i:i+1])
	}
	for _, cases := range [][][]format.Slot{f.cases, lemma.Cases} {
		for _, hints := range cases {
			if int(hints[0]) < len(f.slots) {
				f.slots[hints[0]].given = 0
			}
		}
	}
	return f.cases
}

// take finds a case for each clause of a list that has none yet. It returns the list without its stale entries.
func (f *candidateFinder) take(list []occurrence, given [][]format.Slot) []occurrence {
	current := list[:0]
	for _, o := range list {
		state := &f.slots[o.slot]
		if state.version != o.version {
			continue
		}
		if current = append(current, o); state.given > 0 {
			f.cases = append(f.cases, given[state.given-1])
		} else if state.given == 0 {
			f.bare = append(f.bare, o.slot)
		}
		state.given = taken
	}
	return current
}
