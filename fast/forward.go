package fast

import (
	"cmp"
	"slices"

	"github.com/lratify/lratify/format"
)

// Forward justifies each lemma as it comes, and honours every deletion. Its
// memory follows the live clauses.
type Forward struct {
	database
	anyPivot bool

	lemma      []lit
	hints      []slot // of the current lemma: its cases, one after the other
	candidates []slot
	suspects   []slot // scratch for retract
}

// NewForward returns an engine for a formula that has no empty clause.
func NewForward(formula format.Formula) *Forward {
	f := new(Forward)
	f.load(formula, func(slot, []lit) {})
	return f
}

// Add justifies the lemma in out, whose slices are valid until the next call,
// and makes it live. If the lemma is not redundant, Add returns the flaw and
// changes nothing.
func (f *Forward) Add(lemma *format.Step, out *format.Hinted) *format.Flaw {
	clause, hash := f.admit(lemma.Clause)
	f.lemma = append(f.lemma[:0], clause...)
	candidate, ok := f.justify(out)
	f.backtrack(0)
	if !ok {
		return format.NewFlaw(lemma, candidate)
	}
	if len(clause) == 0 {
		out.Slot = slot(len(f.places))
		return nil
	}
	out.Slot = f.allocate()
	f.add(out.Slot, clause, hash)
	if len(clause) == 1 && f.states[clause[0]] == isTrue && len(f.clause(f.causes[clause[0]>>1].reason)) > 1 {
		// Solvers state a fact before they delete its reason. That then costs nothing.
		f.causes[clause[0]>>1].reason = out.Slot
	}
	return nil
}

// justify fills in out for f.lemma, or returns the candidate that fails on its
// first literal.
func (f *Forward) justify(out *format.Hinted) (failing []lit, ok bool) {
	out.Clause, out.Hints, out.Cases, out.RAT = f.lemma, nil, out.Cases[:0], false
	f.hints = f.hints[:0]
	if f.conflict != noSlot {
		f.explain(f.clause(f.conflict), f.places[f.conflict])
	} else if !f.refute(f.lemma, noLit) {
		out.RAT = true
		return f.tryPivots(out)
	}
	out.Hints = f.cite()
	return nil, true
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
	out.Cases = out.Cases[:0]
	shared := len(f.trail)
	for _, candidate := range f.candidates {
		refuted := f.refute(f.clause(candidate), clash)
		f.backtrack(shared)
		if !refuted {
			return candidate
		}
		start := len(f.hints)
		f.hints = append(f.hints, candidate)
		f.cite()
		out.Cases = append(out.Cases, f.hints[start:])
	}
	return noSlot
}

// cite appends the explanation to f.hints and returns that part. The kernel
// knows no facts, so the reasons of those that were used come first, back to
// the unit clauses.
func (f *Forward) cite() []slot {
	start := len(f.hints)
	for _, l := range f.fixed {
		f.states[l] |= isSeen
	}
	for i := 0; i < len(f.fixed); i++ {
		l := f.fixed[i]
		f.see(f.clause(f.causes[l>>1].reason))
		f.states[l.Not()] = isTrue
	}
	slices.SortFunc(f.fixed, func(a, b lit) int { return cmp.Compare(f.causes[a>>1].order, f.causes[b>>1].order) })
	for _, l := range f.fixed {
		f.states[l] &^= isSeen
		f.hints = append(f.hints, f.causes[l>>1].reason)
	}
	f.hints = append(f.hints, f.used...)
	return f.hints[start:]
}

// Delete frees one copy of the clause and returns its slot, or NoSlot.
func (f *Forward) Delete(clause []format.Lit) format.Slot {
	s := f.index.take(clause, &f.propagator)
	if s == noSlot {
		return noSlot
	}
	implied := f.implied(s)
	f.drop(s)
	switch {
	case f.conflict != noSlot && (implied != noLit || s == f.conflict):
		f.restart()
	case implied != noLit:
		f.retract(int(f.causes[implied>>1].order))
	}
	return s
}

// retract takes back the facts from the given one on, and fixes again those
// that still follow. By the propagator's invariant, a clause that this turns
// into a unit watches one of them.
func (f *Forward) retract(from int) {
	lost := f.facts[from:]
	f.facts = f.facts[:from]
	for _, l := range lost {
		f.unassign(l)
	}
	t := &f.tiers[core]
	f.suspects = f.suspects[:0]
	for _, l := range lost {
		for _, w := range t.watches.of(l) {
			clause := t.literals(w.clause)
			if !t.dead(w.clause) && f.states[clause[0]^clause[1]^l]&isFalse != 0 {
				f.suspects = append(f.suspects, t.slot(w.clause))
			}
		}
	}
	for _, l := range lost {
		if unit := *f.index.find([]lit{l}, &f.propagator); unit != noSlot {
			f.force(l, unit)
		}
	}
	for _, s := range f.suspects {
		clause := f.clause(s)
		f.remove(s)
		f.attach(s, clause)
	}
	f.settle()
	f.tidy()
}
