// Package lifetime trims the deletions of a proof: it deletes each clause right
// after the last lemma that uses it, and an unused clause of the formula at once.
package lifetime

import (
	"slices"

	"github.com/lratify/lratify/format"
)

// A Schedule says which clauses go after each lemma. Clauses are numbered from 0 in
// the order of their addition, the formula's first.
type Schedule[ID ~uint32] struct {
	slotOf  func(ID) format.Slot
	formula int

	// The clauses that go together form a linked list. Links are one more than
	// the clause's number, so that 0 ends a list.
	first  []ID // by lemma, less the formula's size
	next   []ID // by clause
	unused []format.Slot

	step format.Step
}

// New takes over a table that gives each clause the last lemma that uses it, or 0 if
// none does. The formula has the given number of clauses.
func New[ID ~uint32](lastUse []ID, formula int, slotOf func(ID) format.Slot) *Schedule[ID] {
	s := &Schedule[ID]{slotOf: slotOf, formula: formula, first: make([]ID, len(lastUse)-formula), next: lastUse}
	for clause, by := range lastUse[:formula] {
		if by == 0 {
			s.unused = append(s.unused, slotOf(ID(clause)))
		}
	}
	for clause, by := range slices.Backward(lastUse) {
		if by != 0 {
			head := &s.first[int(by)-formula]
			s.next[clause], *head = *head, ID(clause+1)
		}
	}
	return s
}

// CoreSize returns how many of the formula's clauses are used.
func (s *Schedule[ID]) CoreSize() int { return s.formula - len(s.unused) }

// Start gives the sink the deletion with which the proof opens.
func (s *Schedule[ID]) Start(sink format.Sink) {
	if len(s.unused) > 0 {
		sink(&format.Step{Kind: format.Free, Slots: s.unused})
	}
}

// Add gives the sink a needed lemma, and then the deletion that follows it.
func (s *Schedule[ID]) Add(lemma ID, step *format.Step, sink format.Sink) {
	ends := step.Ends()
	sink(step)
	s.step.Kind, s.step.Slots = format.Free, s.step.Slots[:0]
	for link := s.first[int(lemma)-s.formula]; link != 0; link = s.next[link-1] {
		s.step.Slots = append(s.step.Slots, s.slotOf(link-1))
	}
	if len(s.step.Slots) > 0 && !ends {
		sink(&s.step)
	}
}
