// Package engine checks DRAT steps with watched literals. It is meant to refine package spec.
package engine

import (
	"slices"

	"github.com/lratify/lratify/spec"
)

// Accepted returns how many of the proof's steps hold, up to the first that does not.
func Accepted(formula spec.Formula, proof spec.Proof) int {
	e := &engine{watches: map[spec.Literal][]*clause{}, isTrue: map[spec.Literal]bool{}}
	for _, literals := range formula {
		e.add(literals)
	}
	for i, step := range proof {
		switch {
		case step.Delete:
			e.delete(step.Clause)
		case e.isRUP(step.Clause) || e.isRAT(step.Clause):
			e.add(step.Clause)
		default:
			return i
		}
	}
	return len(proof)
}

// A clause of two literals or more is watched on its first two.
type clause struct {
	literals spec.Clause
	deleted  bool
}

type engine struct {
	clauses []*clause
	watches map[spec.Literal][]*clause
	isTrue  map[spec.Literal]bool
	trail   []spec.Literal // the true literals, in order
}

func normalize(literals spec.Clause) spec.Clause {
	return slices.Compact(slices.Sorted(slices.Values(literals)))
}

func (e *engine) add(literals spec.Clause) {
	c := &clause{literals: normalize(literals)}
	e.clauses = append(e.clauses, c)
	if len(c.literals) > 1 {
		e.watch(c.literals[0], c)
		e.watch(c.literals[1], c)
	}
}

func (e *engine) watch(l spec.Literal, c *clause) { e.watches[l] = append(e.watches[l], c) }

func (e *engine) delete(literals spec.Clause) {
	for _, c := range e.clauses {
		if !c.deleted && slices.Equal(normalize(c.literals), normalize(literals)) {
			c.deleted = true
			return
		}
	}
}

// assign makes a literal true, unless it is false.
func (e *engine) assign(l spec.Literal) bool {
	if e.isTrue[-l] {
		return false
	}
	if !e.isTrue[l] {
		e.isTrue[l], e.trail = true, append(e.trail, l)
	}
	return true
}

func (e *engine) isRUP(lemma spec.Clause) bool {
	clear(e.isTrue)
	e.trail = nil
	for _, l := range lemma {
		if !e.assign(-l) {
			return true
		}
	}
	for _, c := range e.clauses {
		if !c.deleted && (len(c.literals) == 0 || len(c.literals) == 1 && !e.assign(c.literals[0])) {
			return true
		}
	}
	for next := 0; next < len(e.trail); next++ {
		if !e.visit(-e.trail[next]) {
			return true
		}
	}
	return false
}

// visit goes through the clauses that watch a literal which has become false. It returns false at a conflict.
func (e *engine) visit(falsified spec.Literal) bool {
	watchers := e.watches[falsified]
	e.watches[falsified] = nil
	for i, c := range watchers {
		if c.deleted {
			continue
		}
		literals := c.literals
		if literals[0] == falsified {
			literals[0], literals[1] = literals[1], literals[0]
		}
		other := 2
		for other < len(literals) && e.isTrue[-literals[other]] {
			other++
		}
		if other < len(literals) {
			literals[1], literals[other] = literals[other], literals[1]
			e.watch(literals[1], c)
			continue
		}
		e.watch(falsified, c)
		if !e.assign(literals[0]) {
			e.watches[falsified] = append(e.watches[falsified], watchers[i+1:]...)
			return false
		}
	}
	return true
}

func (e *engine) isRAT(lemma spec.Clause) bool {
	if len(lemma) == 0 {
		return false
	}
	pivot := lemma[0]
	for _, c := range e.clauses {
		if c.deleted || !slices.Contains(c.literals, -pivot) || slices.Contains(c.literals, pivot) {
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(c.literals), func(l spec.Literal) bool { return l == -pivot })
		if !e.isRUP(slices.Concat(lemma, rest)) {
			return false
		}
	}
	return true
}
