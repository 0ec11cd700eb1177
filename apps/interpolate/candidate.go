package interpolate

import (
	"cmp"
	"context"
	"math"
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

const (
	// A construction is given up when it has this many times the gates of an earlier one, and is not small anyway.
	hopelessRatio, smallCircuit = 10, 100_000

	// In a proof with more hints, a minimum cut may take far longer than all the rest, so none is found unasked.
	mostHintsToCut = 1_000_000
)

// Candidates returns McMillan's interpolant and its dual and, if the proof is local, its digests: plain, and the
// least by clauses, by literals and, if that is wanted, by variables. For a large proof it leaves out some that
// are costly and not wanted. The error is the context's, or says that there are too many variables to minimise.
func (r *Refutation) Candidates(ctx context.Context, wanted Measure) ([]Candidate, error) {
	var digests, rules []Candidate
	limit := math.MaxInt
	// try counts the gates in a graph that it then drops, so that only one is in memory at a time.
	try := func(list *[]Candidate, c Candidate) {
		g := boundedGraph{aig.New(len(r.scopes) - 1), limit}
		if wanted != "" && c.least == wanted {
			g.limit = math.MaxInt
		}
		if root := c.build(g); ctx.Err() == nil && !g.full() {
			_, gates := g.Cone(root)
			c.Gates = len(gates)
			*list, limit = append(*list, c), min(limit, len(r.scopes)+max(smallCircuit, hopelessRatio*c.Gates))
		}
	}
	if forced := r.forcedSides(); forced != nil {
		try(&digests, r.digestCandidate("digest, plain", "", plainSlicing(forced)))
		cheap := r.hints() <= mostHintsToCut
		if cheap || wanted == Formulas {
			try(&digests, r.digestCandidate("digest, fewest clauses", Formulas, r.lightestSlicing(forced, byClauses)))
		}
		if cheap || wanted == Weight {
			try(&digests, r.digestCandidate("digest, fewest literals", Weight, r.lightestSlicing(forced, byLiterals)))
		}
		if wanted == Symbols {
			sides, err := slicing.FewestSymbols(ctx, r.sliceable(forced), r.variables)
			if err != nil {
				return nil, err
			}
			try(&digests, r.digestCandidate("digest, fewest variables", Symbols, sides))
		}
	}
	try(&rules, Candidate{Name: "McMillan", construction: mcMillan{r, A}})
	try(&rules, Candidate{Name: "dual", construction: mcMillan{r, B}})
	return append(rules, digests...), context.Cause(ctx)
}

// A boundedGraph stops growing once it has so many nodes. What it then returns means nothing.
type boundedGraph struct {
	*aig.Graph
	limit int
}

func (g boundedGraph) full() bool { return g.Nodes() >= g.limit }

func (g boundedGraph) And(lits ...aig.Lit) aig.Lit {
	if g.full() {
		return aig.False
	}
	return g.Graph.And(lits...)
}

func (g boundedGraph) Or(lits ...aig.Lit) aig.Lit {
	if g.full() {
		return aig.False
	}
	return g.Graph.Or(lits...)
}

func (r *Refutation) digestCandidate(name string, least Measure, sides []Side) Candidate {
	d := r.digest(sides)
	return Candidate{Name: name, Digest: true, Clauses: d.weigh(byClauses), Literals: d.weigh(byLiterals), least: least, construction: d}
}

func (r *Refutation) built(c construction) (*aig.Graph, aig.Lit) {
	g := aig.New(len(r.scopes) - 1)
	return g, c.build(g)
}

// choose returns the digest that is least by the measure or, if there is no such candidate, the one with the fewest gates.
func choose(candidates []Candidate, measure Measure) Candidate {
	if i := slices.IndexFunc(candidates, func(c Candidate) bool { return c.least != "" && c.least == measure }); i >= 0 {
		return candidates[i]
	}
	return slices.MinFunc(candidates, func(a, b Candidate) int { return cmp.Compare(a.Gates, b.Gates) })
}
