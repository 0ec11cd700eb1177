package search

// This file bounds the value of a lookup table that is written as a chain of ites.
//
// The simplex method alone rules out the nth entry by adding up the n equalities that lead to it, so its
// lemmas take quadratic memory. With a bound for each link, unit propagation walks down the chain.

import (
	"math/big"

	"github.com/lratify/lratify/apps/internal/smt/search/rational"
	"github.com/lratify/lratify/apps/internal/smt/search/simplex"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/flat"
)

// A lookup is a number, or an ite whose branches are lookups.
type lookup struct {
	extremes [2]*big.Rat // by side: the least and the greatest of its numbers
	depth    int
}

// shortLookup is the depth up to which the sums are too short to be worth new atoms.
const shortLookup = 32

// boundLookups takes the terms that have just been entered, each after its arguments.
func (e *Engine) boundLookups(fresh []term.Term) {
	for _, t := range fresh {
		switch n := *e.terms.At(t); {
		case n.Sort.IsNumeric() && n.Op == term.Constant:
			e.lookups[t] = &lookup{extremes: [2]*big.Rat{n.Value, n.Value}}
		case n.Op == term.Ite && e.lookups[n.Args[1]] != nil && e.lookups[n.Args[2]] != nil:
			a, b := e.lookups[n.Args[1]], e.lookups[n.Args[2]]
			l := &lookup{a.extremes, max(a.depth, b.depth) + 1}
			e.lookups[t] = l
			for side := range simplex.Side(2) {
				if b.extremes[side].Cmp(a.extremes[side]) == side.Sign() {
					l.extremes[side] = b.extremes[side]
				}
				if l.depth > shortLookup {
					e.inheritBound(t, n.Args[1:], side)
				}
			}
		}
	}
}

// inheritBound adds the lemmas that an ite is within its extreme, if it equals a branch that is within its own.
func (e *Engine) inheritBound(ite term.Term, branches []term.Term, side simplex.Side) {
	one, bounded := rational.Int(1), e.withinExtreme(ite, side)
	e.solver.SetDecidable(bounded, false) // until the formulas require it
	for _, branch := range branches {
		assumed := []lit{bounded.Not(), flat.LitOf(e.skeleton.Literal(e.terms.Equal(ite, branch)))}
		if e.lookups[branch].depth > 0 {
			assumed = append(assumed, e.withinExtreme(branch, side))
		}
		e.addLemma(e.proof.farkas(assumed, []rational.Rat{one, rational.Int(int64(side.Sign())), one}), true)
	}
}

// withinExtreme returns the literal which says that a lookup does not pass its extreme on a side.
func (e *Engine) withinExtreme(t term.Term, side simplex.Side) lit {
	less, greater := t, e.terms.Constant(e.terms.Sort(t), e.lookups[t].extremes[side])
	if side == simplex.Lower {
		less, greater = greater, less
	}
	return e.enter(e.terms.LessEqual(less, greater))
}
