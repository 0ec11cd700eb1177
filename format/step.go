// Package format holds the types that readers, engines, writers and the kernel
// hand to each other: literals, formulas, steps, positions and errors.
//
// Trust: the kernel checks every step that it is given, so a mistake here cannot make
// package check call a formula unsatisfiable. But "s DERIVATION" also says that the kernel
// was given all of a file's steps, as they are written, and that rests on this package.
// Package interpolate trusts [Numbers].
package format

import (
	"cmp"
	"io"
	"iter"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/internal/table"
)

// The kernel's own types.
type (
	Lit  = flat.Lit
	Slot = flat.Slot
)

// Values that name no literal, and no clause.
const (
	NoLit  Lit = -1
	NoSlot     = flat.NoSlot
)

// A Kind says what a step does, and so which of its fields count.
type Kind uint8

// A proof with no hints, such as DRAT, has steps of the first two kinds. An engine
// turns them into steps of the other three, which the kernel takes. A reader of a
// proof with hints, such as LRAT, gives those directly.
const (
	Add    Kind = iota // adds Clause, with no word of why that is allowed
	Delete             // deletes one copy of Clause

	AddRUP // puts Clause in Slot; with it assumed false, Hints lead to a conflict
	AddSR  // puts Clause in Slot; it is SR by Witness, or with none RAT on its first literal
	Free   // deletes the clauses in Slots

	// The proof of an incremental solver has these too.
	Input         // adds Clause to the formula, in Slot
	Weaken        // puts one copy of Clause aside
	Restore       // brings such a copy back
	Query         // begins one, whose assumptions are Clause
	Satisfiable   // ends it with a model, which is Clause
	Unsatisfiable // ends it with a core, whose negation is Clause; Hints show that to be RUP
	Unknown       // ends it with no answer
	Pause         // says that the next step may be long in coming
)

// A Step is a step of a proof, in any format and at any stage.
type Step struct {
	Kind     Kind
	Slot     Slot
	Position Position

	// Number counts the proof's lemmas up to here, this one included. It is 0 for a
	// lemma that an engine has added of its own accord.
	Number int64

	ID int64 // what a proof with hints calls the lemma; otherwise 0

	Clause []Lit

	// Witness is that of a lemma, if the proof gives one. A deletion has one too, which says
	// nothing more, if its Clause may end in the witness of the lemma that it names.
	Witness Witness

	Hints []Slot
	Cases [][]Slot // for each candidate: its slot, and then the hints for its image
	Own   []Slot   // the hints for the lemma's own image
	Slots []Slot

	// Absent lists the ids that the proof cites here, but that name no live clause.
	Absent []Absent
}

// An Absent id names no live clause.
type Absent struct {
	ID      int64
	Slot    Slot     // an empty slot, which stands for the id among the hints
	Deleted Position // where the proof deleted it, if that is known
}

// AbsentAt returns the absent id that a slot stands for, if there is one.
func (s *Step) AbsentAt(slot Slot) (Absent, bool) {
	if i := slices.IndexFunc(s.Absent, func(a Absent) bool { return a.Slot == slot }); i >= 0 {
		return s.Absent[i], true
	}
	return Absent{}, false
}

// Adds reports whether the step adds a lemma.
func (s *Step) Adds() bool { return s.Kind != Delete && s.Kind < Free }

// Answers reports whether the step ends a query.
func (s *Step) Answers() bool { return Satisfiable <= s.Kind && s.Kind <= Unknown }

// Ends reports whether the step adds the empty clause, after which nothing counts.
func (s *Step) Ends() bool { return s.Adds() && len(s.Clause) == 0 }

// Inferred reports whether the step states a unit that the proof leaves to propagation.
func (s *Step) Inferred() bool { return s.Kind == AddRUP && s.Number == 0 && len(s.Clause) == 1 }

// Cited yields every slot among the hints and the cases.
func (s *Step) Cited(yield func(Slot) bool) {
	stops := func(list []Slot) bool { return slices.ContainsFunc(list, func(slot Slot) bool { return !yield(slot) }) }
	if !stops(s.Hints) && !slices.ContainsFunc(s.Cases, stops) {
		stops(s.Own)
	}
}

// Locate returns the slot of the clause that a deletion names, or NoSlot. If it is found only
// without the witness that follows it, Locate takes that off the step's Clause.
func (s *Step) Locate(find func([]Lit) Slot) Slot {
	slot := find(s.Clause)
	if slot == NoSlot && len(s.Witness) > 0 {
		clause := s.Clause[:SecondPivot(s.Clause)]
		if slot = find(clause); slot != NoSlot {
			s.Clause = clause
		}
	}
	return slot
}

// SortCases puts the cases in the order of their candidates' slots.
// Of two cases for one candidate, the first stays first.
func (s *Step) SortCases() {
	if len(s.Cases) > 1 {
		slices.SortStableFunc(s.Cases, func(a, b []Slot) int { return cmp.Compare(a[0], b[0]) })
	}
}

// Steps is a stream of steps. Each step, with its slices, is valid only until the
// next is asked for. An error is the last thing yielded.
type Steps = iter.Seq2[*Step, error]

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

// A Sink is given steps one at a time. It must copy what it wants to keep.
type Sink func(*Step)

// Stream yields the steps that produce gives to its sink, and then its error.
// produce should return once more reports that no further step is wanted.
func Stream(produce func(sink Sink, more func() bool) error) Steps {
	return func(yield func(*Step, error) bool) {
		wanted := true
		err := produce(func(step *Step) { wanted = wanted && yield(step, nil) }, func() bool { return wanted })
		if err != nil && wanted {
			yield(nil, err)
		}
	}
}

// A Store holds copies of steps, with their lists in a few shared arrays.
type Store struct {
	Steps []Step

	lits     []Lit
	mappings []Mapping
	slots    []Slot
	cases    [][]Slot
	absent   []Absent
}

// Add appends a copy of the step.
func (s *Store) Add(step *Step) {
	s.Steps = append(table.Grow(s.Steps, 1), *step)
	c := &s.Steps[len(s.Steps)-1]
	c.Clause, c.Absent = keep(&s.lits, c.Clause), keep(&s.absent, c.Absent)
	c.Hints, c.Slots, c.Cases = keep(&s.slots, c.Hints), keep(&s.slots, c.Slots), keep(&s.cases, c.Cases)
	c.Witness, c.Own = keep(&s.mappings, c.Witness), keep(&s.slots, c.Own)
	for i, hints := range c.Cases {
		c.Cases[i] = keep(&s.slots, hints)
	}
}

// Numbers returns how many literals and slots the steps have.
func (s *Store) Numbers() int { return len(s.lits) + 2*len(s.mappings) + len(s.slots) }

// Reset drops the steps, and keeps their memory for the next ones.
func (s *Store) Reset() {
	s.Steps, s.lits, s.mappings = s.Steps[:0], s.lits[:0], s.mappings[:0]
	s.slots, s.cases, s.absent = s.slots[:0], s.cases[:0], s.absent[:0]
}

// keep copies items to the end of store, and returns the copy.
func keep[T any](store *[]T, items []T) []T {
	if len(items) == 0 {
		return nil
	}
	start := len(*store)
	*store = append(table.Grow(*store, len(items)), items...)
	return (*store)[start:len(*store):len(*store)]
}
