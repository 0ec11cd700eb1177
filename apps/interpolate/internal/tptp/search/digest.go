package search

import (
	"slices"

	"github.com/lratify/lratify/apps/interpolate/internal/slicing"
	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

// sizeOf measures a digest. The contradiction is no part of one.
func (s *searcher) sizeOf(formulas ...node) (size slicing.Size) {
	quantifiers := map[node]int{}
	tptp.Walk(formulas, func(n node) {
		if n.IsQuantifier() {
			quantifiers[n] = 1
		}
		for _, arg := range n.Args {
			quantifiers[n] = min(quantifiers[n]+quantifiers[arg], maxWeight)
		}
	})
	for _, f := range formulas {
		if f != s.False {
			size.Formulas, size.Weight, size.Quantifiers = size.Formulas+1, size.Weight+f.Weight, size.Quantifiers+quantifiers[f]
		}
	}
	size.Symbols = len(tptp.Symbols(formulas...))
	return size
}

// slice puts each step on a side, so that the digest is least by a measure.
func (c *colouring) slice(p slicing.Proof, measure slicing.Measure) ([]slicing.Side, error) {
	if measure == slicing.Symbols {
		symbols := make([][]symbol, len(c.proof))
		for i, f := range c.unfolded {
			symbols[i] = tptp.Symbols(f)
		}
		return slicing.FewestSymbols(c.ctx, p, func(step int) []symbol { return symbols[step] })
	}
	// Weight breaks ties, so one unit of the measure must cost more than all the weight.
	unit := 1
	if measure == slicing.Formulas || measure == slicing.Quantifiers {
		unit += c.sizeOf(c.unfolded...).Weight
	}
	return p.Lightest(func(step int) int {
		size := c.sizeOf(c.unfolded[step])
		return unit*size.By(measure) + size.Weight
	}), nil
}

// fromDigest makes a refutation local, and builds the interpolant of its least digest: each conclusion
// that A hands to B is implied by those of B's that A has used for it.
func (s *searcher) fromDigest(proof refutation, measure slicing.Measure) (*draft, error) {
	c := s.colour(proof)
	forced, err := c.localise()
	if err != nil {
		return nil, err
	}
	p := slicing.Proof{Forced: forced, Premises: func(step int) []int { return proof[step].premises }}
	sides, err := c.slice(p, measure)
	if err != nil {
		return nil, err
	}
	d := s.newDraft()
	var digest, conjuncts []node
	assumed := make([][]node, len(proof)) // by step of A's
	for i, crosses := range p.Digest(sides) {
		if crosses {
			digest = append(digest, c.unfolded[i])
		}
		if sides[i] == slicing.B {
			d.add(tptp.B, proof[i].instances)
			assumed[i] = []node{s.Not(proof[i].formula)}
			continue
		}
		d.add(tptp.A, proof[i].instances)
		for _, premise := range proof[i].premises {
			assumed[i] = append(assumed[i], assumed[premise]...)
		}
		if assumed[i] = distinct(assumed[i]); crosses {
			conjuncts = append(conjuncts, s.Make(tptp.Or, append(slices.Clone(assumed[i]), proof[i].formula)...))
		}
	}
	d.formula, d.size = s.Make(tptp.And, conjuncts...), s.sizeOf(digest...)
	d.simplify()
	var binders []binder
	for _, side := range []tptp.Side{tptp.A, tptp.B} {
		for _, constant := range tptp.Symbols(d.formula) {
			if c.bound[constant] && c.sideOf(constant) == side {
				binders = append(binders, binder{s.Apply(constant), side, s.Apply(constant)})
			}
		}
	}
	d.bind(binders)
	return d, nil
}
