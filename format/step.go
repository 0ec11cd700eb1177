// Package format holds what readers, engines and the kernel hand to each other:
// literals, steps, positions and errors. The packages below it read the files.
//
// Trust: none. A mistake here can cost a verdict, but not give a wrong one.
package format

import (
	"io"
	"iter"
	"slices"

	"github.com/lratify/lratify/flat"
)

// The kernel's own types.
type (
	Lit  = flat.Lit
	Slot = flat.Slot
)

// NoSlot names no clause.
const NoSlot = flat.NoSlot

// A Formula is a read-only view of the clauses that the kernel was loaded with.
// Clause i is in slot i. It is valid until the kernel takes its first step.
type Formula struct {
	Variables int // the largest one used
	Size      int // the number of clauses

	// Clauses yields each clause in turn, in a buffer that it reuses.
	Clauses iter.Seq[[]Lit]
}

// A Step adds or deletes a clause, with no word of why that is allowed.
type Step struct {
	Position Position
	Number   int64 // how many lemmas the proof has up to here, this one included
	Delete   bool
	Clause   []Lit
}

// Ends reports whether the step adds the empty clause, after which nothing counts.
func (s *Step) Ends() bool { return !s.Delete && len(s.Clause) == 0 }

// A Hinted step is a lemma in the form that the kernel checks; see
// [flat.Kernel.Lemma].
type Hinted struct {
	Position Position
	Number   int64 // as in Step; 0 for a lemma that an engine made up
	ID       int64 // what an LRAT proof calls the lemma

	Deleted []Slot // to be freed first
	Slot    Slot
	Clause  []Lit
	RAT     bool // the hints are not meant to reach a conflict; the pivot is Clause[0]
	Hints   []Slot
	Cases   [][]Slot

	// Unknown lists the LRAT ids that were cited but name no live clause.
	// Unknown[i] stands among the hints as NoSlot-i.
	Unknown []Absent
}

// An Absent id names no live clause.
type Absent struct {
	ID      int64
	Deleted Position // if that is known
}

// Steps and HintedSteps are streams. Each step, with its slices, is valid only
// until the next is asked for. An error is the last thing yielded.
type (
	Steps       = iter.Seq2[*Step, error]
	HintedSteps = iter.Seq2[*Hinted, error]
)

// StepsOf yields the steps that next reads, up to io.EOF or the first empty clause.
func StepsOf(next func(*Step) error) Steps {
	return func(yield func(*Step, error) bool) {
		var step Step
		for {
			err := next(&step)
			if err != nil && err != io.EOF {
				yield(nil, err)
			}
			if err != nil || !yield(&step, nil) || step.Ends() {
				return
			}
		}
	}
}

// A Past yields the clauses that a proof had up to some step, as far as they are
// remembered. Each is valid until the next. It may be gone through many times.
type Past struct {
	Live    iter.Seq[[]Lit]
	Deleted iter.Seq2[[]Lit, Position] // with where that was, the earliest first
}

// A Relay joins what a forward engine returns for deletions and for lemmas into
// one stream.
type Relay struct{ deleted []Slot }

// Delete notes slots that the next step is to free.
func (r *Relay) Delete(slots []Slot) { r.deleted = append(r.deleted, slots...) }

// Send yields the steps, and reports whether more are wanted.
func (r *Relay) Send(steps []Hinted, yield func(*Hinted, error) bool) bool {
	for i := range steps {
		steps[i].Deleted, r.deleted = r.deleted, r.deleted[:0]
		if !yield(&steps[i], nil) {
			return false
		}
	}
	return true
}

// A Flaw is an engine's finding that a lemma is neither RUP nor RAT.
type Flaw struct {
	Lemma Step

	// Candidate holds the negation of the lemma's first literal, and its
	// resolvent with the lemma is not RUP. The empty clause has none.
	Candidate []Lit
}

// NewFlaw returns a Flaw that has its own copies of the lemma and the candidate.
func NewFlaw(lemma *Step, candidate []Lit) *Flaw {
	flaw := &Flaw{Lemma: *lemma, Candidate: slices.Clone(candidate)}
	flaw.Lemma.Clause = slices.Clone(lemma.Clause)
	return flaw
}

func (f *Flaw) Error() string { return f.Lemma.Position.In("proof") + ": the lemma is not redundant" }
