package interpolate

import (
	"io"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// McMillan returns the interpolant of McMillan's rules.
func (r *Refutation) McMillan() aig.Lit { return r.partials(A)[len(r.steps)-1] }

// dual is McMillan's from B to A, negated. It is the weaker of the two.
func (r *Refutation) dual() aig.Lit { return r.partials(B)[len(r.steps)-1].Not() }

// partials returns a partial interpolant p for each step's clause C, such that the
// side implies p or a literal of C that is local to it, and the other side
// implies not p or one of the rest.
func (r *Refutation) partials(side Side) []aig.Lit {
	partials := make([]aig.Lit, len(r.steps))
	for i, s := range r.steps {
		if partials[i] = aig.True; s.side == side {
			partials[i] = r.Graph.Or(r.literals(s.clause, side, false)...)
		}
		for j, antecedent := range s.antecedents {
			if j > 0 && r.scopes[s.pivots[j]] == side {
				partials[i] = r.Graph.Or(partials[i], partials[antecedent])
			} else {
				partials[i] = r.Graph.And(partials[i], partials[antecedent])
			}
		}
	}
	return partials
}

// writeProof writes a DRAT proof of the implication for one half, A or B, so that checking
// the interpolant takes no search. Its lemmas are the properties that partials guarantees
// for each step. The formula is that half's clauses and the gates of root, which is the
// interpolant in g.
func (r *Refutation) writeProof(w io.Writer, side, half Side, g *aig.Graph, root aig.Lit) error {
	e := aig.Encoder{Graph: g, Add: func([]int32) {}}
	e.Define(root)
	out := wire.NewWriter(w, true)
	e.Add = func(clause []int32) { _ = drat.Add(out, clause) } // Flush has the error

	into := r.Graph.CopyTo(g)
	for variable, scope := range r.scopes {
		if scope == shared {
			into.Bind(aig.Lit(2*variable), aig.Lit(2*variable))
		}
	}
	for i, partial := range r.partials(side) {
		if half != side {
			partial = partial.Not()
		}
		e.Assert(append(r.literals(r.steps[i].clause, side, half == side), into.Of(partial))...)
	}
	return out.Flush()
}
