package format

import (
	"errors"
	"fmt"
	"iter"
	"slices"
)

// A Flaw is an engine's finding that a lemma is neither RUP nor SR.
type Flaw struct {
	Lemma Step

	// Candidate is a clause whose image does not follow, under the lemma's witness or else the one
	// that makes its first literal true. It may be the lemma itself. The empty clause has none.
	Candidate []Lit

	OnlyRUP bool // no other rule is allowed, and so there is no candidate
}

// NewFlaw returns a Flaw that has its own copies of the lemma and the candidate.
func NewFlaw(lemma *Step, candidate []Lit) *Flaw {
	var own Store
	own.Add(lemma)
	return &Flaw{Lemma: own.Steps[0], Candidate: slices.Clone(candidate)}
}

// NotRUP returns the Flaw of a lemma, or of a core, that has to be RUP.
func NotRUP(lemma *Step) *Flaw {
	flaw := NewFlaw(lemma, nil)
	flaw.OnlyRUP = true
	return flaw
}

func (f *Flaw) Error() string { return f.Lemma.Position.In("proof") + ": the lemma is not redundant" }

// The ways in which a proof can end too soon.
var (
	ErrNoEmptyClause = errors.New("the proof ends without the empty clause")
	ErrNoConflict    = errors.New("unit propagation finds no conflict at the end of the proof")
)

// A Failure says why a proof with no hints fails, and what it had done by then.
// Its iterators may be used many times. Each clause is valid until the next.
type Failure struct {
	Cause error // a *Flaw, ErrNoEmptyClause or ErrNoConflict

	Live    iter.Seq[[]Lit]
	Deleted iter.Seq2[[]Lit, Position] // those that are remembered, the earliest first

	// Formula yields the clauses that the proof began with. It is nil if they are not remembered.
	Formula iter.Seq[[]Lit]
}

func (f *Failure) Error() string { return f.Cause.Error() }

// Unwrap returns the cause.
func (f *Failure) Unwrap() error { return f.Cause }

// A Foreign error says that a proof gives a clause as one of the formula's, and it is not.
type Foreign struct{ Step Step }

func (f *Foreign) Error() string {
	return f.Step.Position.In("proof") + ": the clause is not in the formula"
}

// A BadLink says that a step cites an id that no step has or, if Cycle is set, one
// that rests on the step itself. Only a format whose steps come in any order has these.
type BadLink struct {
	Step       Step
	Antecedent int64
	Cycle      bool
}

func (b *BadLink) Error() string {
	return fmt.Sprintf("%s: bad antecedent %d", b.Step.Position.In("proof"), b.Antecedent)
}

// A Fault is a way in which a step of an incremental proof can be out of place.
type Fault uint8

// The faults.
const (
	NotActive    Fault = iota // it deletes or weakens a clause that is not active
	NotWeakened               // it restores a clause that is not put aside
	IDInUse                   // it gives a clause the id of another
	NoConclusion              // it is a status, and no model or core follows
)

// A Misstep is such a step. It names its clause by ID, or else by Clause.
type Misstep struct {
	Fault Fault
	Step  Step
}

func (m *Misstep) Error() string { return m.Step.Position.In("proof") + ": the step is out of place" }
