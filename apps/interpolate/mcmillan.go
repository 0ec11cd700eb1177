package interpolate

import (
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/simplify"
)

// McMillan returns the interpolant of McMillan's rules.
func (r *Refutation) McMillan() aig.Lit { return mcMillan{r, A}.build(r.Graph) }

// mcMillan is McMillan's rules from one side to the other. From B to A, and negated, they give
// the dual, which is the weaker of the two.
//
// Each step's clause gets a partial interpolant p, such that the side implies p or a literal of
// the clause that is local to it, and the other side implies not p or one of the rest.
type mcMillan struct {
	*Refutation
	side Side
}

func (m mcMillan) build(g gates) aig.Lit {
	partials := make([]aig.Lit, len(m.steps))
	for i, s := range m.steps {
		partials[i] = m.partial(g, s, partials)
	}
	if m.side == B {
		return partials[len(partials)-1].Not()
	}
	return partials[len(partials)-1]
}

// partial returns a step's partial interpolant, given those of the earlier steps.
func (m mcMillan) partial(g gates, s step, partials []aig.Lit) aig.Lit {
	if s.side == m.side {
		return g.Or(m.appendLiterals(nil, s.clause, false)...)
	}
	// A run of resolutions that all conjoin, or all disjoin, may take its operands in any order. Sorted,
	// they lose their repeats, and steps with antecedents in common share gates.
	run := append(make([]aig.Lit, 0, len(s.antecedents)+1), aig.True)
	disjoins := func(j int) bool { return s.pivots[j] == m.side }
	for j, antecedent := range s.antecedents {
		if run = append(run, partials[antecedent]); j+1 < len(s.antecedents) && disjoins(j+1) == disjoins(j) {
			continue
		}
		if slices.Sort(run); disjoins(j) {
			run = append(run[:0], g.Or(slices.Compact(run)...))
		} else {
			run = append(run[:0], g.And(slices.Compact(run)...))
		}
	}
	return run[0]
}

// appendLiterals appends those of a clause whose variables are local to the side, or those whose are not.
func (m mcMillan) appendLiterals(to, clause []aig.Lit, local bool) []aig.Lit {
	for _, l := range clause {
		if (m.scopes[l.Node()] == m.side) == local {
			to = append(to, l)
		}
	}
	return to
}

// prove derives, step by step, what the half implies of each partial interpolant.
func (m mcMillan) prove(p *simplify.Prover, half Side, unit simplify.ID) {
	partials, ids := make([]aig.Lit, len(m.steps)), make([]simplify.ID, len(m.steps))
	var buffer []aig.Lit
	lemma := func(i int) []aig.Lit {
		partial := partials[i]
		if half != m.side {
			partial = partial.Not()
		}
		buffer = append(m.appendLiterals(buffer[:0], m.steps[i].clause, half == m.side), partial)
		return buffer
	}
	for i, s := range m.steps {
		if partials[i] = m.partial(p, s, partials); s.side == half {
			p.Cite(s.id, s.clause...)
		}
		for _, antecedent := range slices.Backward(s.antecedents) {
			p.Cite(ids[antecedent], lemma(antecedent)...)
		}
		ids[i] = p.Derive(lemma(i)...)
	}
	last := lemma(len(m.steps) - 1)
	p.Cite(ids[len(ids)-1], last...)
	p.Cite(unit, last[0].Not())
	p.Derive()
}
