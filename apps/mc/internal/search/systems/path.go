package systems

import (
	"cmp"
	"context"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/search"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/apps/mc/internal/horn"
)

// A solver is the SMT search, with no check of its answers. The zero solver has no facts.
type solver struct {
	skeleton *certificate.Skeleton
	engine   *search.Engine
	facts    []term.Term // that the engine has not seen
	model    *term.Evaluator
}

func (s *solver) require(facts ...term.Term) { s.facts = append(s.facts, facts...) }

// satisfiable reports whether the facts and the assumptions have a model, and then sets that.
func (s *solver) satisfiable(ctx context.Context, terms *term.Store, assumptions ...term.Term) (bool, error) {
	if s.skeleton == nil {
		s.skeleton = certificate.NewSkeleton(terms)
		s.engine = search.New(s.skeleton)
	}
	for _, fact := range s.facts {
		s.skeleton.Assert(fact)
	}
	found, err := s.engine.Solve(ctx, s.facts, assumptions, 0)
	if s.facts = nil; err != nil || s.skeleton.Err() != nil {
		return false, cmp.Or(err, s.skeleton.Err())
	}
	s.model = term.NewEvaluator(terms, s.engine.Tables.Model())
	return found, nil
}

// A path is an [engine.Path] of a system.
type path struct {
	*horn.System
	solver

	anywhere  bool           // it need not start at an initial state
	lemmas    horn.Invariant // which hold in every frame
	good      horn.Invariant // a frame that breaks it is bad
	noQueries bool           // and no other is
	failed    func()         // if set, it is called whenever the last frame can be bad

	frames  []*horn.Frame
	queries []horn.Step // in the last frame
	fires   term.Term
}

func (p *path) last() *horn.Frame { return p.frames[len(p.frames)-1] }

func (p *path) Extend() (err error) {
	var next *horn.Frame
	switch {
	case len(p.frames) > 0:
		// A path that has come so far has not ended before. Saying so lets the solver simplify.
		var places []term.Term
		for _, place := range p.last().Places {
			places = append(places, place.At)
		}
		p.require(p.Terms.Or(places...))
		next, err = p.last().Next()
	case p.anywhere:
		next = p.AnyFrame()
	default:
		next = p.FirstFrame()
	}
	p.frames, p.fires = append(p.frames, next), term.False
	if p.require(next.Link, p.Terms.Not(next.Breaks(p.lemmas))); !p.noQueries {
		p.queries, p.fires = next.Queries()
	}
	return err
}

func (p *path) CanEndBadly(ctx context.Context) (bool, error) {
	can, err := p.satisfiable(ctx, p.Terms, p.Terms.Or(p.fires, p.last().Breaks(p.good)))
	if can && p.failed != nil {
		p.failed()
	}
	return can, err
}

// AssumeGood leaves the queries of an induction step alone. A witness can say only what good does.
func (p *path) AssumeGood() {
	if p.require(p.Terms.Not(p.last().Breaks(p.good))); !p.anywhere {
		p.require(p.Terms.Not(p.fires))
	}
}

// fired returns the first of some steps that the model takes to a predicate or, for nil, to false.
func (p *path) fired(steps []horn.Step, to *horn.Predicate) (firing horn.Firing, found bool) {
	i := slices.IndexFunc(steps, func(step horn.Step) bool {
		return (to == nil || step.Head.Predicate == to) && p.model.Holds(step.Fires)
	})
	if i < 0 {
		return firing, false
	}
	firing.Clause = steps[i].Clause
	for _, v := range firing.Variables {
		firing.Values = append(firing.Values, p.model.Value(steps[i].Images[v]))
	}
	return firing, true
}

// stepsTo returns those that the model takes to a predicate in the last frame.
func (p *path) stepsTo(at *horn.Predicate) (trace horn.Trace) {
	for _, frame := range slices.Backward(p.frames) {
		firing, found := p.fired(frame.Steps, at)
		if !found {
			break
		}
		if trace = append(trace, firing); firing.Body != nil {
			at = firing.Body.Predicate
		}
	}
	slices.Reverse(trace)
	return trace
}

// trace returns the model's steps to a query, or nil if none fires.
func (p *path) trace() horn.Trace {
	query, found := p.fired(p.queries, nil)
	switch {
	case !found:
		return nil
	case query.Body == nil:
		return horn.Trace{query}
	}
	return append(p.stepsTo(query.Body.Predicate), query)
}

// broken returns the place of the last frame at which the model breaks good.
func (p *path) broken() *horn.Place {
	places := p.last().Places
	return &places[slices.IndexFunc(places, func(place horn.Place) bool {
		return p.model.Holds(place.At) && !p.model.Holds(p.Holds(p.good, place.Atom))
	})]
}

// describe returns the model's path to a bad frame, in words.
func (p *path) describe() []string {
	if trace := p.trace(); trace != nil {
		return p.DescribeTrace(trace)
	}
	place := p.broken()
	return append(p.DescribeTrace(p.stepsTo(place.Predicate)), p.Describe(horn.StateOf(&place.Atom, p.model)))
}
