package search

// This file has the sets of states for interpolation.

import (
	"context"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/interpolate"
	"github.com/lratify/lratify/apps/mc/internal/engine"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/format/dimacs"
)

func (s *searcher) interpolate(ctx context.Context) (Finding, error) {
	base, last := s.unroll(), new(sets)
	outcome, fixpoint, err := engine.Interpolate(ctx, &base.loop, s.Depth, func(lookahead int) (engine.Sets[aig.Lit], error) {
		*last = sets{solver: s.Solver, turn: s.turn, lookahead: lookahead}
		last.witness, last.frame = safety.Rebuild(s.model)
		last.start = last.frame.InReset(s.model.Latches)
		return last, nil
	})
	switch {
	case err != nil || outcome == engine.Open:
		return Finding{}, err
	case outcome == engine.Bug:
		return base.finding(), nil
	}
	last.witness.Bad = []aig.Lit{last.witness.Or(fixpoint.Reached.Not(), last.frame.Bad())}
	return Finding{Witness: last.witness, How: fixpoint.How}, nil
}

// sets are [engine.Sets] of a circuit. Each is a literal in the graph of the witness, which is a copy of the circuit.
type sets struct {
	solver    solve.Solver
	turn      *engine.Turn
	lookahead int
	witness   *aiger.Circuit
	frame     safety.Frame // the circuit's signals in the witness
	start     aig.Lit
}

func (s *sets) Start() aig.Lit { return s.start }

func (s *sets) Union(a, b aig.Lit) aig.Lit { return s.witness.Or(a, b) }

func (s *sets) Escapes(ctx context.Context, image, reached aig.Lit) (escapes bool, err error) {
	fresh := cdcl.NewCircuit(aig.New(0))
	into := s.witness.CopyTo(fresh.Graph)
	s.turn.Aside(func() { escapes, err = fresh.Satisfiable(ctx, into.Of(image), into.Of(reached).Not()) })
	return escapes, err
}

func (s *sets) Image(ctx context.Context, frontier aig.Lit) (image aig.Lit, found bool, err error) {
	s.turn.Aside(func() { image, found, err = s.interpolant(ctx, frontier) })
	return image, found, err
}

func (s *sets) interpolant(ctx context.Context, frontier aig.Lit) (_ aig.Lit, found bool, err error) {
	c := s.witness
	// Variable i is latch i after the step, and A and B share no other.
	g := aig.New(len(c.Latches))
	before, after := safety.AnyFrame(c, g), safety.AnyFrame(c, g)
	for i, latch := range c.Latches {
		after.Bind(latch.Now, aig.Lit(2*(i+1)))
	}
	b := g.Formula(after.BugWithin(s.lookahead))

	// A and B must share no gate, so A equates each latch with its next state by two clauses.
	var a dimacs.Formula
	e := aig.Encoder{Graph: g, Add: func(clause []int32) { a = append(a, clause) }}
	e.Require(before.Of(frontier), before.Allowed())
	for _, latch := range c.Latches {
		e.Assert(after.Of(latch.Now), before.Of(latch.Next).Not())
		e.Assert(after.Of(latch.Now).Not(), before.Of(latch.Next))
	}
	split := interpolate.NewSplit(a, b)
	answer, err := solve.Formula(ctx, s.solver, split.Formula, solve.Options{Resolution: true})
	if err != nil {
		return 0, false, err
	}
	defer answer.Close()
	if answer.Satisfiable {
		return 0, false, nil
	}
	refutation, err := interpolate.NewRefutation(split, answer.Proof)
	if err != nil {
		return 0, false, err
	}
	into := refutation.Graph.CopyTo(c.Graph)
	for i, latch := range c.Latches {
		into.Bind(aig.Lit(2*(i+1)), latch.Now)
	}
	return into.Of(refutation.McMillan()), true, nil
}
