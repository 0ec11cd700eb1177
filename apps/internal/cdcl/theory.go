package cdcl

// This file lets a theory take part in the search, as in DPLL(T).

import (
	"math"
	"slices"
)

// A Theory gives some variables a meaning. It acts by [Solver.Imply] and [Solver.AddLemma].
type Theory interface {
	// Check is shown the trail whenever propagation has ended with no conflict. If the trail is
	// complete and the theory adds no lemma and nothing to decide, then the trail is a solution.
	Check(trail []lit, complete bool)

	// Explain returns a lemma of which the given literal, which the theory has implied, is the
	// first. The others must have been false before that. The lemma takes the next id.
	Explain(l lit) []lit

	// Backtrack says that only so many literals of the trail are left.
	Backtrack(size int)

	// Phase returns the literal to decide, which is the given one or its negation.
	Phase(l lit) lit
}

// A lemmaQueue has the lemmas that a theory has added, and that are not yet watched.
type lemmaQueue []ref

// Sign returns 1 for a literal that is true on the trail, -1 for one that is false, and otherwise 0.
func (s *Solver) Sign(l lit) int8 { return s.values[l] }

// Assigned returns how long the trail is.
func (s *Solver) Assigned() int { return len(s.trail) }

// Level returns the decision level. Each assumption has a level of its own.
func (s *Solver) Level() int { return len(s.levels) }

// Imply makes an unassigned literal true. The theory is asked for the reason only if that is needed.
func (s *Solver) Imply(l lit) { s.assign(l, unexplained) }

// SetDecidable says whether the search may decide a literal's variable, as it may at first. If not, then
// a trail counts as complete without it, and the theory must see to the clauses that it is in.
func (s *Solver) SetDecidable(l lit, decidable bool) {
	if s.order.excluded[l>>1] = !decidable; decidable {
		s.order.push(int32(l >> 1))
	}
}

// AddLemma adds a clause of the theory, which takes the next id. It may be false, and need not have distinct
// literals. Unless it is to be kept for good, it lasts as a learnt clause does.
func (s *Solver) AddLemma(clause []lit, keep bool) {
	s.lemmas = append(s.lemmas, s.allocateLemma(clause, keep))
}

func (s *Solver) allocateLemma(clause []lit, keep bool) ref {
	s.latest++
	c := s.allocate(clause, s.latest, 0)
	literals := s.literals(c)
	slices.Sort(literals)
	size := len(slices.Compact(literals))
	s.arena[c+sizeWord], s.arena = lit(size), s.arena[:int(c)+header+size]
	switch {
	case size == 1: // it cannot be watched
		s.arena[c+useWord] = -1
	case !keep:
		s.arena[c+glueWord] = lit(size)
	}
	return c
}

// reason returns the reason for the value of a literal's variable, which it may have to ask the theory for.
func (s *Solver) reason(l lit) ref {
	v := l >> 1
	if s.variables[v].reason == unexplained {
		if s.values[l] < 0 {
			l = l.Not()
		}
		s.variables[v].reason = s.allocateLemma(s.Theory.Explain(l), false)
		s.watchLemma(s.variables[v].reason)
	}
	return s.variables[v].reason
}

// consult adds the theory's next lemma or, if none is waiting, has it check the trail. It returns a
// clause that is false, with a literal of the current level, or else reports whether nothing has changed.
func (s *Solver) consult() (conflict ref, settled bool) {
	if len(s.lemmas) == 0 {
		variables := len(s.variables)
		if s.Theory.Check(s.trail, false); len(s.lemmas) == 0 {
			return noRef, s.propagated == len(s.trail) && variables == len(s.variables)
		}
	}
	for conflict = noRef; len(s.lemmas) > 0 && conflict == noRef; s.lemmas = s.lemmas[1:] {
		conflict = s.attachLemma(s.lemmas[0])
	}
	return conflict, false
}

// theoryAgrees reports whether the theory takes a complete trail for a solution. If not, the search must go on.
func (s *Solver) theoryAgrees() bool {
	s.Theory.Check(s.trail, true)
	return len(s.lemmas) == 0 && len(s.order.heap) == 0
}

// attachLemma watches a lemma, and backtracks to where it is a unit or a conflict, if it is false. It returns the lemma if that is a conflict.
func (s *Solver) attachLemma(c ref) ref {
	s.watchLemma(c)
	clause := s.literals(c)
	if len(clause) == 1 {
		s.backtrack(0)
	} else if s.values[clause[0]] < 0 {
		s.backtrack(int(s.variables[clause[1]>>1].level))
	}
	if s.values[clause[0]] < 0 {
		return c
	}
	if s.values[clause[0]] == 0 && (len(clause) == 1 || s.values[clause[1]] < 0) {
		s.assign(clause[0], c)
	}
	return noRef
}

// watchLemma watches literals that are not false, or else those that were falsified last.
func (s *Solver) watchLemma(c ref) {
	clause := s.literals(c)
	if len(clause) == 1 {
		return
	}
	rank := func(l lit) int32 {
		if s.values[l] >= 0 {
			return math.MaxInt32
		}
		return s.variables[l>>1].level
	}
	for watch := range 2 {
		for i := watch + 1; i < len(clause); i++ {
			if rank(clause[i]) > rank(clause[watch]) {
				clause[watch], clause[i] = clause[i], clause[watch]
			}
		}
	}
	s.watch(c)
}
