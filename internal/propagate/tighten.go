package propagate

import "github.com/lratify/lratify/format"

// A Tightener drops the hints that a lemma does not need, and those that are true already.
type Tightener struct {
	chain        Propagator
	substitution format.Substitution

	image []format.Lit
	hints []format.Slot
	cases [][]format.Slot
}

// NewTightener returns one that finds the live clauses through a function like [Propagator.Clause].
func NewTightener(clause func(format.Slot) []format.Lit) *Tightener {
	return &Tightener{chain: Propagator{Clause: clause}}
}

// Tighten returns the lemma with tight hints, valid until the next call. It must
// be called before the lemma is stored, perhaps over one of its hints.
// For a lemma that the kernel refuses, the result means nothing.
func (t *Tightener) Tighten(lemma format.Step) *format.Step {
	t.chain.Backtrack(0)
	t.hints, t.cases = t.hints[:0], t.cases[:0]
	if t.chain.Follow(lemma.Clause, lemma.Hints) != Unit || lemma.Ends() {
		t.hints, _ = t.chain.Needed(t.hints, 0)
		lemma.Kind, lemma.Hints, lemma.Witness, lemma.Own, lemma.Cases = format.AddRUP, t.hints, nil, nil, nil
		return &lemma
	}
	for _, entry := range t.chain.Trail {
		if entry.Reason != format.NoSlot {
			t.hints = append(t.hints, entry.Reason)
		}
	}
	lemma.Kind, lemma.Hints = format.AddSR, t.hints
	t.substitution.Set(lemma.Witness, lemma.Clause[0])
	for _, hints := range lemma.Cases {
		start := len(t.hints)
		t.hints = append(t.hints, hints[0])
		t.refuteImage(t.chain.Clause(hints[0]), hints[1:])
		t.cases = append(t.cases, t.hints[start:])
	}
	start := len(t.hints)
	t.refuteImage(lemma.Clause, lemma.Own)
	lemma.Cases, lemma.Own = t.cases, t.hints[start:]
	return &lemma
}

// refuteImage appends to t.hints those of the hints that a clause's image needs.
func (t *Tightener) refuteImage(clause []format.Lit, hints []format.Slot) {
	shared := len(t.chain.Trail)
	var satisfied bool
	if t.image, satisfied = t.substitution.Image(t.image[:0], clause); !satisfied {
		t.chain.Follow(t.image, hints)
		t.hints, _ = t.chain.Needed(t.hints, shared)
		t.chain.Backtrack(shared)
	}
}
