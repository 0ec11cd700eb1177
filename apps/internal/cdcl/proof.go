package cdcl

import (
	"slices"

	"github.com/lratify/lratify/format"
)

// A Proof is told of each clause that the solver derives or deletes. It is a [*Writer] or a [*Log].
type Proof interface {
	add(id int64, clause []lit, hints []int64)
	delete(id int64, clause []lit)
}

// A Final says why the last call of Solve found no solution.
type Final struct {
	Assumptions []int32 // those that are to blame; the last was found false

	// Hints are ids of clauses that become units, in order, once all but the last of those assumptions
	// hold. They end in a conflict or, if there is any assumption, with the negation of the last.
	Hints []int64
}

// Final is valid until the next call of Solve. With a Theory, the solver must have a Proof.
func (s *Solver) Final() Final { return s.final }

// Latest returns the id of the latest clause.
func (s *Solver) Latest() int64 { return s.latest }

func (s *Solver) refute(conflict ref) {
	s.refuted = true
	s.derive(nil, conflict)
	s.final = Final{Hints: slices.Clone(s.hints)}
}

// blameAssumptions finds the assumptions from which it follows that another one is false.
func (s *Solver) blameAssumptions(failed lit) {
	if s.Proof != nil || s.Theory == nil {
		decisions := s.cite([]lit{failed})
		s.final = Final{Assumptions: append(format.Numbers(nil, format.Negate(decisions)), failed.Number()), Hints: slices.Clone(s.hints)}
	}
}

// deriveUnit returns the id of a unit clause for a literal that is being fixed.
func (s *Solver) deriveUnit(l lit, reason ref) int64 {
	if len(s.literals(reason)) == 1 {
		return s.id(reason)
	}
	return s.derive([]lit{l}, reason)
}

// derive adds a clause to the proof, and returns its id. Assuming the clause false must
// lead, through the reasons on the trail, to the conflict. Those reasons are its LRAT
// hints, in the order in which they become unit.
func (s *Solver) derive(clause []lit, conflict ref) int64 {
	if s.Proof == nil {
		s.latest++
		return s.latest
	}
	for _, l := range clause {
		s.mark(l, cited)
	}
	s.cite(s.literals(conflict))
	s.hints = append(s.hints, s.id(conflict))
	s.latest++ // only now, as a theory's explanations take ids too
	s.Proof.add(s.latest, clause, s.hints)
	return s.latest
}

// cite sets hints to the reasons why some literals are false, back to those that are marked. It
// returns the false literals of the decisions that it meets, and unmarks all.
func (s *Solver) cite(falsified []lit) (decisions []lit) {
	s.hints, s.stack = s.hints[:0], append(s.stack[:0], falsified...)
	for len(s.stack) > 0 {
		last := len(s.stack) - 1
		l := s.stack[last]
		s.stack = s.stack[:last]
		switch {
		case l < 0: // its reason's other literals are done
			s.hints = append(s.hints, s.id(s.variables[^l>>1].reason))
		case s.marks[l>>1] != 0:
		case s.variables[l>>1].level == 0:
			s.mark(l, cited)
			s.hints = append(s.hints, s.variables[l>>1].unit)
		case s.variables[l>>1].reason == noRef:
			s.mark(l, cited)
			decisions = append(decisions, l)
		default:
			s.mark(l, cited)
			reason := s.reason(l)
			s.stack = append(append(s.stack, ^l), s.literals(reason)...)
		}
	}
	s.unmark()
	return decisions
}
