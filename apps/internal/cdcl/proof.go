package cdcl

func (s *Solver) refute(conflict ref) {
	s.refuted = true
	s.derive(nil, conflict)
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
	s.latest++
	if s.Proof == nil {
		return s.latest
	}
	for _, l := range clause {
		s.mark(l, cited)
	}
	s.hints, s.stack = s.hints[:0], append(s.stack[:0], s.literals(conflict)...)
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
		default:
			s.mark(l, cited)
			s.stack = append(append(s.stack, ^l), s.literals(s.variables[l>>1].reason)...)
		}
	}
	s.unmark()
	s.hints = append(s.hints, s.id(conflict))
	s.Proof.add(s.latest, clause, s.hints)
	return s.latest
}
