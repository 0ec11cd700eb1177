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
	CandidateMissing // the RAT candidate Clause needs hints, and has none
	CandidateStalls  // the hints of the RAT candidate Clause end without a conflict

	NeedsRAT      // the lemma is not RUP, and Options.RUPOnly is set
	ForeignClause // the proof gives Lemma as a clause of the formula, and it is none
	Cycle         // the antecedent ClauseID rests on the lemma itself

	ClauseFalse // a model makes no literal of Clause true; it gives those in Open no value
	BothValues  // a model gives both values to the variable in Clause
)

var causeNames = []string{"none", "not-rup", "not-rat", "no-empty-clause", "no-conflict",
	"hint-absent", "hint-not-unit", "hints-stall", "candidate-missing", "candidate-stalls",
	"needs-rat", "foreign-clause", "cycle", "clause-false", "both-values"}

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

	Step  int64   `json:"step,omitempty"` // which of the proof's lemmas, counting from 1
	ID    int64   `json:"id,omitempty"`   // its id, in LRAT
	Lemma []int32 `json:"lemma,omitzero"`

	Clause   []int32 `json:"clause,omitzero"`     // the hint or RAT candidate to blame, sorted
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

	// Reproducer is nil for NeedsRAT, and if the context ended before it was made.
	Reproducer *Reproducer `json:"-"`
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
	reached := func(literals []int32) string { return cmp.Or(abridge(literals), "nothing") }
	switch {
	case r.Reached == nil:
	case len(r.Lemma) > 0:
		lines = append(lines, "with the lemma assumed false, propagation reached "+reached(r.Reached))
	default:
		lines = append(lines, "propagation reached "+reached(r.Reached))
	}
	if r.Cause == NotRAT || r.Cause == CandidateStalls || len(r.CandidateReached) > 0 {
		lines = append(lines, "with the candidate assumed false too, it went on to reach "+reached(r.CandidateReached))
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
	switch {
	case r.ID > 0:
		where += fmt.Sprintf(": clause %d %s", r.ID, show(r.Lemma))
	case r.Lemma != nil:
		where += fmt.Sprintf(": lemma %d %s", r.Step, show(r.Lemma))
	}
	return where + ": " + r.reason()
}

func (r *Rejection) reason() string {
	switch {
	case r.Cause == NotRUP:
		return "not RUP: unit propagation finds no conflict"
	case r.Cause == NotRAT && len(r.Lemma) > 0:
		return fmt.Sprintf("not RUP, and not RAT on %d: its resolvent with %s is not RUP", r.Lemma[0], show(r.Clause))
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
	case r.Cause == BothValues && len(r.Clause) > 0:
		return fmt.Sprintf("the model gives variable %d both values", r.Clause[0])
	}
	return r.Cause.String()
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
