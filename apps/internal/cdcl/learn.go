package cdcl

import (
	"slices"

	"github.com/lratify/lratify/internal/table"
)

// A mark is what conflict analysis has found out about a variable.
type mark uint8

const (
	seen      mark = 1 << iota
	removable      // its literal follows from the others in the learnt clause
	poison         // its literal does not, so minimization need not try it again
	cited          // the hints account for it
)

// maxDepth bounds the recursion of minimizing.
const maxDepth = 200

// analysis is scratch space. Between conflicts no variable is marked.
type analysis struct {
	marks   []mark // by variable
	touched []lit
	learnt  []lit
	stamps  []int64 // by level
	stamp   int64

	hints []int64
	stack []lit
}

func (s *Solver) mark(l lit, m mark) {
	if s.marks[l>>1] == 0 {
		s.touched = append(s.touched, l)
	}
	s.marks[l>>1] |= m
}

func (s *Solver) unmark() {
	for _, l := range s.touched {
		s.marks[l>>1] = 0
	}
	s.touched = s.touched[:0]
}

// learn derives the first-UIP clause of a conflict, minimizes it, and backjumps to the
// level at which it is unit.
func (s *Solver) learn(conflict ref) {
	s.phases.updateTarget(s.trail[:s.levels[len(s.levels)-1]], s.schedule.stable)
	s.analyze(conflict)
	glue := s.glue(s.learnt)
	rest := slices.DeleteFunc(s.learnt[1:], func(l lit) bool { return s.redundant(l, 0) })
	s.learnt = s.learnt[:1+len(rest)]
	s.unmark()
	c := s.allocate(s.learnt, s.derive(s.learnt, conflict), glue)

	clause, level := s.literals(c), int32(0)
	for i := 1; i < len(clause); i++ {
		if other := s.variables[clause[i]>>1].level; other > level {
			level, clause[1], clause[i] = other, clause[i], clause[1]
		}
	}
	s.backtrack(int(level))
	if len(clause) > 1 {
		s.watch(c)
	}
	s.assign(clause[0], c)
	if s.schedule.noteConflict(glue) {
		s.phases.best = 0
	}
	s.order.decay(s.schedule.stable)
}

// analyze fills in s.learnt, with its one literal of the current level first.
func (s *Solver) analyze(c ref) {
	s.learnt = append(s.learnt[:0], 0)
	current, open, at := int32(len(s.levels)), 0, len(s.trail)
	for {
		s.bumpClause(c)
		for _, l := range s.literals(c) {
			level := s.variables[l>>1].level
			if level == 0 || s.marks[l>>1] != 0 {
				continue
			}
			s.mark(l, seen)
			s.order.bump(int32(l >> 1))
			if level == current {
				open++
			} else {
				s.learnt = append(s.learnt, l)
			}
		}
		for at--; s.marks[s.trail[at]>>1] == 0; at-- {
		}
		if open--; open == 0 {
			s.learnt[0] = s.trail[at].Not()
			return
		}
		c = s.reason(s.trail[at])
	}
}

func (s *Solver) bumpClause(c ref) {
	glue := &s.arena[c+glueWord]
	if *glue <= keptGlue {
		return
	}
	*glue = min(*glue, lit(s.glue(s.literals(c))))
	if s.arena[c+useWord] = 1; *glue <= usefulGlue {
		s.arena[c+useWord] = 2
	}
}

// glue counts the clause's decision levels, and leaves them stamped.
func (s *Solver) glue(clause []lit) (glue int) {
	table.Extend(&s.stamps, len(s.levels)+1)
	s.stamp++
	for _, l := range clause {
		if level := s.variables[l>>1].level; s.stamps[level] != s.stamp {
			s.stamps[level] = s.stamp
			glue++
		}
	}
	return glue
}

// redundant reports whether a literal can be dropped from the learnt clause, because the
// clause's other literals imply it. glue must have stamped the clause's levels.
func (s *Solver) redundant(l lit, depth int) bool {
	v, m := s.variables[l>>1], s.marks[l>>1]
	switch {
	case v.level == 0 || m&removable != 0 || depth > 0 && m&seen != 0:
		return true
	case v.reason == noRef || m&poison != 0 || s.stamps[v.level] != s.stamp || depth > maxDepth:
		return false
	}
	for _, other := range s.literals(s.reason(l)) {
		if other != l.Not() && !s.redundant(other, depth+1) {
			s.mark(l, poison)
			return false
		}
	}
	s.mark(l, removable)
	return true
}
