package check

import (
	"cmp"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/propagate"
)

// A hintChecker offers the kernel lemmas that came with their hints. A refusal is then
// the proof's fault, and it works out what to say.
type hintChecker struct {
	verifier *verifier
	blamer   *blamer
	chain    propagate.Propagator
	idOf     func(format.Slot) int64

	rupOnly        bool
	resolutionOnly bool // the format has no RAT steps
}

func newHintChecker(s *Session, idOf func(format.Slot) int64) *hintChecker {
	s.verifier.tightenHints()
	return &hintChecker{verifier: s.verifier, blamer: s.blamer, chain: propagate.Propagator{Clause: s.kernel.clause},
		idOf: idOf, rupOnly: s.options.RUPOnly, resolutionOnly: s.result.Format == Trace}
}

func (h *hintChecker) offer(lemma *format.Step) error {
	if h.resolutionOnly && lemma.Kind == format.AddRAT {
		return h.reject(lemma, nil, flat.Stalled, format.NoSlot)
	}
	if h.rupOnly && len(lemma.Clause) > 0 && h.follow(lemma) == propagate.Unit {
		lemma.Kind = format.AddRAT // even if it has no candidate, and so looks like RUP
	}
	outcome, culprit, err := h.verifier.offer(lemma)
	given := lemma.Cases
	if outcome != flat.Accepted && len(lemma.Clause) > 0 && (outcome == flat.CaseMissing || len(given) > 0) {
		lemma.Kind, lemma.Cases = format.AddRAT, h.completeCases(lemma)
		outcome, culprit, err = h.verifier.offer(lemma)
	}
	if outcome != flat.Accepted {
		return h.reject(lemma, given, outcome, culprit)
	}
	return err
}

func (h *hintChecker) follow(lemma *format.Step) propagate.Status {
	h.chain.Backtrack(0)
	return h.chain.Follow(lemma.Clause, format.NoLit, lemma.Hints)
}

// completeCases returns exactly one case for each RAT candidate. A proof may
// leave out those that need no hints, and may have some for other clauses.
func (h *hintChecker) completeCases(lemma *format.Step) (cases [][]format.Slot) {
	for _, candidate := range h.verifier.occurrences.of(lemma.Clause[0].Not(), h.verifier.kernel) {
		if i, ok := findCase(lemma.Cases, candidate); ok {
			cases = append(cases, lemma.Cases[i])
		} else {
			cases = append(cases, []format.Slot{candidate})
		}
	}
	return cases
}

func findCase(cases [][]format.Slot, candidate format.Slot) (int, bool) {
	return slices.BinarySearchFunc(cases, candidate, func(hints []format.Slot, s format.Slot) int { return cmp.Compare(hints[0], s) })
}

// reject words the kernel's outcome. given holds the cases that the proof had.
func (h *hintChecker) reject(lemma *format.Step, given [][]format.Slot, outcome flat.Outcome, culprit format.Slot) error {
	export := h.blamer.variables.Export
	rejection := h.blamer.blame(lemma, HintsStall)
	rejection.Reproducer = h.blamer.hintedReproducer(lemma, given, culprit, h.verifier.kernel)
	h.retrace(rejection, lemma)
	switch _, hasCase := findCase(given, culprit); {
	case outcome == flat.HintAbsent:
		absent, _ := lemma.AbsentAt(culprit)
		if rejection.Cause, rejection.ClauseID = HintAbsent, absent.ID; absent.Deleted != (Position{}) {
			rejection.Deleted = []Deletion{{Position: absent.Deleted}}
		}
	case outcome == flat.HintNotUnit:
		rejection.Cause, rejection.Open = HintNotUnit, export(slices.Compact(slices.DeleteFunc(h.chain.Clause(culprit), h.chain.IsFalse)))
	case outcome == flat.CaseStalled && hasCase:
		rejection.Cause = CandidateStalls
	case outcome == flat.CaseStalled && (len(given) > 0 || len(lemma.Hints) == 0 || h.idOf(culprit) == 0):
		rejection.Cause = CandidateMissing
	case outcome != flat.Stalled && outcome != flat.CaseStalled:
		return &InternalError{Message: lemma.Position.In(rejection.File) + ": the kernel refused a complete list of RAT candidates"}
	}
	if rejection.Cause != HintAbsent && rejection.Cause != HintsStall {
		rejection.ClauseID, rejection.Clause = h.idOf(culprit), canonical(export(h.chain.Clause(culprit)))
	}
	if hasWitness(lemma.Clause) && !h.resolutionOnly {
		rejection.noteWitness(lemma.Position)
	}
	return rejection
}

// retrace goes over a lemma that the kernel has refused, and tells the rejection what
// the hints reached. It leaves the assignment as it is at the hint that fails.
func (h *hintChecker) retrace(rejection *Rejection, lemma *format.Step) {
	stalled := h.follow(lemma) == propagate.Unit
	shared := len(h.chain.Trail)
	rejection.Reached = h.blamer.variables.Export(propagate.Implied(h.chain.Trail))
	for i := 0; stalled && len(lemma.Clause) > 0 && i < len(lemma.Cases); i++ {
		h.chain.Backtrack(shared)
		if hints := lemma.Cases[i]; h.chain.Follow(h.chain.Clause(hints[0]), lemma.Clause[0].Not(), hints[1:]) != propagate.Conflict {
			rejection.CandidateReached = h.blamer.variables.Export(propagate.Implied(h.chain.Trail[shared:]))
			return
		}
	}
}
