// Package refine shows that the three layers are one checker.
//
// An abstraction function says what a layer's state stands for in the layer
// above: [FastToFlat] forgets the watches, and [FlatToSpec] forgets the slots.
// An invariant, such as [FastInvariant], says what must hold of a state between
// steps. A [Lockstep] gives the same steps to every layer, and checks that
// taking a step and then abstracting is the same as abstracting first:
//
//	spec.Formula  --step-->  spec.Formula
//	     ^ FlatToSpec             ^
//	    Flat      --step-->      Flat
//	     ^ FastToFlat             ^
//	fast.Snapshot --step-->  fast.Snapshot
//
// A fact is a literal that is fixed at the root level, with no assumption.
//
// Read abstraction.go, then invariants.go and fast.go, then lockstep.go.
//
// Trust: none. No verdict comes from here.
package refine

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/scan"
	"github.com/lratify/lratify/spec"
)

// A Flat is a state of the array model: the clause in each slot, or an empty
// list if the slot is free. The empty clause itself is never stored, as it ends
// the proof.
type Flat [][]flat.Lit

// At returns the clause in a slot. Slots past the end are free.
func (f Flat) At(slot flat.Slot) []flat.Lit {
	if int(slot) >= len(f) {
		return nil
	}
	return f[slot]
}

// KernelToFlat reads the clauses out of a kernel.
func KernelToFlat(kernel *flat.Kernel) Flat {
	state := make(Flat, kernel.Slots())
	for slot := range flat.Slot(len(state)) {
		state[slot] = make([]flat.Lit, kernel.Size(slot))
		for i := range state[slot] {
			state[slot][i] = kernel.Literal(slot, i)
		}
	}
	return state
}

// ScanToFlat returns what the scanning engine's kernel must hold: just the
// engine's own clauses.
func ScanToFlat(s scan.Snapshot) Flat { return s.Clauses }

// FastToFlat returns what the fast engine's kernel must hold. Beside the
// engine's clauses, that is a unit lemma for each fact that it has had to cite.
func FastToFlat(s fast.Snapshot) Flat {
	state := slices.Clone(Flat(s.Clauses))
	for _, fact := range FactsWithUnitLemmas(s) {
		state[fact.Unit] = []flat.Lit{fact.Literal}
	}
	return state
}

// FactsWithUnitLemmas returns the facts for which the engine has given the kernel
// a unit lemma. The engine itself stores no clause in those slots.
func FactsWithUnitLemmas(s fast.Snapshot) []fast.Fact {
	return slices.DeleteFunc(slices.Clone(s.Facts), func(f fast.Fact) bool { return f.Unit == flat.NoSlot || f.Unit == f.Reason })
}

// FlatToSpec returns the live clauses as a formula.
func FlatToSpec(state Flat) spec.Formula {
	var formula spec.Formula
	for _, clause := range state {
		if len(clause) > 0 {
			formula = append(formula, Literals(clause))
		}
	}
	return formula
}

// FastToSpec goes up both layers. On the way it drops the unit lemmas, which
// the proof never added. They change no decision, as propagation finds each of
// them anyway, and they leave the kernel when it no longer does.
func FastToSpec(s fast.Snapshot) spec.Formula {
	state := FastToFlat(s)
	for _, fact := range FactsWithUnitLemmas(s) {
		state[fact.Unit] = nil
	}
	return FlatToSpec(state)
}

// Literals returns the signed numbers that a kernel's literals stand for.
func Literals(lits []flat.Lit) spec.Clause { return format.NumbersAs(spec.Clause{}, lits) }

// WitnessToSpec returns the witness that a kernel's stands for.
func WitnessToSpec(witness format.Witness) (w spec.Witness) {
	for _, m := range witness {
		if from := spec.Literal(m.From.Number()); m.To == format.True {
			w.True = append(w.True, from)
		} else {
			w.Mappings = append(w.Mappings, spec.Mapping{From: from, To: spec.Literal(m.To.Number())})
		}
	}
	return w
}

// SameSlots returns an error unless each slot holds the same set of literals in
// both states.
func SameSlots(got, want Flat) error {
	for slot := range flat.Slot(max(len(got), len(want))) {
		if !sameSet(got.At(slot), want.At(slot)) {
			return fmt.Errorf("slot %d holds %v, not %v", slot, Literals(got.At(slot)), Literals(want.At(slot)))
		}
	}
	return nil
}

// SameClauses returns an error unless the formulas have the same clauses. The
// order of clauses and of literals means nothing, nor do repeated literals.
// Copies of a clause do count, as a deletion takes only one.
func SameClauses(got, want spec.Formula) error {
	got, want = sorted(got), sorted(want)
	for len(got) > 0 && len(want) > 0 && slices.Equal(got[0], want[0]) {
		got, want = got[1:], want[1:]
	}
	switch {
	case len(got) == 0 && len(want) == 0:
		return nil
	case len(want) == 0 || len(got) > 0 && slices.Compare(got[0], want[0]) < 0:
		return fmt.Errorf("a copy of %v is live, and should not be", got[0])
	}
	return fmt.Errorf("a copy of %v is missing", want[0])
}

func sorted(formula spec.Formula) spec.Formula {
	sets := make(spec.Formula, len(formula))
	for i, clause := range formula {
		sets[i] = slices.Clone(clause)
		slices.Sort(sets[i])
		sets[i] = slices.Compact(sets[i])
	}
	slices.SortFunc(sets, slices.Compare)
	return sets
}

func sameSet[T comparable](a, b []T) bool { return within(a, b) && within(b, a) }

func within[T comparable](part, whole []T) bool {
	return !slices.ContainsFunc(part, func(item T) bool { return !slices.Contains(whole, item) })
}
