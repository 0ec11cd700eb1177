package systems

// This file has the sets of states for interpolation. A set is a formula for each predicate.

import (
	"context"
	"errors"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/search"
	"github.com/lratify/lratify/apps/internal/smt/search/interpolant"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/apps/mc/internal/engine"
	"github.com/lratify/lratify/apps/mc/internal/horn"
)

// ErrBitVectors says that interpolation was asked for by name, and cannot be done.
var ErrBitVectors = errors.New("--engine itp is not for a system with bit-vectors")

func (s *searcher) interpolate(ctx context.Context) (Finding, error) {
	system, lemmas, _, err := s.openWithGuesses(ctx)
	switch {
	case err != nil:
		return Finding{}, err
	case hasBitVectors(system) && s.Engine == engine.All:
		return Finding{}, nil
	case hasBitVectors(system):
		return Finding{}, ErrBitVectors
	}
	base := &path{System: system}
	outcome, fixpoint, err := engine.Interpolate(ctx, &engine.Unrolling{Path: base, Progress: &s.progress}, s.Depth,
		func(lookahead int) (engine.Sets[horn.Invariant], error) {
			return newSets(system, lemmas.Invariant, lookahead, s.Depth)
		})
	switch {
	case err != nil || outcome == engine.Open:
		return Finding{}, err
	case outcome == engine.Bug:
		return base.finding(), nil
	}
	return Finding{Witness: system.WitnessText(lemmas.K, conjoin(system, lemmas.Invariant, fixpoint.Reached)), How: fixpoint.How}, nil
}

func hasBitVectors(system *horn.System) bool {
	isBitVector := func(v term.Term) bool { return system.Terms.Sort(v).Width() > 0 }
	return slices.ContainsFunc(system.Predicates, func(p *horn.Predicate) bool { return slices.ContainsFunc(p.Parameters, isBitVector) }) ||
		slices.ContainsFunc(system.Clauses, func(c *horn.Clause) bool { return slices.ContainsFunc(c.Variables, isBitVector) })
}

// sets are [engine.Sets] of a system. The initial states have no formula that is free of quantifiers. So runs start
// one step before them, at no predicate, and nil stands for that.
type sets struct {
	*horn.System
	lemmas horn.Invariant // which hold in every frame
	left   int            // images that may yet be taken, as with infinitely many states they need never converge

	before       *horn.Frame // any state
	first, after cut         // an initial state, and a successor of before
}

// A cut is a frame, with formulas which say that it leads to a bad state within the lookahead.
type cut struct {
	*horn.Frame
	fails []term.Term
}

func newSets(system *horn.System, lemmas horn.Invariant, lookahead, depth int) (*sets, error) {
	s := &sets{System: system, lemmas: lemmas, left: depth + 2, before: system.AnyFrame()}
	after, err := s.before.Next()
	if err == nil {
		s.first, err = s.cutAt(system.FirstFrame(), lookahead)
	}
	if err == nil {
		s.after, err = s.cutAt(after, lookahead)
	}
	return s, err
}

func (s *sets) cutAt(frame *horn.Frame, lookahead int) (c cut, err error) {
	c.Frame = frame
	var bugs []term.Term
	for i := 0; ; i++ {
		_, fires := frame.Queries()
		bugs, c.fails = append(bugs, fires), append(c.fails, s.within(frame, s.lemmas))
		if i == lookahead {
			return cut{c.Frame, append(c.fails, s.Terms.Or(bugs...))}, nil
		}
		if frame, err = frame.Next(); err != nil {
			return c, err
		}
		c.fails = append(c.fails, frame.Link)
	}
}

func (s *sets) within(frame *horn.Frame, set horn.Invariant) term.Term {
	return s.Terms.Not(frame.Breaks(set))
}

func (s *sets) Start() horn.Invariant { return nil }

func (s *sets) Image(ctx context.Context, frontier horn.Invariant) (horn.Invariant, bool, error) {
	if s.left--; s.left < 0 {
		return nil, false, nil
	}
	at, a := s.first, []term.Term{s.first.Link}
	if frontier != nil {
		at, a = s.after, []term.Term{s.within(s.before, s.lemmas), s.within(s.before, frontier), s.after.Link}
	}
	refutation, _, err := interpolant.Refute(ctx, s.Terms, a, at.fails)
	if refutation == nil {
		return nil, false, err
	}
	formula, err := refutation.Strong(ctx)
	if err != nil {
		return nil, false, err
	}
	formula = refutation.Shrink(ctx, formula)
	image := horn.Invariant{}
	for _, p := range s.Predicates {
		image[p] = term.False
	}
	for _, place := range at.Places {
		if image[place.Predicate], err = s.at(place, formula); err != nil {
			return nil, false, err
		}
	}
	return image, true, nil
}

// at returns what a formula about a frame says of one place, when the frame is at no other. The arguments
// that only other places have are free there, so that any value will do for them.
func (s *sets) at(place horn.Place, formula term.Term) (term.Term, error) {
	images := map[term.Term]term.Term{}
	for _, v := range s.Terms.Variables(formula) {
		if images[v] = term.False; s.Terms.Sort(v).IsNumeric() {
			images[v] = s.Terms.Integer(s.Terms.Sort(v), 0)
		}
	}
	for i, arg := range place.Args {
		images[arg] = place.Parameters[i]
	}
	images[place.At] = term.True
	return interpolant.Substitute(s.Terms, formula, images)
}

func (s *sets) Escapes(ctx context.Context, image, reached horn.Invariant) (bool, error) {
	if reached == nil {
		return true, nil
	}
	var solver search.Solver
	return solver.Satisfiable(ctx, s.Terms, s.within(s.before, s.lemmas), s.within(s.before, image), s.before.Breaks(reached))
}

func (s *sets) Union(a, b horn.Invariant) horn.Invariant {
	if a == nil {
		return b
	}
	union := horn.Invariant{}
	for _, p := range s.Predicates {
		union[p] = interpolant.Or(s.Terms, a[p], b[p])
	}
	return union
}
