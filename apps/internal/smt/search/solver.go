package search

import (
	"cmp"
	"context"

	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// A Solver is an [Engine] with a skeleton of its own, for another search that needs no check of its answers.
// The zero Solver has no facts.
type Solver struct {
	Budget int64           // for each query, as for [Engine.Solve]
	Model  *term.Evaluator // after Satisfiable has said true

	engine *Engine
	facts  []term.Term // that the engine has not seen
}

// Require adds facts.
func (s *Solver) Require(facts ...term.Term) { s.facts = append(s.facts, facts...) }

// Satisfiable reports whether the facts and the assumptions have a model.
func (s *Solver) Satisfiable(ctx context.Context, terms *term.Store, assumptions ...term.Term) (bool, error) {
	if s.engine == nil {
		s.engine = New(certificate.NewSkeleton(terms))
	}
	skeleton := s.engine.skeleton
	for _, fact := range s.facts {
		skeleton.Assert(fact)
	}
	found, err := s.engine.Solve(ctx, s.facts, assumptions, s.Budget)
	if s.facts = nil; err != nil || skeleton.Err() != nil {
		return false, cmp.Or(err, skeleton.Err())
	}
	s.Model = term.NewEvaluator(terms, s.engine.Tables.Model())
	return found, nil
}
