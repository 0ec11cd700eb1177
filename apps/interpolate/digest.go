package interpolate

import (
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/simplify"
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

// variables returns those of a step's clause.
func (r *Refutation) variables(step int) []int {
	variables := make([]int, len(r.steps[step].clause))
	for i, l := range r.steps[step].clause {
		variables[i] = l.Node()
	}
	return variables
}

// A digest gives the interpolant which says that each clause that A passes to B holds,
// if those from B that it depends on do.
type digest struct {
	*Refutation
	sides   []Side // by step
	crosses []bool // likewise
}

func (r *Refutation) digest(sides []Side) digest {
	return digest{r, sides, r.sliceable(nil).Digest(sides)}
}

func (d digest) weigh(cost weight) (total int) {
	for i, s := range d.steps {
		if d.crosses[i] {
			total += cost(s.clause)
		}
	}
	return total
}

// premise returns what A needs from B to have a step's clause, given that for the earlier steps.
func (d digest) premise(g gates, i int, premises []aig.Lit) aig.Lit {
	if d.sides[i] == B && d.crosses[i] {
		return g.Or(d.steps[i].clause...)
	}
	premise := aig.True
	if d.sides[i] == A {
		for _, antecedent := range d.steps[i].antecedents {
			premise = g.And(premise, premises[antecedent])
		}
	}
	return premise
}

// conjunct returns what the interpolant says of a step that has that premise.
func (d digest) conjunct(g gates, i int, premise aig.Lit) aig.Lit {
	if d.sides[i] == A && d.crosses[i] {
		return g.Or(premise.Not(), g.Or(d.steps[i].clause...))
	}
	return aig.True
}

func (d digest) build(g gates) aig.Lit {
	premises, root := make([]aig.Lit, len(d.steps)), aig.True
	for i := range d.steps {
		premises[i] = d.premise(g, i, premises)
		root = g.And(root, d.conjunct(g, i, premises[i]))
	}
	return root
}

func (d digest) prove(p *simplify.Prover, half Side, unit simplify.ID) {
	if half == A {
		d.proveFromA(p, unit)
	} else {
		d.refuteWithB(p, unit)
	}
}

// proveFromA derives that each step's premise implies its clause, and so each conjunct.
func (d digest) proveFromA(p *simplify.Prover, rootIsFalse simplify.ID) {
	premises, ids := make([]aig.Lit, len(d.steps)), make([]simplify.ID, len(d.steps))
	lemma := func(i int) []aig.Lit { return append(slices.Clip(d.steps[i].clause), premises[i].Not()) }
	root, rootIsTrue := aig.True, simplify.ID(0)
	for i, s := range d.steps {
		if d.sides[i] == B && !d.crosses[i] {
			continue
		}
		if premises[i] = d.premise(p, i, premises); d.sides[i] == A {
			p.Cite(s.id, s.clause...)
			for _, antecedent := range s.antecedents {
				p.Cite(ids[antecedent], lemma(antecedent)...)
			}
		}
		if ids[i] = p.Derive(lemma(i)...); d.sides[i] == A && d.crosses[i] {
			p.Cite(ids[i], lemma(i)...)
			p.Cite(rootIsTrue, root)
			root = p.And(root, d.conjunct(p, i, premises[i]))
			rootIsTrue = p.Derive(root)
		}
	}
	p.Cite(rootIsTrue, root)
	p.Cite(rootIsFalse, root.Not())
	p.Derive()
}

// refuteWithB derives each premise, and so each clause that B has or is passed. The last of those is empty.
func (d digest) refuteWithB(p *simplify.Prover, rootIsTrue simplify.ID) {
	n := len(d.steps)
	premises, conjuncts := make([]aig.Lit, n), make([]aig.Lit, n)
	before := append(make([]aig.Lit, 0, n+1), aig.True) // by step: the conjunction of the earlier conjuncts
	for i := range n {
		premises[i] = d.premise(p.Uncited(), i, premises)
		conjuncts[i] = d.conjunct(p.Uncited(), i, premises[i])
		before = append(before, p.Uncited().And(before[i], conjuncts[i]))
	}
	upTo := make([]simplify.ID, n) // by step that A passes: the conjunction holds up to and with its conjunct
	for i := n - 1; i >= 0; i-- {
		if upTo[i] = rootIsTrue; before[i] != before[i+1] {
			p.Cite(rootIsTrue, p.And(before[i], conjuncts[i]))
			rootIsTrue = p.Derive(before[i])
		}
	}
	premiseIDs, clauseIDs := make([]simplify.ID, n), make([]simplify.ID, n)
	for i, s := range d.steps {
		if d.sides[i] == B {
			p.Cite(s.id, s.clause...)
			for _, antecedent := range s.antecedents {
				p.Cite(clauseIDs[antecedent], d.steps[antecedent].clause...)
			}
			clauseIDs[i] = p.Derive(s.clause...)
			p.Cite(clauseIDs[i], s.clause...)
		} else {
			for _, antecedent := range s.antecedents {
				p.Cite(premiseIDs[antecedent], premises[antecedent])
			}
		}
		if premiseIDs[i] = p.Derive(d.premise(p, i, premises)); d.sides[i] == A && d.crosses[i] {
			p.Cite(premiseIDs[i], premises[i])
			p.Cite(upTo[i], p.And(before[i], d.conjunct(p, i, premises[i])))
			clauseIDs[i] = p.Derive(s.clause...)
		}
	}
}
