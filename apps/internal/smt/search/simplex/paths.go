package simplex

// This file propagates bounds along differences: x ≤ 3 and y - x ≤ 2 give y ≤ 5. That amounts to shortest
// paths. It serves difference logic, and the equalities that say what an if-then-else is.

import (
	"github.com/lratify/lratify/apps/internal/smt/search/rational"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/internal/table"
)

// A Cause says why a bound is implied. It is valid until a bound that it rests on is undone.
type Cause [2]int32 // paths, or 0

// A path is a bound on an unknown. It is an asserted bound, which is added to a shorter path unless it is the unknown's own.
type path struct {
	value    Value
	unknown  Var
	side     Side
	last     int32 // the asserted bound
	rest     int32 // the shorter path, or 0
	previous int32 // the path that it has tightened
	mark     int   // of the time when it was found
}

// An edge is a slack variable that is the difference of two unknowns, as one of those sees it.
type edge struct {
	slack, other Var
	isFirst      bool // the slack variable is this unknown less the other
}

func (f Form) isDifference() bool {
	return len(f) == 2 && f[0].Coefficient == rational.Int(1) && f[1].Coefficient == rational.Int(-1)
}

// Propagate reports the bounds that follow from those that are new. They must have passed [Solver.Check], so that no cycle can tighten a bound for ever.
func (s *Solver) Propagate(imply func(x Var, side Side, value *Value, cause Cause)) {
	table.Extend(&s.paths, 1)
	next := len(s.paths)
	for s.propagated = max(1, s.propagated); s.propagated < len(s.bounds); s.propagated++ {
		bound := &s.bounds[s.propagated]
		if form := s.variables[bound.variable].definition; form == nil {
			s.addPath(path{value: bound.Value, unknown: bound.variable, side: bound.side, last: int32(s.propagated)})
		} else if form.isDifference() {
			s.extend(s.variables[form[0].Var].paths[bound.side.Other()], edge{bound.variable, form[1].Var, true})
			s.extend(s.variables[form[1].Var].paths[bound.side], edge{bound.variable, form[0].Var, false})
		}
	}
	first := next
	for ; next < len(s.paths); next++ {
		if p := &s.paths[next]; s.variables[p.unknown].paths[p.side] == int32(next) {
			for _, e := range s.variables[p.unknown].edges {
				s.extend(int32(next), e)
			}
		}
	}
	for at := int32(first); int(at) < len(s.paths); at++ {
		p := &s.paths[at]
		if s.variables[p.unknown].paths[p.side] != at {
			continue
		}
		if p.rest != 0 {
			imply(p.unknown, p.side, &p.value, Cause{at})
		}
		for _, e := range s.variables[p.unknown].edges {
			opposite := s.variables[e.other].paths[p.side.Other()]
			if opposite == 0 {
				continue
			}
			side := p.side
			if s.difference = p.value.Sub(s.paths[opposite].value); !e.isFirst {
				side, s.difference = side.Other(), Value{}.Sub(s.difference)
			}
			if s.Tightens(e.slack, side, &s.difference) {
				imply(e.slack, side, &s.difference, Cause{at, opposite})
			}
		}
	}
}

// extend follows an edge from the end of a path, if there is one, and the edge has the bound that it takes.
func (s *Solver) extend(from int32, e edge) {
	if from == 0 {
		return
	}
	p := &s.paths[from]
	side, sum := p.side, Value.Add
	if e.isFirst {
		side, sum = side.Other(), Value.Sub
	}
	if last := s.variables[e.slack].bounds[side]; last != 0 {
		s.addPath(path{value: sum(p.value, s.bounds[last].Value), unknown: e.other, side: p.side, last: last, rest: from})
	}
}

// addPath keeps a path if it is the tightest.
func (s *Solver) addPath(p path) {
	best := &s.variables[p.unknown].paths[p.side]
	if *best == 0 || p.side.Sign()*p.value.Cmp(&s.paths[*best].value) < 0 {
		p.previous, p.mark, *best = *best, s.Mark(), int32(len(s.paths))
		s.paths = append(s.paths, p)
	}
}

func (s *Solver) undoPaths(mark int) {
	for ; len(s.paths) > 1 && s.paths[len(s.paths)-1].mark > mark; s.paths = s.paths[:len(s.paths)-1] {
		p := &s.paths[len(s.paths)-1]
		s.variables[p.unknown].paths[p.side] = p.previous
	}
	s.propagated = min(s.propagated, mark)
}

// Explain returns the conflict of a cause with a literal, which bounds the same variable on the other side.
func (s *Solver) Explain(cause Cause, l flat.Lit, side Side) []Premise {
	s.Conflict = append(s.Conflict[:0], Premise{l, rational.Int(int64(side.Sign()))})
	for _, at := range cause {
		for ; at != 0; at = s.paths[at].rest {
			bound := &s.bounds[s.paths[at].last]
			s.Conflict = append(s.Conflict, Premise{bound.Reason, rational.Int(int64(bound.side.Sign()))})
		}
	}
	return s.Conflict
}
