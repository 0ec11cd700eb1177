// Package cdcl is a small SAT solver by conflict-driven clause learning, with
// assumptions and hinted proofs. Its lemmas are all RUP, so they interpolate.
//
// Trust: none. Its answers count only once they are checked.
package cdcl

import (
	"context"
	"errors"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/dimacs"
)

// ErrOutOfBudget says that a call of Solve has used up its Budget.
var ErrOutOfBudget = errors.New("too many propagations")

type lit = flat.Lit

// A variable holds what the search knows of one.
type variable struct {
	level  int32
	reason ref
	unit   int64 // the id of its unit clause, once it is fixed at level 0
}

// A Solver may be given more clauses between calls of Solve. The zero Solver has
// none, and writes no proof.
type Solver struct {
	Proof  Proof  // to be set before the first Solve
	Theory Theory // likewise

	// Budget, unless it is 0, is how many propagations one Solve may take. It is tested only
	// at conflicts.
	Budget       int64
	Propagations int64 // so far

	store
	values    []int8 // by literal: 1 if true, -1 if false
	variables []variable
	order     order
	phases    phases
	schedule  schedule

	trail      []lit
	levels     []int // where each decision level starts on the trail
	propagated int
	pending    []ref // added, and not yet watched
	latest     int64 // id
	refuted    bool

	analysis
	lemmas lemmaQueue
	final  Final
	model  []bool
}

// Add adds a clause of nonzero literals. It takes the next id.
func (s *Solver) Add(clause []int32) {
	s.learnt = s.learnt[:0]
	for _, l := range clause {
		s.Reserve(int(max(l, -l)))
		s.learnt = append(s.learnt, flat.LitOf(l))
	}
	slices.Sort(s.learnt)
	s.latest++
	s.pending = append(s.pending, s.allocate(slices.Compact(s.learnt), s.latest, 0))
}

// Reserve adds the variables up to the given one. A theory may call it during the search.
func (s *Solver) Reserve(largest int) {
	for v := len(s.variables); v <= largest; v++ {
		s.variables, s.marks = append(s.variables, variable{}), append(s.marks, 0)
		s.values, s.watches = append(s.values, 0, 0), append(s.watches, nil, nil)
		s.phases.saved, s.phases.target = append(s.phases.saved, 0), append(s.phases.target, 0)
		s.order.add(int32(v))
	}
}

// Solve reports whether the clauses have a solution in which the assumptions
// hold. If they have none at all, the proof ends in the empty clause.
// The error is the context's cause, or says that the Budget has run out.
func (s *Solver) Solve(ctx context.Context, assumptions ...int32) (bool, error) {
	if ctx.Err() != nil { // even if the answer is known, as the caller may ask without end
		return false, context.Cause(ctx)
	}
	s.Reserve(int(dimacs.Formula{assumptions}.Variables()))
	for _, c := range s.pending {
		s.attach(c)
	}
	s.pending = s.pending[:0]
	defer s.backtrack(0)
	return s.search(ctx, format.Lits(assumptions))
}

// Value reports whether the literal is true in the last solution.
func (s *Solver) Value(l int32) bool {
	v := int(max(l, -l))
	return (v < len(s.model) && s.model[v]) == (l > 0)
}

// attach watches an added clause, at level 0.
func (s *Solver) attach(c ref) {
	clause, open := s.literals(c), 0
	for i, l := range clause {
		if s.values[l] >= 0 {
			clause[open], clause[i] = l, clause[open]
			open++
		}
	}
	switch {
	case s.refuted:
	case open == 0:
		s.refute(c)
	case open > 1:
		s.watch(c)
	case s.values[clause[0]] == 0:
		s.assign(clause[0], c)
	}
}

func (s *Solver) search(ctx context.Context, assumed []lit) (bool, error) {
	for steps, start := 0, s.Propagations; !s.refuted; steps++ {
		if steps%256 == 0 && ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
		conflict := s.propagate()
		if conflict == noRef && s.Theory != nil {
			var settled bool
			if conflict, settled = s.consult(); conflict == noRef && !settled {
				continue
			}
		}
		switch {
		case conflict != noRef && len(s.levels) == 0:
			s.refute(conflict)
		case conflict != noRef:
			s.learn(conflict)
			if s.Budget > 0 && s.Propagations-start > s.Budget {
				return false, ErrOutOfBudget
			}
		case len(s.levels) > len(assumed) && s.schedule.restartDue():
			s.backtrack(len(assumed))
		case s.schedule.reduceDue():
			s.reduce()
		case len(s.levels) < len(assumed):
			l := assumed[len(s.levels)]
			if s.values[l] < 0 {
				s.blameAssumptions(l)
				return false, nil
			}
			if s.levels = append(s.levels, len(s.trail)); s.values[l] == 0 {
				s.assign(l, noRef)
			}
		case !s.decide():
			if s.Theory != nil && !s.theoryAgrees() {
				continue
			}
			s.model = s.model[:0]
			for v := range s.variables {
				s.model = append(s.model, s.values[2*v] > 0)
			}
			return true, nil
		}
	}
	return false, nil
}

// decide reports whether any variable was left to decide.
func (s *Solver) decide() bool {
	for len(s.order.heap) > 0 {
		if v := s.order.pop(); s.values[2*v] == 0 && !s.order.excluded[v] {
			s.levels = append(s.levels, len(s.trail))
			l := s.phases.pick(v, s.schedule.stable)
			if s.Theory != nil {
				l = s.Theory.Phase(l)
			}
			s.assign(l, noRef)
			return true
		}
	}
	return false
}

func (s *Solver) assign(l lit, reason ref) {
	s.values[l], s.values[l.Not()] = 1, -1
	s.trail = append(s.trail, l)
	v := &s.variables[l>>1]
	v.level, v.reason = int32(len(s.levels)), reason
	if v.level == 0 {
		v.unit, v.reason = s.deriveUnit(l, s.reason(l)), noRef
	}
}

func (s *Solver) backtrack(level int) {
	if level >= len(s.levels) {
		return
	}
	keep := s.levels[level]
	for _, l := range s.trail[keep:] {
		s.values[l], s.values[l.Not()] = 0, 0
		s.phases.saved[l>>1] = l
		s.order.push(int32(l >> 1))
	}
	s.trail, s.levels, s.propagated = s.trail[:keep], s.levels[:level], keep
	if s.Theory != nil {
		s.Theory.Backtrack(keep)
	}
}
