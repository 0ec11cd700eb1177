package search

// This file keeps the search out of the parts of a formula that are switched off.
//
// Verifiers write (=> reached BLOCK) for each block of a program. While reached is not true, it is idle to decide
// the block's atoms, and with many blocks that would be nearly all the work after each backjump.

import (
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/flat"
)

// A guard is the literal of a Boolean constant. A term has it if the term's value matters only where the guard is true.
type guard = lit

// unguarded is the guard of a term that always matters. It is the literal of true.
const unguarded guard = 2

// meet returns the guard of something that is used under two. If the first is 0, it has not been used before.
func meet(a, b guard) guard {
	if a == 0 || a == b {
		return b
	}
	return unguarded
}

// A block is what a guard switches on.
type block struct {
	variables []lit // some may have lost the guard since
	isWanted  bool  // the formulas may need the guard to be true, and the search has not yet tried that
}

// An opening is a guard that is true, and its place on the trail.
type opening struct {
	guard guard
	place int
}

// guardInside returns the guard of a connective's arguments, given its own.
func (e *Engine) guardInside(n *term.Node, outer guard) guard {
	if n.Op != term.Or || e.terms.At(n.Args[0]).Op != term.Not {
		return outer
	}
	premise := e.terms.At(n.Args[0]).Args[0]
	if p := e.terms.At(premise); p.Op != term.Apply || len(p.Args) > 0 {
		return outer
	}
	return flat.LitOf(e.skeleton.Literal(premise))
}

// need sees that a literal's variable will get a value whenever a guard is true.
func (e *Engine) need(l lit, g guard) {
	a := &e.atoms[l>>1]
	if g = meet(a.guard, g); g != a.guard && g != unguarded {
		e.atoms[g>>1].block.variables = append(e.atoms[g>>1].block.variables, l)
	}
	a.guard, a.isBranch = g, false
	e.solver.SetDecidable(l, g == unguarded || e.solver.Sign(g) > 0)
}

// open takes a literal of the trail. If it is a guard, its block may now be decided.
func (e *Engine) open(l lit, place int) {
	if l&1 == 0 && e.atoms[l>>1].block.variables != nil {
		e.opened = append(e.opened, opening{l, place})
		e.switchBlock(l, true)
	}
}

// closeFrom switches off the blocks whose guards are not among so many literals of the trail.
func (e *Engine) closeFrom(size int) {
	for ; len(e.opened) > 0 && e.opened[len(e.opened)-1].place >= size; e.opened = e.opened[:len(e.opened)-1] {
		e.switchBlock(e.opened[len(e.opened)-1].guard, false)
	}
}

func (e *Engine) switchBlock(g guard, on bool) {
	for _, l := range e.atoms[g>>1].block.variables {
		if e.atoms[l>>1].guard == g {
			e.solver.SetDecidable(l, on)
		}
	}
}
