package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/table"
)

// An lratRun takes an LRAT proof to the kernel, and words its refusals.
type lratRun struct {
	*run
	ids     []int64 // by slot; 0 for the formula's own
	holders holders
	firstID int64
}

func (r *run) supplyLRAT(ctx context.Context) error {
	steps := lrat.Resolve(lrat.Read(r.proof, r.variables, r.formula.Size), r.formula.Size)
	return r.feed(ctx, steps, (&lratRun{run: r, holders: holders{kernel: r.kernel}}).admit)
}

func (r *lratRun) admit(step *format.Hinted) error {
	r.firstID = cmp.Or(r.firstID, step.ID)
	outcome, culprit, err := r.offer(step)
	given := step.Cases
	if outcome != flat.Accepted && len(step.Clause) > 0 && (outcome == flat.CaseMissing || len(given) > 0) {
		step.RAT, step.Cases = true, r.completeCases(step)
		outcome, culprit, err = r.offer(step)
	}
	if outcome != flat.Accepted {
		return r.refusal(step, given, outcome, culprit)
	}
	table.Extend(&r.ids, int(step.Slot)+1)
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
	rejection := r.blame(step.Position, step.Number, step.Clause, HintsStall)
	rejection.ID, rejection.Reproducer = step.ID, r.hintedReproducer(step, given, culprit)
	open := r.retrace(rejection, step)
	switch _, hasCase := findCase(given, culprit); {
	case outcome == flat.HintAbsent:
		absent := step.Unknown[format.NoSlot-culprit]
		if rejection.Cause, rejection.ClauseID = HintAbsent, absent.ID; absent.Deleted != (Position{}) {
			rejection.Deleted = []Deletion{{Position: absent.Deleted}}
		}
	case outcome == flat.Stalled || outcome == flat.CaseStalled && len(given) == 0 && len(step.Hints) > 0:
	case outcome == flat.HintNotUnit:
		rejection.Cause, rejection.Open = HintNotUnit, r.variables.Export(open)
	case outcome == flat.CaseStalled && hasCase:
		rejection.Cause = CandidateStalls
	case outcome == flat.CaseStalled:
		rejection.Cause = CandidateMissing
	default:
		return &InternalError{Message: step.Position.In(r.ProofName) + ": the kernel refused a complete list of RAT candidates"}
	}
	if rejection.Cause != HintAbsent && rejection.Cause != HintsStall {
		rejection.ClauseID = int64(culprit) + 1
		if int(culprit) < len(r.ids) && r.ids[culprit] != 0 {
			rejection.ClauseID = r.ids[culprit]
		}
		rejection.Clause = canonical(r.variables.Export(clauseIn(r.kernel, culprit, nil)))
	}
	switch size := int64(r.formula.Size); {
	case hasWitness(step.Clause):
		rejection.noteWitness(step.Position)
	case r.firstID <= size || size < rejection.ClauseID && rejection.ClauseID < r.firstID:
		rejection.note("the first lemma has the id %d, but the formula has %d clauses, so the proof may be for another formula, or lack its start", r.firstID, size)
	case step.Number == 1 && rejection.Cause == HintNotUnit:
		rejection.note("this is the first lemma, so the proof may be for another formula, or for its clauses in another order")
	}
	return rejection
}
