package interpolate

import (
	"cmp"
	"context"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/simplify"
	"github.com/lratify/lratify/apps/interpolate/internal/slicing"
)

// gates is a graph, in which an interpolant is built, or a prover, which cites the gates as they are built again.
type gates interface {
	And(...aig.Lit) aig.Lit
	Or(...aig.Lit) aig.Lit
}

// A construction makes an interpolant from a refutation, and proves it right with no search.
type construction interface {
	build(gates) aig.Lit

	// prove refutes one half's clauses and a unit clause: for A that the interpolant is false, and for B that it is true.
	prove(p *simplify.Prover, half Side, unit simplify.ID)
}

// A Candidate is one way to make the interpolant.
type Candidate struct {
	Name  string
	Gates int // before it is simplified

	// For a digest: how many clauses cross sides, and how many literals they have.
	Digest            bool
	Clauses, Literals int

	least Measure // by which it is the least digest
	construction
}

// Candidates returns McMillan's interpolant and its dual and, if the proof is local, its digests: plain, and the
// lightest by clauses and by literals. That with the fewest variables takes a search, so it is there only if it is wanted.
// The error is the context's.
func (r *Refutation) Candidates(ctx context.Context, wanted Measure) ([]Candidate, error) {
	candidates := []Candidate{r.candidate("McMillan", mcMillan{r, A}), r.candidate("dual", mcMillan{r, B})}
	forced := r.forcedSides()
	if forced == nil {
		return candidates, nil
	}
	candidates = append(candidates,
		r.digestCandidate("digest, plain", "", plainSlicing(forced)),
		r.digestCandidate("digest, fewest clauses", Formulas, r.lightestSlicing(forced, byClauses)),
		r.digestCandidate("digest, fewest literals", Weight, r.lightestSlicing(forced, byLiterals)))
	if wanted != Symbols {
		return candidates, nil
	}
	sides, err := slicing.FewestSymbols(ctx, r.sliceable(forced), r.variables)
	if err != nil {
		return nil, err
	}
	return append(candidates, r.digestCandidate("digest, fewest variables", Symbols, sides)), nil
}

// candidate counts the gates in a graph that it then drops, so that only one is in memory at a time.
func (r *Refutation) candidate(name string, c construction) Candidate {
	g, root := r.built(c)
	_, gates := g.Cone(root)
	return Candidate{Name: name, Gates: len(gates), construction: c}
}

func (r *Refutation) digestCandidate(name string, least Measure, sides []Side) Candidate {
	d := r.digest(sides)
	c := r.candidate(name, d)
	c.Digest, c.least, c.Clauses, c.Literals = true, least, d.weigh(byClauses), d.weigh(byLiterals)
	return c
}

func (r *Refutation) built(c construction) (*aig.Graph, aig.Lit) {
	g := aig.New(len(r.scopes) - 1)
	return g, c.build(g)
}

// choose returns the digest that is least by the measure or, if there is no such candidate, the one with the fewest gates.
func choose(candidates []Candidate, measure Measure) Candidate {
	if measure == Quantifiers {
		measure = Formulas // no digest has a quantifier, so any will do
	}
	if i := slices.IndexFunc(candidates, func(c Candidate) bool { return c.least == measure }); measure != "" && i >= 0 {
		return candidates[i]
	}
	return slices.MinFunc(candidates, func(a, b Candidate) int { return cmp.Compare(a.Gates, b.Gates) })
}
