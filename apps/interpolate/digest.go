package interpolate

import (
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/interpolate/internal/slicing"
)

// In a local proof no step has both a variable that only A has and one that only
// B has (Hoder, Kovács and Voronkov, "Playing in the grey area of proofs"). A slicing
// puts each step on a side. Its digest is the clauses that are derived on one side
// and used on the other, all of them over shared variables.

// forcedSides returns the side that each step must be on, or 0 if it is free. It
// returns nil if the proof is not local.
func (r *Refutation) forcedSides() []Side {
	local, forced := make([]Side, len(r.steps)), make([]Side, len(r.steps))
	for i, s := range r.steps {
		for _, l := range s.clause {
			if scope := r.scopes[l.Node()]; scope != shared {
				local[i] |= scope
			}
		}
		forced[i] = s.side
		for _, antecedent := range s.antecedents {
			forced[i] |= local[antecedent]
		}
		if forced[i] == shared {
			return nil
		}
	}
	return forced
}

func (r *Refutation) sliceable(forced []Side) slicing.Proof {
	return slicing.Proof{Forced: forced, Premises: func(i int) []int { return r.steps[i].antecedents }}
}

func plainSlicing(forced []Side) []Side { return slicing.Proof{Forced: forced}.Plain() }

// A weight says what a clause in the digest costs.
type weight func(clause []aig.Lit) int

func byClauses([]aig.Lit) int         { return 1 }
func byLiterals(clause []aig.Lit) int { return len(clause) }

func (r *Refutation) lightestSlicing(forced []Side, cost weight) []Side {
	return r.sliceable(forced).Lightest(func(i int) int { return cost(r.steps[i].clause) })
}

// digest returns the clauses that cross sides.
func (r *Refutation) digest(sides []Side) (clauses [][]aig.Lit, crosses []bool) {
	crosses = r.sliceable(nil).Digest(sides)
	for i, s := range r.steps {
		if crosses[i] {
			clauses = append(clauses, s.clause)
		}
	}
	return clauses, crosses
}

// fromSlicing returns the interpolant which says that each clause that A passes
// to B holds, if those from B that it depends on do.
func (r *Refutation) fromSlicing(sides []Side) aig.Lit {
	_, crosses := r.digest(sides)
	g, root := r.Graph, aig.True
	premises := make([]aig.Lit, len(r.steps)) // by step: what A needs from B to have it
	for i, s := range r.steps {
		if sides[i] == B {
			if crosses[i] {
				premises[i] = g.Or(s.clause...)
			}
			continue
		}
		premises[i] = aig.True
		for _, antecedent := range s.antecedents {
			premises[i] = g.And(premises[i], premises[antecedent])
		}
		if crosses[i] {
			root = g.And(root, g.Or(premises[i].Not(), g.Or(s.clause...)))
		}
	}
	return root
}
