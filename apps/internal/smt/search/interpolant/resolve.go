package interpolant

// Each clause of the refutation gets a partial interpolant. Negate the clause's literals, and give each to the side of
// its label. Then A with its share implies the partial interpolant, and that contradicts B with its share.

import (
	"context"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/search"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

type interpolator struct {
	*Refutation
	*builder
	auxiliaries

	preferred side   // the label of an atom that could have either
	signs     []int8 // by variable: its value while a step is followed
}

func (r *Refutation) interpolate(ctx context.Context, preferred side) (term.Term, error) {
	p := interpolator{Refutation: r, builder: newBuilder(r.terms), auxiliaries: newAuxiliaries(), preferred: preferred, signs: make([]int8, len(r.occurs))}
	partials := make([]term.Term, len(r.steps))
	for i, step := range r.steps {
		switch {
		case step.Lemma != nil:
			partials[i] = p.ofLemma(step.Lemma)
		case step.Hints != nil:
			partials[i] = p.resolve(step, partials)
		default:
			partials[i] = p.ofInput(step.Clause, r.sideOfClause(step.Number))
		}
		if ctx.Err() != nil {
			return 0, context.Cause(ctx)
		}
		if p.err != nil {
			return 0, p.err
		}
		if err := p.Within(partials[i]); err != nil {
			return 0, err
		}
	}
	return p.normalForm(partials[len(partials)-1]), nil
}

// label returns the side that takes a literal, or mixed if neither can.
func (p *interpolator) label(literal int32) side {
	atom, _ := p.skeleton.Atom(literal)
	occurs := p.occurs[max(literal, -literal)]
	switch sides := p.sides(atom); {
	case atom == term.False && occurs != shared: // a gate of bit-vectors
		return occurs
	case sides != shared:
		return sides
	case occurs == sideA || occurs == sideB:
		return occurs
	}
	return p.preferred
}

func (p *interpolator) termOf(literal int32) term.Term {
	atom, holds := p.skeleton.Atom(literal)
	if holds {
		return atom
	}
	return p.not(atom)
}

// labelled returns the terms of the literals that have a label.
func (p *interpolator) labelled(clause []int32, label side) (terms []term.Term) {
	for _, l := range clause {
		if p.label(l) == label {
			terms = append(terms, p.termOf(l))
		}
	}
	return terms
}

// ofInput takes a clause that follows from a side. Those of its literals that go to the other side must be shared.
func (p *interpolator) ofInput(clause []int32, from side) term.Term {
	if from == sideA {
		return p.or(p.labelled(clause, sideB)...)
	}
	return p.not(p.or(p.labelled(clause, sideA)...))
}

func (p *interpolator) ofLemma(lemma *certificate.Lemma) term.Term {
	allGoTo := func(s side) bool {
		return !slices.ContainsFunc(lemma.Clause, func(l int32) bool { return p.label(l) != s })
	}
	switch {
	case allGoTo(sideA):
		return term.False
	case allGoTo(sideB):
		return term.True
	case lemma.Rule == certificate.Farkas:
		return p.ofFarkas(lemma)
	case lemma.Rule == certificate.Congruence:
		return p.ofCongruence(lemma)
	case p.label(lemma.Clause[0]) == mixed:
		return p.ofTrichotomy(lemma.Clause)
	}
	return p.ofInput(lemma.Clause, sideB) // its atoms have the same symbols, and so all are shared
}

// resolve follows a step's hints to find the literal that each implies, and then resolves on those from the last to the first.
func (p *interpolator) resolve(step search.Step, partials []term.Term) term.Term {
	var trail []int32
	assign := func(l int32) { p.signs[max(l, -l)], trail = int8(l/max(l, -l)), append(trail, l) }
	for _, l := range step.Clause {
		assign(-l)
	}
	last := len(step.Hints) - 1
	for _, hint := range step.Hints[:last] {
		clause := p.steps[hint].Clause
		assign(clause[slices.IndexFunc(clause, func(l int32) bool { return int32(p.signs[max(l, -l)])*l >= 0 })])
	}
	// A run of pivots of one side makes one junction.
	run, label := []term.Term{partials[step.Hints[last]]}, sideA
	join := func() term.Term {
		if label == sideA {
			return p.or(run...)
		}
		return p.and(run...)
	}
	for i, pivot := range slices.Backward(trail[len(step.Clause):]) {
		reason := partials[step.Hints[i]]
		switch next := p.label(pivot); {
		case next == mixed && pivot > 0:
			run = []term.Term{p.eliminate(pivot, join(), reason)}
		case next == mixed:
			run = []term.Term{p.eliminate(-pivot, reason, join())}
		case next == label:
			run = append(run, reason)
		default:
			run = []term.Term{join(), reason}
			label = next
		}
	}
	for _, l := range trail {
		p.signs[max(l, -l)] = 0
	}
	return join()
}
