package search

// This file is branch and bound. It branches on forms, and not just on unknowns, as those may have no bounds.

import (
	"github.com/lratify/lratify/apps/internal/smt/search/simplex"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// branching is the state of the search for integer values.
type branching struct {
	rounds     int            // how often the values have been fractional, in the present Solve
	directions []simplex.Form // the thinnest first, under the bounds of some recent round
}

// branch reports whether some integer has a fractional value, and then adds an atom that rules the values out either way.
// That needs no lemma: the rule of Farkas rounds the atom's bounds.
func (e *Engine) branch() bool {
	fractional := e.simplex.Fractional()
	if len(fractional) == 0 {
		return false
	}
	if e.rounds++; e.rounds&(e.rounds-1) == 0 && e.simplex.Round(e.ctx) {
		return false
	}
	isReview := e.rounds%reviewPeriod == 0
	if isReview {
		basis := e.simplex.Reduce(fractional[e.rounds/reviewPeriod%len(fractional)])
		if e.directions = basis.Directions; e.simplex.RoundIn(basis) {
			return e.branch() // for the unknowns that the basis lacks
		}
	}
	split, found := e.simplex.SplitFirst(e.directions)
	if !found && isReview {
		split = e.simplex.Lattice()
	} else if !found {
		split = e.simplex.Branch(fractional, e.rounds)
	}
	atom := e.atomOf(split)
	if e.Shuns != nil && e.rounds < patience && e.Shuns(atom) {
		atom = e.atomOf(e.simplex.Branch(fractional, e.rounds))
	}
	l := e.enter(atom)
	a := &e.atoms[l>>1]
	isBranch := a.isBranch || a.guard == 0 // and not an atom of a block that is switched off
	e.need(l, unguarded)
	a.isBranch = isBranch
	return true
}

func (e *Engine) atomOf(split simplex.Split) term.Term {
	return e.terms.LessEqual(e.termOf(term.Int, split.Form), e.terms.Constant(term.Int, split.Floor.Big()))
}

const (
	reviewPeriod = 4   // how many rounds pass between those that choose their split with care, which is dear
	patience     = 100 // for how many rounds a split that is shunned gives way to one on a single unknown
)
