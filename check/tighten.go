package check

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/propagate"
)

// A tightener drops the hints that a lemma does not need, so that trimming does
// not keep their clauses.
type tightener struct {
	chain propagate.Propagator
	hints []format.Slot
	cases [][]format.Slot
}

func newTightener(k *kernel) *tightener {
	return &tightener{chain: propagate.Propagator{Clause: k.clause}}
}

// tighten returns the lemma with tight hints, valid until the next call. It must
// be called before the kernel stores the lemma, perhaps over one of its hints.
// For a lemma that the kernel then refuses, the result means nothing.
func (t *tightener) tighten(lemma format.Step) *format.Step {
	t.chain.Backtrack(0)
	t.hints, t.cases = t.hints[:0], t.cases[:0]
	if t.chain.Follow(lemma.Clause, format.NoLit, lemma.Hints) != propagate.Unit || lemma.Ends() {
		t.hints, _ = t.chain.Needed(t.hints, 0)
		lemma.Kind, lemma.Hints, lemma.Cases = format.AddRUP, t.hints, nil
		return &lemma
	}
	for _, entry := range t.chain.Trail {
		if entry.Reason != format.NoSlot {
			t.hints = append(t.hints, entry.Reason)
		}
	}
	lemma.Kind, lemma.Hints = format.AddRAT, t.hints
	shared := len(t.chain.Trail)
	for _, hints := range lemma.Cases {
		start := len(t.hints)
		t.chain.Follow(t.chain.Clause(hints[0]), lemma.Clause[0].Not(), hints[1:])
		t.hints, _ = t.chain.Needed(append(t.hints, hints[0]), shared)
		t.cases = append(t.cases, t.hints[start:])
		t.chain.Backtrack(shared)
	}
	lemma.Cases = t.cases
	return &lemma
}
