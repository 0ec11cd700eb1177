package fast

import (
	"cmp"
	"slices"

	"github.com/lratify/lratify/format"
)

// Rules say how far an engine may depart from the letter of DRAT. The zero Rules allow nothing.
type Rules struct {
	// AnyPivot lets a lemma be RAT on any of its literals.
	AnyPivot bool

	// KeepReasons puts off deleting the reason for a fact, as most solvers expect.
	// Such deletions are carried out if a lemma fails, and it then gets a second try.
	KeepReasons bool
}

// Forward is a [forward.Engine] that justifies each lemma as it comes. Its memory
// follows the live clauses, and the number of variables so far.
//
// The kernel knows no facts. So that a long chain of reasons is not cited over
// and over, a fact is given to it as a unit lemma when first needed, and
// deleted when it no longer follows.
type Forward struct {
	database
	rules Rules
	sink  format.Sink
	kept  []slot // reasons whose deletion was put off: live, but no longer in the index

	out, unit, freed format.Step // for the sink
	hints            []slot      // the lists of out, one after the other
	candidates       []slot
	unstated         []lit
}

// NewForward returns an engine for a formula that has no empty clause.
func NewForward(formula format.Formula, rules Rules, sink format.Sink) *Forward {
	f := &Forward{rules: rules, sink: sink}
	f.unit.Kind, f.freed.Kind = format.AddRUP, format.Free
	f.load(formula, func(slot, []lit) {})
	return f
}

// Add gives the sink any facts that the lemma cites and then, unless it has a flaw, the lemma.
func (f *Forward) Add(lemma *format.Step) *format.Flaw {
	flaw := f.try(lemma)
	if flaw == nil || len(f.kept) == 0 || lemma.Ends() {
		return flaw
	}
	for _, s := range f.kept {
		f.release(s)
	}
	f.kept = f.kept[:0]
	return f.try(lemma)
}

func (f *Forward) try(lemma *format.Step) *format.Flaw {
	clause, hash := f.admit(lemma.Clause)
	out := &f.out
	*out = format.Step{Kind: format.AddRUP, Position: lemma.Position, Number: lemma.Number, Clause: append(out.Clause[:0], clause...)}
	f.hints = f.hints[:0]
	candidate, ok := f.justify(out)
	f.backtrack(0)
	f.shy, f.metRAT = false, f.metRAT || ok && out.Kind == format.AddRAT
	if !ok {
		return format.NewFlaw(lemma, candidate)
	}
	if out.Slot = f.NextSlot(); len(clause) > 0 {
		f.add(f.allocate(), clause, hash)
	}
	f.sink(out)
	return nil
}

// Assume makes a clause live with no check, and with no step for the sink.
func (f *Forward) Assume(clause []format.Lit) {
	set, hash := f.admit(clause)
	f.add(f.allocate(), set, hash)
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

// justify fills in the hints of out, or returns the candidate that fails on its
// first literal.
func (f *Forward) justify(out *format.Step) (failing []lit, ok bool) {
	if f.conflict != noSlot {
		f.explain(f.clause(f.conflict), f.places[f.conflict])
		out.Hints = f.cite(noSlot)
		return nil, true
	}
	f.shy = f.metRAT
	refuted := f.refute(out.Clause, noLit)
	if !refuted && len(f.postponed) > 0 {
		if f.refuteCandidates(out.Clause[0].Not(), out) == noSlot {
			out.Kind = format.AddRAT
			return nil, true
		}
		f.backtrack(0)
		f.shy = false
		refuted = f.refute(out.Clause, noLit)
	}
	if refuted {
		out.Hints, out.Cases = f.cite(noSlot), nil
		return nil, true
	}
	f.shy, out.Kind = false, format.AddRAT
	return f.tryPivots(out)
}

func (f *Forward) tryPivots(out *format.Step) (failing []lit, ok bool) {
	for i, pivot := range out.Clause {
		candidate := f.refuteCandidates(pivot.Not(), out)
		if candidate == noSlot {
			out.Clause[0], out.Clause[i] = pivot, out.Clause[0]
			return nil, true
		}
		if i == 0 {
			failing = slices.Clone(f.clause(candidate))
		}
		if !f.rules.AnyPivot {
			break
		}
	}
	return failing, false
}

// refuteCandidates gives out a case for each clause that holds clash, or returns
// the first that has none. Each case is complete, with no hints in common.
func (f *Forward) refuteCandidates(clash lit, out *format.Step) slot {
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
		cause, unit := &f.causes[l>>1], &f.unit
		unit.Slot, unit.Clause, unit.Hints = cause.unit, append(unit.Clause[:0], l), unit.Hints[:0]
		for _, other := range f.clause(cause.reason) {
			if other != l {
				unit.Hints = append(unit.Hints, f.causes[other>>1].unit)
			}
		}
		unit.Hints = append(unit.Hints, cause.reason)
		f.sink(unit)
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
