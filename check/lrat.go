package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/lrat"
)

// An lratRun takes an LRAT proof to the kernel, and words its refusals.
type lratRun struct {
	*run
	ids     []int64 // by slot; 0 for the formula's own
	holders holders
}

func (r *run) supplyLRAT(ctx context.Context) error {
	steps := lrat.Resolve(lrat.Read(r.proof, r.variables, r.formula.Size), r.formula.Size)
	return r.feed(ctx, steps, (&lratRun{run: r, holders: holders{kernel: r.kernel}}).admit)
}

func (r *lratRun) admit(step *format.Hinted) error {
	cases := step.Cases
	outcome, culprit := r.kernel.Lemma(step.Slot, step.Clause, step.Hints, cases)
	if outcome != flat.Accepted && len(step.Clause) > 0 && (outcome == flat.CaseMissing || len(cases) > 0) {
		cases = r.completeCases(step)
		outcome, culprit = r.kernel.Lemma(step.Slot, step.Clause, step.Hints, cases)
		step.RAT = true
	}
	if outcome != flat.Accepted {
		return r.refusal(step, cases, outcome, culprit)
	}
	if missing := int(step.Slot) + 1 - len(r.ids); missing > 0 {
		r.ids = append(r.ids, make([]int64, missing)...)
	}
	r.ids[step.Slot] = step.ID
	r.holders.note(step.Slot, step.Clause)
	return nil
}

// completeCases returns exactly one case for each RAT candidate. A proof may
// leave out those that need no hints, and may have some for other clauses.
func (r *lratRun) completeCases(step *format.Hinted) [][]format.Slot {
	var cases [][]format.Slot
	for _, candidate := range r.holders.of(step.Clause[0].Not()) {
		if i, ok := findCase(step.Cases, candidate); ok {
			cases = append(cases, step.Cases[i])
		} else {
			cases = append(cases, []format.Slot{candidate})
		}
	}
	return cases
}

func findCase(cases [][]format.Slot, candidate format.Slot) (int, bool) {
	return slices.BinarySearchFunc(cases, candidate, func(hints []format.Slot, s format.Slot) int { return cmp.Compare(hints[0], s) })
}

func (r *lratRun) refusal(step *format.Hinted, cases [][]format.Slot, outcome flat.Outcome, culprit format.Slot) error {
	rejection := &Rejection{File: r.ProofName, Position: step.Position, Step: step.Number, ID: step.ID, Lemma: r.variables.Export(step.Clause)}
	switch _, given := findCase(step.Cases, culprit); {
	case outcome == flat.HintAbsent:
		rejection.Cause, rejection.ClauseID = HintAbsent, step.Unknown[format.NoSlot-culprit]
		return rejection
	case outcome == flat.Stalled || outcome == flat.CaseStalled && len(step.Cases) == 0 && len(step.Hints) > 0:
		rejection.Cause = HintsStall
		return rejection
	case outcome == flat.HintNotUnit:
		rejection.Cause, rejection.Open = HintNotUnit, r.variables.Export(r.openLiterals(step, cases))
	case outcome == flat.CaseStalled && given:
		rejection.Cause = CandidateStalls
	case outcome == flat.CaseStalled:
		rejection.Cause = CandidateMissing
	default:
		return &InternalError{Message: step.Position.In(r.ProofName) + ": the kernel refused a complete list of RAT candidates"}
	}
	rejection.ClauseID = int64(culprit) + 1
	if int(culprit) < len(r.ids) && r.ids[culprit] != 0 {
		rejection.ClauseID = r.ids[culprit]
	}
	rejection.Clause = canonical(r.variables.Export(clauseIn(r.kernel, culprit, nil)))
	return rejection
}

// openLiterals retraces the kernel's check, to the hint that is not a unit, and
// returns that hint's literals that are not false.
func (r *lratRun) openLiterals(step *format.Hinted, cases [][]format.Slot) []format.Lit {
	shared, local := map[format.Lit]bool{}, map[format.Lit]bool{}
	follow := func(isFalse map[format.Lit]bool, assumed []format.Lit, hints []format.Slot) []format.Lit {
		for _, l := range assumed {
			if shared[l.Not()] || local[l.Not()] {
				return nil
			}
			isFalse[l] = true
		}
		for _, hint := range hints {
			open := slices.DeleteFunc(clauseIn(r.kernel, hint, nil), func(l format.Lit) bool { return shared[l] || local[l] })
			slices.Sort(open)
			if open = slices.Compact(open); len(open) != 1 {
				return open
			}
			isFalse[open[0].Not()] = true
		}
		return nil
	}
	open := follow(shared, step.Clause, step.Hints)
	for i := 0; len(open) == 0 && i < len(cases); i++ {
		clear(local)
		others := slices.DeleteFunc(clauseIn(r.kernel, cases[i][0], nil), func(l format.Lit) bool { return l == step.Clause[0].Not() })
		open = follow(local, others, cases[i][1:])
	}
	return open
}
