package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lratify/lratify/format"
)

type (
	// A Position is a line of a text file, or a byte of a binary one.
	Position = format.Position

	// An InputError says that a file is unreadable or malformed, and where.
	InputError = format.InputError

	// A LimitError says that an input, though it may be valid, is too large.
	LimitError = format.LimitError
)

// An InternalError is a bug in lratify, and says nothing of the proof.
type InternalError struct {
	Message string
	Stack   []byte // of a recovered panic
}

func (e *InternalError) Error() string { return "internal error: " + e.Message }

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
)

var causeNames = []string{"none", "not-rup", "not-rat", "no-empty-clause", "no-conflict",
	"hint-absent", "hint-not-unit", "hints-stall", "candidate-missing", "candidate-stalls"}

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
	}
	return r.Cause.String()
}

// show writes a clause for a message, or the start of a long one.
func show(clause []int32) string {
	const most = 20
	if len(clause) == 0 {
		return "(empty)"
	}
	text := strings.Trim(fmt.Sprint(clause[:min(most, len(clause))]), "[]")
	if len(clause) > most {
		text += fmt.Sprintf(" and %d more", len(clause)-most)
	}
	return "(" + text + ")"
}

// canonical sorts a clause by variable and drops repeats, so that every engine
// names it alike.
func canonical(clause []int32) []int32 {
	slices.SortFunc(clause, func(a, b int32) int { return cmp.Or(cmp.Compare(max(a, -a), max(b, -b)), cmp.Compare(b, a)) })
	return slices.Compact(clause)
}
