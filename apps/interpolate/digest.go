package interpolate

import (
	"cmp"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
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

// plainSlicing puts every free step on B's side.
func plainSlicing(forced []Side) []Side {
	sides := make([]Side, len(forced))
	for i, side := range forced {
		sides[i] = cmp.Or(side, B)
	}
	return sides
}

// A weight says what a clause in the digest costs.
type weight func(clause []aig.Lit) int

func byClauses([]aig.Lit) int         { return 1 }
func byLiterals(clause []aig.Lit) int { return len(clause) }

// lightestSlicing finds the slicing whose digest costs least, as a minimum cut between A
// (the source) and B (the sink). Each clause is an edge whose capacity is its cost,
// connected to the step that derives it and to every step that uses it. The empty clause
// counts as used by B.
func (r *Refutation) lightestSlicing(forced []Side, cost weight) []Side {
	n := len(r.steps)
	source, sink := 3*n, 3*n+1
	net := &network{from: make([][]int, sink+1)}
	joined := make([]Side, n) // by clause: which of source and sink it has been joined to
	// join connects a clause to a step. A step that is forced to a side is its source or sink.
	join := func(clause, step int, side Side) {
		vertex := [...]int{0: step, A: source, B: sink}[side]
		if joined[clause]&side == 0 {
			joined[clause] |= side
			net.connect(vertex, n+clause, unbounded)
			net.connect(2*n+clause, vertex, unbounded)
		}
	}
	for i, s := range r.steps {
		net.connect(n+i, 2*n+i, cost(s.clause))
		join(i, i, forced[i])
		for _, antecedent := range s.antecedents {
			join(antecedent, i, forced[i])
		}
	}
	join(n-1, n-1, B)
	net.cut(source, sink)
	sides := plainSlicing(forced)
	for i := range sides {
		if forced[i] == 0 && net.onSourceSide(i) {
			sides[i] = A
		}
	}
	return sides
}

// digest returns the clauses that cross sides.
func (r *Refutation) digest(sides []Side) (clauses [][]aig.Lit, crosses []bool) {
	crosses = make([]bool, len(r.steps))
	crosses[len(crosses)-1] = sides[len(sides)-1] == A
	for i, s := range r.steps {
		for _, antecedent := range s.antecedents {
			crosses[antecedent] = crosses[antecedent] || sides[antecedent] != sides[i]
		}
	}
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
