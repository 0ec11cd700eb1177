package check

import (
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/propagate"
	"github.com/lratify/lratify/internal/table"
)

// A hintChecker offers the kernel lemmas that came with their hints. A refusal is then
// the proof's fault, and it works out what to say.
type hintChecker struct {
	verifier *verifier
	blamer   *blamer
	chain    propagate.Propagator
	idOf     func(format.Slot) int64

	rupOnly        bool
	resolutionOnly bool // the format has no rule but RUP
}

// slotIDs has the id of the clause in each slot, or 0.
type slotIDs []int64

func (ids *slotIDs) of(slot format.Slot) int64 {
	if int(slot) >= len(*ids) {
		return 0
	}
	return (*ids)[slot]
}

func (ids *slotIDs) set(slot format.Slot, id int64) {
	table.Extend(ids, int(slot)+1)
	(*ids)[slot] = id
}

func newHintChecker(s *Session, idOf func(format.Slot) int64) *hintChecker {
	s.verifier.tightenHints()
	return &hintChecker{verifier: s.verifier, blamer: s.blamer, chain: propagate.Propagator{Clause: s.kernel.clause},
		idOf: idOf, rupOnly: s.options.RUPOnly, resolutionOnly: s.result.Format == Trace}
}

func (h *hintChecker) offer(lemma *format.Step) error {
	if h.resolutionOnly && lemma.Kind == format.AddSR {
		return h.reject(lemma, nil, flat.Stalled, format.NoSlot)
	}
	if h.rupOnly && len(lemma.Clause) > 0 {
		if h.follow(lemma) == propagate.Unit {
			lemma.Kind = format.AddSR // even if it has no candidate, and so looks like RUP
		} else {
			lemma.Kind = format.AddRUP // even if it has a witness or cases that it does not need
		}
	}
	given := lemma.Cases
	if len(lemma.Witness) > 0 {
		// LPR and LSR have no case for a clause that the witness makes true, and the kernel needs one.
		lemma.Cases = h.verifier.candidates.complete(lemma, h.verifier.kernel)
	}
	outcome, culprit, err := h.verifier.offer(lemma)
	if h.resolutionOnly && (outcome == flat.CaseMissing || outcome == flat.CaseStalled) {
		outcome, culprit = flat.Stalled, format.NoSlot
	}
	if outcome != flat.Accepted && len(lemma.Clause) > 0 && (outcome == flat.CaseMissing || len(lemma.Cases) > 0) {
		lemma.Kind, lemma.Cases = format.AddSR, given
		lemma.Cases = h.verifier.candidates.complete(lemma, h.verifier.kernel)
		outcome, culprit, err = h.verifier.offer(lemma)
	}
	if outcome == flat.Accepted {
		return err
	}
	if len(lemma.Cases) > 1 {
		lemma.SortCases() // so that of two faulty candidates the earlier is blamed
		outcome, culprit, _ = h.verifier.offer(lemma)
	}
	return h.reject(lemma, given, outcome, culprit)
}

func (h *hintChecker) follow(lemma *format.Step) propagate.Status {
	h.chain.Backtrack(0)
	return h.chain.Follow(lemma.Clause, lemma.Hints)
}

// reject words the kernel's outcome. given holds the cases that the proof had.
func (h *hintChecker) reject(lemma *format.Step, given [][]format.Slot, outcome flat.Outcome, culprit format.Slot) error {
	export := h.blamer.variables.Export
	rejection := h.blamer.blame(lemma, HintsStall)
	rejection.Reproducer = h.blamer.hintedReproducer(lemma, given, culprit, h.verifier.kernel)
	h.retrace(rejection, lemma)
	switch hasCase := slices.ContainsFunc(given, func(hints []format.Slot) bool { return hints[0] == culprit }); {
	case outcome == flat.CaseStalled && culprit == format.NoSlot:
		rejection.Cause, rejection.ClauseID, rejection.Clause = CandidateStalls, lemma.ID, canonical(export(lemma.Clause))
		if len(lemma.Own) == 0 {
			rejection.Cause = CandidateMissing
		}
		return rejection
	case outcome == flat.HintAbsent:
		absent, _ := lemma.AbsentAt(culprit)
		if rejection.Cause, rejection.ClauseID = HintAbsent, absent.ID; absent.Deleted != (Position{}) {
			rejection.Deleted = []Deletion{{Position: absent.Deleted}}
		}
	case outcome == flat.HintNotUnit:
		rejection.Cause, rejection.Open = HintNotUnit, export(slices.Compact(slices.DeleteFunc(h.chain.Clause(culprit), h.chain.IsFalse)))
	case outcome == flat.CaseStalled && hasCase:
		rejection.Cause = CandidateStalls
	case outcome == flat.CaseStalled && (len(given) > 0 || len(lemma.Hints) == 0 || len(lemma.Witness) > 0 || h.idOf(culprit) == 0):
		rejection.Cause = CandidateMissing
	case outcome != flat.Stalled && outcome != flat.CaseStalled:
		return &InternalError{Message: lemma.Position.In(rejection.File) + ": the kernel refused a complete list of candidates"}
	}
	if rejection.Cause != HintAbsent && rejection.Cause != HintsStall {
		rejection.ClauseID, rejection.Clause = h.idOf(culprit), canonical(export(h.chain.Clause(culprit)))
	}
	if seemsWitnessed(lemma) && !h.resolutionOnly {
		rejection.noteWitness(lemma.Position, LSR)
	}
	return rejection
}

// retrace goes over a lemma that the kernel has refused, and tells the rejection what
// the hints reached. It leaves the assignment as it is at the hint that fails.
func (h *hintChecker) retrace(rejection *Rejection, lemma *format.Step) {
	stalled := h.follow(lemma) == propagate.Unit
	shared := len(h.chain.Trail)
	rejection.Reached = h.blamer.variables.Export(propagate.Implied(h.chain.Trail))
	if !stalled || len(lemma.Clause) == 0 || lemma.Kind == format.Unsatisfiable {
		return
	}
	var substitution format.Substitution
	substitution.Set(lemma.Witness, lemma.Clause[0])
	fails := func(clause []format.Lit, hints []format.Slot) bool {
		h.chain.Backtrack(shared)
		image, satisfied := substitution.Image(nil, clause)
		return !satisfied && h.chain.Follow(image, hints) != propagate.Conflict
	}
	caseFails := func(hints []format.Slot) bool { return fails(h.chain.Clause(hints[0]), hints[1:]) }
	if slices.ContainsFunc(lemma.Cases, caseFails) || fails(lemma.Clause, lemma.Own) {
		rejection.CandidateReached = h.blamer.variables.Export(propagate.Implied(h.chain.Trail[shared:]))
	}
}
