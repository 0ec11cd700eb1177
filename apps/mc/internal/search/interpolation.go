package search

import (
	"context"
	"fmt"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/interpolate"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/words"
)

// interpolate is McMillan's interpolation-based model checking. Each interpolant
// over-approximates the successors of the last, and reaches no bad state within the
// lookahead. When one adds no new state, their union with the initial states is an
// inductive invariant. If the approximation does reach a bad state, the lookahead grows.
func (s *searcher) interpolate(ctx context.Context) (Finding, error) {
	base := s.unroll()
	if found, err := base.reach(ctx, 0); err != nil || found.Trace != nil {
		return found, err
	}
	for lookahead := 0; lookahead < s.Depth; {
		witness, frame := safety.Rebuild(s.model)
		reached := frame.InReset(s.model.Latches)
		frontier, steps := reached, 0
		for ; ; steps++ {
			image, bounded, err := s.image(ctx, witness, frontier, lookahead)
			if err != nil {
				return Finding{}, err
			}
			if !bounded {
				break
			}
			fresh := cdcl.NewCircuit(aig.New(0))
			into := witness.CopyTo(fresh.Graph)
			grows, err := fresh.Satisfiable(ctx, into.Of(image), into.Of(reached).Not())
			if err != nil {
				return Finding{}, err
			}
			if !grows {
				witness.Bad = []aig.Lit{witness.Or(reached.Not(), frame.Bad())}
				return Finding{Witness: witness, How: fmt.Sprintf("an invariant of %s, with a lookahead of %d", words.Count(steps, "interpolant"), lookahead)}, nil
			}
			reached, frontier = witness.Or(reached, image), image
		}
		if steps == 0 {
			return base.reach(ctx, lookahead+1)
		}
		lookahead += steps
	}
	return base.reach(ctx, s.Depth)
}

// image over-approximates the successors of the frontier by a set of states that reach no
// bad state within the lookahead. If a successor does reach one, found is false. The
// frontier and the result are literals in the graph of c.
func (s *searcher) image(ctx context.Context, c *aiger.Circuit, frontier aig.Lit, lookahead int) (_ aig.Lit, found bool, err error) {
	// Variable i is latch i after the step, and A and B share no other.
	g := aig.New(len(c.Latches))
	before, after := safety.AnyFrame(c, g), safety.AnyFrame(c, g)
	for i, latch := range c.Latches {
		after.Bind(latch.Now, aig.Lit(2*(i+1)))
	}
	b := g.Formula(after.BugWithin(lookahead))

	// A and B must share no gate, so A equates each latch with its next state by two clauses.
	var a dimacs.Formula
	e := aig.Encoder{Graph: g, Add: func(clause []int32) { a = append(a, clause) }}
	e.Require(before.Of(frontier), before.Allowed())
	for _, latch := range c.Latches {
		e.Assert(after.Of(latch.Now), before.Of(latch.Next).Not())
		e.Assert(after.Of(latch.Now).Not(), before.Of(latch.Next))
	}
	split := interpolate.NewSplit(a, b)
	answer, err := solve.Formula(ctx, s.Solver, split.Formula, solve.Options{Resolution: true})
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
