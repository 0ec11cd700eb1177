// Package smt answers SMT queries, and only with what has been checked: a model that the evaluator
// accepts, or a refutation that package certificate does.
//
// Trust: it must give those checks the caller's own formulas, and pass on only what they say.
package smt

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/search"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/check"
)

// A Solver answers queries over one store of terms. It keeps what it has learnt for as long as the queries share their facts.
type Solver struct {
	Terms *term.Store

	// SAT, if set, is given the queries that have only bit-vectors. Unless Always is set too,
	// the built-in solver first has a short try, as most queries take less than starting a program.
	SAT    search.SATSolver
	Always bool

	skeleton *certificate.Skeleton
	engine   *search.Engine
	facts    []term.Term // what has been asserted in the skeleton
}

// A Query asks whether some formulas have a common model.
type Query struct {
	Facts       []term.Term // those that later queries are likely to begin with
	Assumptions []term.Term

	Core        bool // a small core is wanted
	Certificate bool // a certificate is wanted, which is for the facts and then the assumptions
}

// An Answer has been checked.
type Answer struct {
	Satisfiable bool

	// Model and Tables give one model, if there is any.
	Model  *term.Evaluator
	Tables term.Tables

	// Otherwise the facts have none with the assumptions at these places.
	Core        []int
	Lemmas      int   // of the theories
	Steps       int64 // that the kernel has checked
	Certificate []byte
}

// A SearchError says that the search gave an answer that does not hold.
type SearchError struct {
	Said   string
	Reason error
}

func (e *SearchError) Error() string {
	return fmt.Sprintf("the search says %s, but that does not hold: %v", e.Said, e.Reason)
}

// firstTry is how many propagations the built-in solver has before a SAT solver takes over.
const firstTry = 200_000

// Solve returns an answer, or the error of the context, of a limit or of the search.
func (s *Solver) Solve(ctx context.Context, q Query) (*Answer, error) {
	if q.Certificate { // its numbers must be those that the formulas alone give
		q.Facts, q.Assumptions, s.skeleton = slices.Concat(q.Facts, q.Assumptions), nil, nil
	}
	if err := s.load(q); err != nil {
		return nil, err
	}
	r := refuter{Solver: s, query: q, ownTerms: len(s.skeleton.Order())}
	var budget int64
	if s.SAT != nil && !q.Core && search.IsBlasted(s.skeleton) {
		budget = firstTry
	}
	satisfiable, err := false, cdcl.ErrOutOfBudget
	if budget == 0 || !s.Always && len(s.skeleton.Clauses()) < firstTry {
		satisfiable, err = s.engine.Solve(ctx, q.Facts, q.Assumptions, budget)
	}
	tables := s.engine.Tables
	switch {
	case err == cdcl.ErrOutOfBudget:
		for i := range q.Assumptions {
			r.answer.Core = append(r.answer.Core, i)
		}
		tables, err = search.Delegate(ctx, s.SAT, s.skeleton, q.Assumptions, func(refutation certificate.Refutation) error {
			return r.refute(ctx, refutation)
		})
		satisfiable = tables != nil
	case err == nil && !satisfiable:
		var refutation certificate.Refutation
		r.answer.Core, refutation = s.engine.Refutation(q.Assumptions)
		err = r.refute(ctx, refutation)
	}
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, err
	case satisfiable:
		return evaluate(s.Terms, q, tables)
	case !r.refuted:
		return nil, &SearchError{"unsat", errors.New("there is no refutation")}
	}
	return &r.answer, nil
}

// load makes the skeleton assert just the query's facts. It starts afresh if it has others, or is mostly of formulas
// that are gone, or is past a limit, as those formulas may be to blame.
func (s *Solver) load(q Query) error {
	continues := s.skeleton != nil && len(s.facts) <= len(q.Facts) && slices.Equal(s.facts, q.Facts[:len(s.facts)])
	if continues && !s.isCluttered(q) && s.extend(q) == nil {
		return nil
	}
	s.skeleton, s.facts = certificate.NewSkeleton(s.Terms), nil
	s.engine = search.New(s.skeleton)
	return s.extend(q)
}

// extend adds what the skeleton lacks of a query.
func (s *Solver) extend(q Query) error {
	for _, fact := range q.Facts[len(s.facts):] {
		s.skeleton.Assert(fact)
		s.facts = append(s.facts, fact)
	}
	for _, assumption := range q.Assumptions {
		s.skeleton.Literal(assumption)
	}
	return s.skeleton.Err()
}

func (s *Solver) isCluttered(q Query) bool {
	used := map[term.Term]bool{}
	for _, formula := range slices.Concat(q.Facts, q.Assumptions) {
		s.Terms.Walk(formula, func(t term.Term) bool { return used[t] }, func(t term.Term) { used[t] = true })
	}
	return len(s.skeleton.Order()) > 3*len(used)+1000
}

func evaluate(terms *term.Store, q Query, tables term.Tables) (*Answer, error) {
	model := term.NewEvaluator(terms, tables.Model())
	for _, formula := range slices.Concat(q.Facts, q.Assumptions) {
		if !model.Holds(formula) {
			return nil, &SearchError{"sat", errors.New("its model makes an assertion false")}
		}
	}
	return &Answer{Satisfiable: true, Model: model, Tables: tables}, nil
}

// A refuter checks the search's refutation of one query.
type refuter struct {
	*Solver
	query    Query
	ownTerms int // how many terms the skeleton had before the search

	answer  Answer
	refuted bool
}

// refute checks a refutation under the assumptions of the core.
func (r *refuter) refute(ctx context.Context, refutation certificate.Refutation) error {
	var core []term.Term
	for _, i := range r.answer.Core {
		core = append(core, r.query.Assumptions[i])
	}
	options := check.Options{ProofName: "its proof", Trim: r.query.Certificate}
	if refutation.Format == check.LRAT {
		options.Threads = 1 // the search has trimmed it, and most are too short to share
	}
	result, err := r.skeleton.Refute(ctx, core, refutation, options)
	if err != nil {
		return &SearchError{"unsat", err}
	}
	defer result.Proof.Close()
	r.refuted, r.answer.Lemmas, r.answer.Steps = true, len(refutation.Lemmas), result.Stats.Checked
	if r.query.Certificate {
		r.answer.Certificate, err = search.Certificate(r.skeleton, r.ownTerms, refutation.Lemmas, result.Proof)
	}
	return err
}
