package check

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/chain"
)

// noLit is no literal.
const noLit format.Lit = -1

// A tightener drops the hints that a lemma does not need, so that trimming does
// not keep their clauses. Only the fast engine's hints are tight already.
type tightener struct {
	chain.Chain[format.Slot]
	hints []format.Slot
	cases [][]format.Slot
}

func newTightener(k kernel) *tightener {
	var buffer []format.Lit
	return &tightener{Chain: chain.Chain[format.Slot]{Clause: func(slot format.Slot) []format.Lit {
		buffer = clauseIn(k, slot, buffer)
		return buffer
	}}}
}

// tighten returns the step with tight hints, valid until the next call. It must
// be called before the kernel stores the lemma, perhaps over one of its hints.
// For a step that the kernel then refuses, the result means nothing.
func (t *tightener) tighten(step format.Hinted) *format.Hinted {
	t.Backtrack(0)
	t.hints, t.cases = t.hints[:0], t.cases[:0]
	if t.Follow(step.Clause, noLit, step.Hints) != chain.Stalled || len(step.Clause) == 0 {
		t.hints, _ = t.Needed(t.hints, 0)
		step.RAT, step.Hints, step.Cases = false, t.hints, nil
		return &step
	}
	for _, link := range t.Links {
		if !link.Assumed {
			t.hints = append(t.hints, link.Reason)
		}
	}
	step.RAT, step.Hints = true, t.hints
	shared := len(t.Links)
	for _, hints := range step.Cases {
		start := len(t.hints)
		t.Follow(t.Clause(hints[0]), step.Clause[0].Not(), hints[1:])
		t.hints, _ = t.Needed(append(t.hints, hints[0]), shared)
		t.cases = append(t.cases, t.hints[start:])
		t.Backtrack(shared)
	}
	step.Cases = t.cases
	return &step
}

// retrace goes over a step that the kernel has refused, and tells the rejection
// what the hints reached. It returns the open literals of a hint that is not a unit.
func (r *run) retrace(rejection *Rejection, step *format.Hinted) (open []format.Lit) {
	t := newTightener(r.kernel)
	reached := func(from int) []int32 {
		var literals []format.Lit
		for _, link := range t.Links[from:] {
			if !link.Assumed {
				literals = append(literals, link.Falsified.Not())
			}
		}
		return r.variables.Export(literals)
	}
	end := t.Follow(step.Clause, noLit, step.Hints)
	rejection.Reached = reached(0)
	for i, shared := 0, len(t.Links); end == chain.Stalled && len(step.Clause) > 0 && i < len(step.Cases); i++ {
		t.Backtrack(shared)
		if t.Follow(t.Clause(step.Cases[i][0]), step.Clause[0].Not(), step.Cases[i][1:]) != chain.Conflict {
			rejection.CandidateReached = reached(shared)
			break
		}
	}
	return t.Open
}
