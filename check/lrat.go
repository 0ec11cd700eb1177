package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/lrat"
	"github.com/lratify/lratify/internal/chain"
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
	outcome, culprit, err := r.offer(step)
	given := step.Cases
	if outcome != flat.Accepted && len(step.Clause) > 0 && (outcome == flat.CaseMissing || len(given) > 0) {
		step.RAT, step.Cases = true, r.completeCases(step)
		outcome, culprit, err = r.offer(step)
	}
	if outcome != flat.Accepted {
		return r.refusal(step, given, outcome, culprit)
	}
	if missing := int(step.Slot) + 1 - len(r.ids); missing > 0 {
		r.ids = append(r.ids, make([]int64, missing)...)
	}
	r.ids[step.Slot] = step.ID
	r.holders.note(step.Slot, step.Clause)
	return err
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

// refusal words the kernel's outcome. given holds the cases that the proof had.
func (r *lratRun) refusal(step *format.Hinted, given [][]format.Slot, outcome flat.Outcome, culprit format.Slot) error {
	rejection := &Rejection{File: r.ProofName, Position: step.Position, Step: step.Number, ID: step.ID, Lemma: r.variables.Export(step.Clause)}
	switch _, hasCase := findCase(given, culprit); {
	case outcome == flat.HintAbsent:
		rejection.Cause, rejection.ClauseID = HintAbsent, step.Unknown[format.NoSlot-culprit]
		return rejection
	case outcome == flat.Stalled || outcome == flat.CaseStalled && len(given) == 0 && len(step.Hints) > 0:
		rejection.Cause = HintsStall
		return rejection
	case outcome == flat.HintNotUnit:
		rejection.Cause, rejection.Open = HintNotUnit, r.variables.Export(r.openLiterals(step))
	case outcome == flat.CaseStalled && hasCase:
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
func (r *lratRun) openLiterals(step *format.Hinted) []format.Lit {
	t := newTightener(r.kernel)
	end := t.Follow(step.Clause, noLit, step.Hints)
	for i, shared := 0, len(t.Links); end != chain.NotUnit && i < len(step.Cases); i++ {
		t.Backtrack(shared)
		end = t.Follow(t.Clause(step.Cases[i][0]), step.Clause[0].Not(), step.Cases[i][1:])
	}
	return t.Open
}
