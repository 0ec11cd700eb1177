package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lratify/lratify/internal/diagnose"
	"github.com/lratify/lratify/internal/words"
)

// A Cause says why a proof fails.
type Cause uint8

// The causes.
const (
	NotRUP        Cause = iota + 1 // the empty clause is added, but unit propagation finds no conflict
	NotRAT                         // the lemma is not RUP, nor is its resolvent with Clause
	NoEmptyClause                  // the proof ends without the empty clause
	NoConflict                     // the proof ends, and unit propagation finds no conflict

	HintAbsent       // ClauseID names no live clause
	HintNotUnit      // the hint Clause has the literals Open, none of them false
	HintsStall       // the hints end without a conflict
	CandidateMissing // the candidate Clause, which may be the lemma, needs hints, and has none
	CandidateStalls  // the hints of that candidate end without a conflict

	NeedsRAT      // the lemma is not RUP, and Options.RUPOnly is set
	ForeignClause // the proof gives Lemma as a clause of the formula, and it is none
	Cycle         // the antecedent ClauseID rests on the lemma itself

	ClauseFalse // a model makes no literal of Clause true; it gives those in Open no value
	BothValues  // a model gives both values to the variable in Clause

	NotSR // the lemma is not RUP, and the image of Clause under Witness does not follow; Clause may be the lemma

	// These are for queries. So are NotRUP and the causes of hints, for any lemma and for a Core, and ClauseFalse and BothValues.
	Mismatch        // the proof's inputs, queries and statuses are not the user's
	NoConclusion    // a query has no status, or its answer has no model or core
	NotActive       // Clause or ClauseID is deleted or weakened, but is not active
	NotWeakened     // Clause or ClauseID is restored, but is not weakened
	IDInUse         // ClauseID is given to a second clause
	AssumptionFalse // a model lacks the assumption in Clause
	NotAssumed      // a core has the literal in Clause, which is no assumption
	CoreDiffers     // the literal in Clause is in just one of the proof's core and the user's
	NotFailed       // a core has the literal in Clause, and the user was told that it did not fail
	Barred          // an input or a core has the variable in Clause, which an earlier lemma's pivot or witness has moved

	GoalAbsent // Clause, which is clause ClauseID of the goal, is not live at the end; File is the goal's
)

var causeNames = []string{"none", "not-rup", "not-rat", "no-empty-clause", "no-conflict",
	"hint-absent", "hint-not-unit", "hints-stall", "candidate-missing", "candidate-stalls",
	"needs-rat", "foreign-clause", "cycle", "clause-false", "both-values", "not-sr",
	"mismatch", "no-conclusion", "not-active", "not-weakened", "id-in-use", "assumption-false", "not-assumed", "core-differs", "not-failed", "barred", "goal-absent"}

func (c Cause) String() string { return name(causeNames, c) }

// MarshalText returns what String does.
func (c Cause) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// A Rejection says where and why a proof fails. Literals are as the files write
// them. If the fault is in how the proof ends, Position and Step are those of
// its last lemma, and Lemma is nil.
type Rejection struct {
	File     string   `json:"file"`
	Position Position `json:"position,omitzero"`
	Cause    Cause    `json:"cause"`

	Query int64   `json:"query,omitempty"` // which one was open, counting from 1
	Core  []int32 `json:"core,omitzero"`   // its failed assumptions, if they lead to no conflict

	Step  int64   `json:"step,omitempty"` // which of the proof's lemmas, counting from 1
	ID    int64   `json:"id,omitempty"`   // its id, in LRAT
	Lemma []int32 `json:"lemma,omitzero"`

	Witness *Witness `json:"witness,omitempty"` // the lemma's, if the proof gives one

	Clause   []int32 `json:"clause,omitzero"`     // the hint or candidate to blame, sorted
	ClauseID int64   `json:"clause_id,omitempty"` // its id, in LRAT
	Open     []int32 `json:"open,omitzero"`

	// Reached is what propagation makes true with the lemma assumed false, and
	// CandidateReached what it adds to that for the candidate that fails.
	Reached          []int32 `json:"reached,omitzero"`
	CandidateReached []int32 `json:"candidate_reached,omitempty"`

	// Deleted lists clauses with which the lemma would hold or, for HintAbsent,
	// the one that had the id.
	Deleted []Deletion `json:"deleted,omitempty"`

	// Notes say what else may be wrong, such as that the proof is for another formula.
	Notes []string `json:"notes,omitempty"`

	// Reproducer is nil for NeedsRAT, for queries and goals, and if the context ended before it was made.
	Reproducer *Reproducer `json:"-"`

	detail string // the reason, if the other fields cannot give it
}

// A Deletion is a clause, and where the proof deleted it.
type Deletion struct {
	Position Position `json:"position"`
	Clause   []int32  `json:"clause,omitempty"`
}

func (r *Rejection) note(text string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(text, args...))
}

// Details returns what there is to say beyond Error, a line each.
func (r *Rejection) Details() (lines []string) {
	reached := "propagation reached " + abridge(r.Reached)
	if len(r.Reached) == 0 {
		reached = "propagation found no unit"
	}
	switch {
	case r.Reached == nil:
	case len(r.Core) > 0:
		lines = append(lines, "with the core assumed, "+reached)
	case len(r.Lemma) > 0:
		lines = append(lines, "with the lemma assumed false, "+reached)
	default:
		lines = append(lines, reached)
	}
	assumed := "candidate"
	if r.Witness != nil {
		assumed = "image"
	}
	if r.Cause == NotRAT || r.Cause == NotSR || r.Cause == CandidateStalls || len(r.CandidateReached) > 0 {
		further := "it went no further"
		if len(r.CandidateReached) > 0 {
			further = "it went on to reach " + abridge(r.CandidateReached)
		}
		lines = append(lines, "with the "+assumed+" assumed false too, "+further)
	}
	if r.Witness != nil {
		lines = append(lines, "the witness is: "+r.Witness.String())
	}
	for i, deletion := range r.Deleted[:min(diagnose.Shown, len(r.Deleted))] {
		switch {
		case r.Cause == HintAbsent:
			lines = append(lines, fmt.Sprintf("hint %d names the clause deleted at %v", r.ClauseID, deletion.Position))
		case i == 0:
			lines = append(lines, fmt.Sprintf("this would hold with the clause deleted at %v %s", deletion.Position, show(deletion.Clause)))
		default:
			lines = append(lines, fmt.Sprintf("and the clause deleted at %v %s", deletion.Position, show(deletion.Clause)))
		}
	}
	if more := len(r.Deleted) - diagnose.Shown; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return append(lines, r.Notes...)
}

// Error leads with the position, so that editors can jump there.
func (r *Rejection) Error() string {
	where := r.Position.In(r.File)
	if r.Query > 0 {
		where += fmt.Sprintf(": query %d", r.Query)
	}
	switch {
	case r.Core != nil:
		where += ": core " + show(r.Core)
	case r.ID > 0:
		where += fmt.Sprintf(": clause %d %s", r.ID, show(r.Lemma))
	case r.Lemma != nil:
		where += fmt.Sprintf(": lemma %d %s", r.Step, show(r.Lemma))
	}
	return where + ": " + r.reason()
}

func (r *Rejection) reason() string {
	switch {
	case r.Cause == NotRUP && r.Core != nil:
		return "unit propagation finds no conflict"
	case r.Cause == NotRUP:
		return "not RUP: unit propagation finds no conflict"
	case r.Cause == NotRAT && len(r.Lemma) > 0:
		return fmt.Sprintf("not RUP, and not RAT on %d: its resolvent with %s is not RUP", r.Lemma[0], show(r.Clause))
	case r.Cause == NotSR && r.Witness != nil:
		return fmt.Sprintf("not RUP, and its witness fails: %s is not RUP", r.image())
	case r.Cause == CandidateMissing && r.Witness != nil:
		return r.image() + " has no hints"
	case r.Cause == CandidateStalls && r.Witness != nil:
		return fmt.Sprintf("the hints for %s end without a conflict", r.image())
	case r.Cause == NeedsRAT && r.Witness != nil:
		return "not RUP, and a witness is not allowed"
	case r.Cause == NoEmptyClause:
		return fmt.Sprintf("the proof ends without the empty clause (lemmas: %d)", r.Step)
	case r.Cause == NoConflict:
		return fmt.Sprintf("the proof ends without the empty clause (lemmas: %d), and unit propagation finds no conflict", r.Step)
	case r.Cause == HintAbsent:
		return fmt.Sprintf("hint %d: no live clause has that id", r.ClauseID)
	case r.Cause == HintNotUnit && len(r.Open) > 1:
		return fmt.Sprintf("hint %d %s: not unit: neither %d nor %d is false", r.ClauseID, show(r.Clause), r.Open[0], r.Open[1])
	case r.Cause == HintsStall:
		return "the hints end without a conflict"
	case r.Cause == CandidateMissing:
		return fmt.Sprintf("RAT candidate %d %s has no hints", r.ClauseID, show(r.Clause))
	case r.Cause == CandidateStalls:
		return fmt.Sprintf("the hints of RAT candidate %d %s end without a conflict", r.ClauseID, show(r.Clause))
	case r.Cause == NeedsRAT:
		return "not RUP, and RAT is not allowed"
	case r.Cause == ForeignClause:
		return "given as a clause of the formula, but it is not one"
	case r.Cause == Cycle:
		return fmt.Sprintf("antecedent %d rests on this very clause", r.ClauseID)
	case r.Cause == ClauseFalse && len(r.Open) > 0:
		return fmt.Sprintf("the model does not satisfy clause %d %s: it gives %d no value", r.ClauseID, show(r.Clause), max(r.Open[0], -r.Open[0]))
	case r.Cause == ClauseFalse:
		return fmt.Sprintf("the model does not satisfy clause %d %s", r.ClauseID, show(r.Clause))
	case r.Cause == GoalAbsent:
		return fmt.Sprintf("clause %d %s is not live at the end of the proof", r.ClauseID, show(r.Clause))
	case r.Cause == BothValues && len(r.Clause) > 0 && r.detail == "":
		return fmt.Sprintf("the model gives variable %d both values", r.Clause[0])
	}
	return r.answerReason()
}

// image names the image of the clause to blame.
func (r *Rejection) image() string {
	of := "the clause " + show(r.Clause)
	switch {
	case r.ClauseID == r.ID && slices.Equal(r.Clause, canonical(slices.Clone(r.Lemma))):
		of = "the lemma itself"
	case r.ClauseID != 0:
		of = fmt.Sprintf("clause %d %s", r.ClauseID, show(r.Clause))
	}
	return fmt.Sprintf("the image %s of %s", show(r.Witness.Image(r.Clause)), of)
}

// show writes a clause for a message.
func show(clause []int32) string { return "(" + cmp.Or(abridge(clause), "empty") + ")" }

// abridge writes some literals, or the first few of many.
func abridge(literals []int32) string {
	if more := len(literals) - diagnose.Shown; more > 0 {
		return fmt.Sprintf("%s and %d more", words.Join(literals[:diagnose.Shown], " "), more)
	}
	return words.Join(literals, " ")
}

// canonical sorts a clause by variable and drops repeats, so that every engine
// names it alike.
func canonical(clause []int32) []int32 {
	slices.SortFunc(clause, func(a, b int32) int { return cmp.Or(cmp.Compare(max(a, -a), max(b, -b)), cmp.Compare(b, a)) })
	return slices.Compact(clause)
}
