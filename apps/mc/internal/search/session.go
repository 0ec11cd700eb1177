package search

import (
	"context"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// A session is an incremental SAT solver over a graph that may grow between queries. Gates
// are encoded when a query first needs them, and learnt clauses are kept.
type session struct {
	*aig.Graph
	encoder aig.Encoder
	solver  cdcl.Solver
}

func newSession() *session {
	s := &session{Graph: aig.New(0)}
	s.encoder = aig.Encoder{Graph: s.Graph, Add: s.solver.Add}
	return s
}

// require makes each literal true for good.
func (s *session) require(lits ...aig.Lit) {
	for _, l := range lits {
		s.encoder.Assert(l)
	}
}

// satisfiable reports whether the literals can all be true.
func (s *session) satisfiable(ctx context.Context, lits ...aig.Lit) (bool, error) {
	var assumptions []int32
	for _, l := range lits {
		if l == aig.False {
			return false, context.Cause(ctx)
		}
		if l != aig.True {
			s.encoder.Define(l)
			assumptions = append(assumptions, l.Number())
		}
	}
	return s.solver.Solve(ctx, assumptions...)
}

// solution returns the last one, for every node. Inputs that it has no use for are false.
func (s *session) solution() func(aig.Lit) bool { return s.Simulate(s.solver.Value).IsTrue }
