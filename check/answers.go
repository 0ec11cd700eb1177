package check

// This file says why an incremental solver's answer is not confirmed.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/trusted"
)

var faultCauses = map[trusted.Fault]Cause{
	trusted.BothValues: BothValues, trusted.AssumptionFalse: AssumptionFalse, trusted.InputFalse: ClauseFalse,
	trusted.NotAssumed: NotAssumed, trusted.CoreDiffers: CoreDiffers, trusted.NotFailed: NotFailed,
}

// blame words the error of a step that the user has seen too.
func (q *queryChecker) blame(step *format.Step, err error) error {
	wrong, ok := errors.AsType[*trusted.WrongAnswer](err)
	_, isInput := errors.AsType[*InputError](err)
	_, isInternal := errors.AsType[*InternalError](err)
	switch {
	case isInput || isInternal:
		return err
	case !ok:
		return &InputError{File: q.options.ProofName, Position: step.Position, Cause: err}
	case wrong.Fault == trusted.OutOfTurn:
		return q.mismatch(step)
	case wrong.Fault == trusted.Refused:
		return q.refusal(step, wrong)
	}
	rejection := &Rejection{File: q.options.ProofName, Position: step.Position, Cause: faultCauses[wrong.Fault],
		Clause: []int32{wrong.Literal}, Open: wrong.Open}
	if wrong.Fault == trusted.InputFalse {
		rejection.Clause, rejection.ClauseID = canonical(wrong.Clause), int64(wrong.Input)
	}
	if wrong.Fault == trusted.BothValues {
		if model := q.variables.Export(step.Clause); !slices.Contains(model, wrong.Literal) || !slices.Contains(model, -wrong.Literal) {
			rejection.detail = fmt.Sprintf("the proof's model and the user's values together give variable %d both values", wrong.Literal)
		}
	}
	if !q.callsFromSteps && !q.queries.Cubes() && q.queries.Peek(&q.call) == nil {
		if conclusion := (Position{Line: q.call.Line}); wrong.UsersModel {
			rejection.File, rejection.Position = q.options.FormulaName, conclusion
		} else {
			rejection.note("the user's conclusion is at %s", conclusion.In(q.options.FormulaName))
		}
	}
	return rejection
}

// refusal words the kernel's outcome for an input or a core.
func (q *queryChecker) refusal(step *format.Step, wrong *trusted.WrongAnswer) error {
	switch {
	case wrong.Outcome == flat.Barred:
		at := slices.IndexFunc(q.kernel.expanded(step.Clause), q.kernel.IsBarred)
		l := q.variables.Export(step.Clause)[at]
		return &Rejection{File: q.options.ProofName, Position: step.Position, Cause: Barred, Clause: []int32{max(l, -l)}}
	case wrong.Outcome == flat.TooLarge:
		return &LimitError{What: "the clauses have too many literals", Limit: flat.MaxSize}
	case q.hints == nil || step.Kind != format.Unsatisfiable:
		return &InternalError{Message: fmt.Sprintf("%s: the kernel refused a step that the engine had checked (%s)",
			step.Position.In(q.options.ProofName), format.Describe(wrong.Outcome, wrong.Culprit))}
	}
	return q.hints.reject(step, nil, wrong.Outcome, wrong.Culprit)
}

// mismatch rejects a step, or with nil the proof's end, for not being what the user's file has next.
func (q *queryChecker) mismatch(step *format.Step) error {
	if err := q.queries.Peek(&q.call); err != nil {
		return err
	}
	rejection := &Rejection{File: q.options.ProofName, Position: q.last, Cause: Mismatch}
	ours, call := "ends", q.call
	if step != nil {
		ours = "has " + describeStep(step.Kind, q.variables.Export(step.Clause))
	}
	where := Position{Line: call.Line}.In(q.options.FormulaName)
	theirs := map[byte]string{0: "ends", 'i': "has " + describeStep(format.Input, call.Literals), 'q': "has " + describeStep(format.Query, call.Literals),
		's': "has the status " + call.Status}[call.Letter]
	switch {
	case theirs == "":
		theirs = fmt.Sprintf("has a line %q that does not fit", call.Letter)
	case step != nil && step.Answers() && call.Letter != 's' && call.Letter != 'i':
		rejection.File, rejection.Position, rejection.Cause = q.options.FormulaName, Position{Line: call.Line}, NoConclusion
		return rejection
	}
	rejection.detail = fmt.Sprintf("the proof %s, where %s %s", ours, where, theirs)
	return rejection
}

func describeStep(kind format.Kind, literals []int32) string {
	switch kind {
	case format.Input:
		return "the input " + show(literals)
	case format.Query:
		return "a query with the assumptions " + show(literals)
	case format.Satisfiable:
		return "the status SATISFIABLE"
	case format.Unsatisfiable:
		return "the status UNSATISFIABLE"
	}
	return "the status UNKNOWN"
}

// answerReason is [Rejection.reason] for the causes that only queries have.
func (r *Rejection) answerReason() string {
	switch {
	case (r.Cause == Mismatch || r.Cause == BothValues) && r.detail != "":
		return r.detail
	case r.Cause == NoConclusion:
		return "the answer, or its model or core, is missing"
	case r.Cause == NotActive && r.ClauseID != 0:
		return fmt.Sprintf("no active clause has the id %d", r.ClauseID)
	case r.Cause == NotActive:
		return fmt.Sprintf("the clause %s is not active", show(r.Clause))
	case r.Cause == NotWeakened && r.ClauseID != 0:
		return fmt.Sprintf("no weakened clause has the id %d", r.ClauseID)
	case r.Cause == NotWeakened:
		return fmt.Sprintf("the clause %s is restored, but is not weakened", show(r.Clause))
	case r.Cause == IDInUse:
		return fmt.Sprintf("the id %d is that of a clause which is active or weakened", r.ClauseID)
	case len(r.Clause) == 0:
	case r.Cause == AssumptionFalse:
		return fmt.Sprintf("the model does not make the assumption %d true", r.Clause[0])
	case r.Cause == NotAssumed:
		return fmt.Sprintf("the core has %d, which was not assumed", r.Clause[0])
	case r.Cause == CoreDiffers:
		return fmt.Sprintf("the user was given another core, which differs in %d", r.Clause[0])
	case r.Cause == NotFailed:
		return fmt.Sprintf("the core has %d, but the user was told that it did not fail", r.Clause[0])
	case r.Cause == Barred:
		return fmt.Sprintf("variable %d cannot be used here, as a lemma that is not RUP has been free to change its value", r.Clause[0])
	}
	return r.Cause.String()
}
