package diagnose

import (
	"iter"
	"slices"

	"github.com/lratify/lratify/format"
)

// A scene does unit propagation by counting each clause's literals that are not
// false. That is slower than watches, but it is plain, and linear whatever the clauses.
type scene struct {
	clauses []Clause // the live ones, then any deleted ones that are reasons
	live    int
	open    []int32 // by live clause: its literals that are not counted as false
	uses    []use
	lits    []litState

	trail    []format.Lit // the false literals
	counted  int          // how much of the trail
	conflict int          // a false clause, or none

	// work counts the literals that have been looked at. A search that tries one
	// clause after another would be quadratic, so it stops at the budget.
	work, budget int
}

const (
	none    = -1
	assumed = -2 // as a reason or a conflict: no clause is needed
)

type use struct{ clause, next uint32 }

type litState struct {
	lastUse uint32 // 1 + an index into uses, or 0
	isFalse bool
	reason  int32 // of a false literal
}

// newScene takes in the clauses, and propagates them.
func newScene(live iter.Seq[[]format.Lit]) *scene {
	s := &scene{conflict: none}
	for clause := range live {
		s.add(clause)
	}
	s.budget = 1<<24 + 4*len(s.uses)
	for i, clause := range s.clauses {
		if len(clause.Literals) == 1 {
			s.force(i)
		}
	}
	s.propagate()
	return s
}

// add makes a clause live. The whole trail must have been counted.
func (s *scene) add(clause []format.Lit) {
	set, open := setOf(clause), int32(0)
	for _, l := range set {
		state := s.at(l)
		s.uses = append(s.uses, use{clause: uint32(s.live), next: state.lastUse})
		if state.lastUse = uint32(len(s.uses)); !state.isFalse {
			open++
		}
	}
	s.clauses, s.open, s.live = append(s.clauses, Clause{Literals: set}), append(s.open, open), s.live+1
}

func setOf(clause []format.Lit) []format.Lit {
	set := slices.Clone(clause)
	slices.Sort(set)
	return slices.Compact(set)
}

func (s *scene) at(l format.Lit) *litState {
	if int(l) >= len(s.lits) {
		// Unlike append, make leaves the pages of unused variables untouched.
		longer := make([]litState, max(int(l|1)+1, 2*len(s.lits)))
		copy(longer, s.lits)
		s.lits = longer
	}
	return &s.lits[l]
}

func (s *scene) falsify(l format.Lit, reason int) {
	if state := s.at(l); !state.isFalse {
		state.isFalse, state.reason = true, int32(reason)
		s.trail = append(s.trail, l)
	}
}

// left returns a clause's one literal that is not false, or none if all are
// false. It is not ok if there are more, or if that one is true.
func (s *scene) left(clause []format.Lit) (open format.Lit, ok bool) {
	open = none
	for _, l := range clause {
		s.work++
		if s.at(l).isFalse || l == open {
			continue
		}
		if open != none || s.at(l.Not()).isFalse {
			return none, false
		}
		open = l
	}
	return open, true
}

// force acts on a clause, if it is a unit or false.
func (s *scene) force(clause int) {
	switch l, ok := s.left(s.clauses[clause].Literals); {
	case !ok || s.conflict != none:
	case l == none:
		s.conflict = clause
	default:
		s.falsify(l.Not(), clause)
	}
}

// propagate reports whether there is a conflict.
func (s *scene) propagate() bool {
	for ; s.counted < len(s.trail) && s.conflict == none; s.counted++ {
		for next := s.lits[s.trail[s.counted]].lastUse; next != 0; next = s.uses[next-1].next {
			clause := s.uses[next-1].clause
			s.work++
			if s.open[clause]--; s.open[clause] <= 1 {
				s.force(int(clause))
			}
		}
	}
	return s.conflict != none
}

// assume takes the clause to be false, but for one literal, and propagates.
func (s *scene) assume(clause []format.Lit, except format.Lit) bool {
	s.work += len(clause)
	for _, l := range clause {
		if l != except && s.at(l.Not()).isFalse && s.conflict == none {
			s.conflict = assumed
		}
		if l != except {
			s.falsify(l, assumed)
		}
	}
	return s.propagate()
}

// revive lets a deleted clause act once, and reports whether it did.
func (s *scene) revive(clause []format.Lit, at format.Position) bool {
	if _, ok := s.left(clause); !ok || s.conflict != none {
		return false
	}
	s.clauses = append(s.clauses, Clause{Literals: setOf(clause), Deleted: at})
	s.force(len(s.clauses) - 1)
	s.propagate()
	return true
}

// backtrack goes back to a moment with no conflict.
func (s *scene) backtrack(keep int) {
	for i, l := range s.trail[keep:] {
		s.lits[l].isFalse = false
		for next := s.lits[l].lastUse; next != 0 && keep+i < s.counted; next = s.uses[next-1].next {
			s.open[s.uses[next-1].clause]++
		}
	}
	s.trail, s.counted, s.conflict = s.trail[:keep], keep, none
}

// derived returns the literals that clauses made true, in part of the trail.
func (s *scene) derived(falsified []format.Lit) (literals []format.Lit) {
	for _, l := range falsified {
		if s.lits[l].reason != assumed {
			literals = append(literals, l.Not())
		}
	}
	return literals
}

// grounds returns the clauses by which the false ones among the literals became
// so. Of the first facts on the trail, those that a long clause forced stand as units.
func (s *scene) grounds(literals []format.Lit, facts int) (clauses []Clause) {
	wanted := map[format.Lit]bool{}
	for _, l := range literals {
		wanted[l] = true
	}
	for i, l := range slices.Backward(s.trail) {
		switch reason := s.lits[l].reason; {
		case !wanted[l] || reason == assumed:
		case i < facts:
			clauses = append(clauses, Clause{Literals: []format.Lit{l.Not()}})
		default:
			clauses = append(clauses, s.clauses[reason])
			for _, other := range s.clauses[reason].Literals {
				wanted[other] = true
			}
		}
	}
	slices.Reverse(clauses)
	return clauses
}
