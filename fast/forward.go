package fast

import (
	"cmp"
	"slices"

	"github.com/lratify/lratify/format"
)

// Forward justifies each lemma as it comes, and honours every deletion. Its
// memory follows the live clauses, and the number of variables so far.
//
// The kernel knows no facts. So that a long chain of reasons is not cited over
// and over, a fact is given to it as a unit lemma when first needed, and
// deleted when it no longer follows.
type Forward struct {
	database
	anyPivot bool

	steps      []format.Hinted // what Add returns
	lemma      []lit
	hints      []slot // the lists of steps, one after the other
	freed      []slot // what Delete returns
	candidates []slot
	unstated   []lit
}

// NewForward returns an engine for a formula that has no empty clause.
func NewForward(formula format.Formula) *Forward {
	f := new(Forward)
	f.load(formula, func(slot, []lit) {})
	return f
}

// Add returns the steps for the kernel, which are valid until the next call:
// perhaps some facts and then, unless it has a flaw, the lemma. It is then live.
func (f *Forward) Add(lemma *format.Step) ([]format.Hinted, *format.Flaw) {
	clause, hash := f.admit(lemma.Clause)
	f.lemma, f.steps, f.hints = append(f.lemma[:0], clause...), f.steps[:0], f.hints[:0]
	out := format.Hinted{Position: lemma.Position, Number: lemma.Number, Clause: f.lemma}
	candidate, ok := f.justify(&out)
	f.backtrack(0)
	f.shy, f.metRAT = false, f.metRAT || ok && out.RAT
	if !ok {
		return f.steps, format.NewFlaw(lemma, candidate)
	}
	out.Slot = slot(len(f.places)) // for the empty clause: past any fact that justify has stated
	if len(clause) > 0 {
		out.Slot = f.allocate()
		f.add(out.Slot, clause, hash)
	}
	f.steps = append(f.steps, out)
	return f.steps, nil
}

// Clause returns a copy of the engine's clause in a slot, or nil if it has none there.
func (f *Forward) Clause(s format.Slot) []format.Lit {
	if f.places[s] == noRef {
		return nil
	}
	return slices.Clone(f.clause(s))
}

// Live yields the live clauses.
func (f *Forward) Live(yield func([]format.Lit) bool) {
	t := &f.tiers[core]
	for at, clause := range t.all(0) {
		if !t.dead(at) && !yield(clause) {
			return
		}
	}
}

// justify fills in out for f.lemma, or returns the candidate that fails on its
// first literal.
func (f *Forward) justify(out *format.Hinted) (failing []lit, ok bool) {
	if f.conflict != noSlot {
		f.explain(f.clause(f.conflict), f.places[f.conflict])
		out.Hints = f.cite(noSlot)
		return nil, true
	}
	f.shy = f.metRAT
	refuted := f.refute(f.lemma, noLit)
	if !refuted && len(f.postponed) > 0 {
		if out.RAT = f.refuteCandidates(f.lemma[0].Not(), out) == noSlot; out.RAT {
			return nil, true
		}
		f.backtrack(0)
		f.shy = false
		refuted = f.refute(f.lemma, noLit)
	}
	if refuted {
		out.Hints, out.Cases = f.cite(noSlot), nil
		return nil, true
	}
	f.shy, out.RAT = false, true
	return f.tryPivots(out)
}

func (f *Forward) tryPivots(out *format.Hinted) (failing []lit, ok bool) {
	for i, pivot := range f.lemma {
		candidate := f.refuteCandidates(pivot.Not(), out)
		if candidate == noSlot {
			f.lemma[0], f.lemma[i] = pivot, f.lemma[0]
			return nil, true
		}
		if i == 0 {
			failing = slices.Clone(f.clause(candidate))
		}
		if !f.anyPivot {
			break
		}
	}
	return failing, false
}

// refuteCandidates gives out a case for each clause that holds clash, or returns
// the first that has none. Each case is complete, with no hints in common.
func (f *Forward) refuteCandidates(clash lit, out *format.Hinted) slot {
	f.candidates = f.tiers[core].holding(clash, f.candidates[:0])
	slices.Sort(f.candidates)
	out.Cases = nil
	shared := len(f.trail)
	for _, candidate := range f.candidates {
		refuted := f.refute(f.clause(candidate), clash)
		f.backtrack(shared)
		if !refuted {
			return candidate
		}
		out.Cases = append(out.Cases, f.cite(candidate))
	}
	return noSlot
}

// cite returns the explanation as hints, after the candidate if there is one.
func (f *Forward) cite(candidate slot) []slot {
	f.state(f.fixed)
	start := len(f.hints)
	if candidate != noSlot {
		f.hints = append(f.hints, candidate)
	}
	for _, l := range f.fixed {
		f.hints = append(f.hints, f.causes[l>>1].unit)
	}
	f.hints = append(f.hints, f.used...)
	return f.hints[start:]
}

// state sees to it that the kernel has a unit clause for each of the false
// literals' negations, and so for the facts that those rest on.
func (f *Forward) state(falsified []lit) {
	f.unstated = f.unstated[:0]
	f.findUnstated(falsified)
	for i := 0; i < len(f.unstated); i++ {
		f.findUnstated(f.clause(f.causes[f.unstated[i]>>1].reason))
	}
	slices.SortFunc(f.unstated, func(a, b lit) int { return cmp.Compare(f.causes[a>>1].order, f.causes[b>>1].order) })
	for _, l := range f.unstated {
		cause, start := &f.causes[l>>1], len(f.hints)
		for _, other := range f.clause(cause.reason) {
			if other != l {
				f.hints = append(f.hints, f.causes[other>>1].unit)
			}
		}
		f.hints = append(f.hints, cause.reason)
		f.steps = append(f.steps, format.Hinted{Slot: cause.unit, Clause: []lit{l}, Hints: f.hints[start:]})
	}
}

// findUnstated gives a slot to each fact, among the clause's false literals,
// that has no unit clause as yet.
func (f *Forward) findUnstated(clause []lit) {
	for _, l := range clause {
		cause := &f.causes[l>>1]
		if cause.unit != noSlot {
			continue
		}
		if cause.unit = cause.reason; len(f.clause(cause.reason)) > 1 {
			cause.unit = f.allocate()
			f.unstated = append(f.unstated, l.Not())
		}
	}
}
