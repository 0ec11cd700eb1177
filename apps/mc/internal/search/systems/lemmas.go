package systems

// This file proves the user's lemmas.

import (
	"context"
	"strings"

	"github.com/lratify/lratify/apps/internal/smt/search"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/mc/internal/engine"
	"github.com/lratify/lratify/apps/mc/internal/horn"
)

// lemmaDepth is the largest k that is tried for lemmas, unless their file gives a larger one.
const lemmaDepth = 4

// proveLemmas returns a witness that has the user's lemmas, with what it took to prove them. It need not rule out the queries.
func (s *searcher) proveLemmas(ctx context.Context) ([]byte, error) {
	system, _, err := s.open()
	if err != nil {
		return nil, err
	}
	given, err := bundle.Parse(*s.Lemmas, system.ReadWitness)
	if err != nil {
		return nil, err
	}
	violation, err := firstViolation(ctx, system, given)
	if err != nil || violation == "" {
		return system.WitnessText(1, given.Invariant), err
	}
	support := guess(ctx, system, nil, conjunctsOf(system, given.Invariant))
	base := &path{System: system, good: given.Invariant, noQueries: true}
	step := &path{System: system, good: given.Invariant, noQueries: true, anywhere: true, lemmas: support}
	outcome, k, err := engine.Induct(ctx, &engine.Unrolling{Path: base, Progress: new(engine.Progress)}, step, max(lemmaDepth, given.K), false)
	switch {
	case err != nil:
		return nil, err
	case outcome == engine.Proved:
		return system.WitnessText(max(k, 1), conjoin(system, given.Invariant, support)), nil
	case outcome == engine.Bug && k > 0:
		lemma := system.FalseLemma(given.Lemmas, base.broken().Atom, base.Model)
		return nil, certify.Falsef("%s: %v is false at the end of this run:\n  %s", s.Lemmas.Name(), lemma, strings.Join(base.describe(), "\n  "))
	}
	return nil, certify.Falsef("%s: %s", s.Lemmas.Name(), violation)
}

// firstViolation describes a counterexample to the induction of some lemmas, or returns "" if there is none. It looks at the initial states first.
func firstViolation(ctx context.Context, system *horn.System, given horn.Witness) (string, error) {
	for _, initial := range []bool{true, false} {
		for _, c := range system.Clauses {
			if c.Head == nil || (c.Body == nil) != initial {
				continue
			}
			var s search.Solver
			s.Require(system.Violation(given.Invariant, c)...)
			if violated, err := s.Satisfiable(ctx, system.Terms); err != nil {
				return "", err
			} else if violated {
				return system.DescribeViolation(given.Lemmas, c, s.Model), nil
			}
		}
	}
	return "", nil
}
