package systems

import (
	"context"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/search"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/apps/mc/internal/horn"
)

// A path is an [engine.Path] of a system.
type path struct {
	*horn.System
	search.Solver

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
		p.Require(p.Terms.Or(places...))
		next, err = p.last().Next()
	case p.anywhere:
		next = p.AnyFrame()
	default:
		next = p.FirstFrame()
	}
	p.frames, p.fires = append(p.frames, next), term.False
	if p.Require(next.Link, p.Terms.Not(next.Breaks(p.lemmas))); !p.noQueries {
		p.queries, p.fires = next.Queries()
	}
	return err
}

func (p *path) CanEndBadly(ctx context.Context) (bool, error) {
	can, err := p.Satisfiable(ctx, p.Terms, p.Terms.Or(p.fires, p.last().Breaks(p.good)))
	if can && p.failed != nil {
		p.failed()
	}
	return can, err
}

// AssumeGood leaves the queries of an induction step alone. A witness can say only what good does.
func (p *path) AssumeGood() {
	if p.Require(p.Terms.Not(p.last().Breaks(p.good))); !p.anywhere {
		p.Require(p.Terms.Not(p.fires))
	}
}

// fired returns the first of some steps that the model takes to a predicate or, for nil, to false.
func (p *path) fired(steps []horn.Step, to *horn.Predicate) (firing horn.Firing, found bool) {
	i := slices.IndexFunc(steps, func(step horn.Step) bool {
		return (to == nil || step.Head.Predicate == to) && p.Model.Holds(step.Fires)
	})
	if i < 0 {
		return firing, false
	}
	firing.Clause = steps[i].Clause
	for _, v := range firing.Variables {
		firing.Values = append(firing.Values, p.Model.Value(steps[i].Images[v]))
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
		return p.Model.Holds(place.At) && !p.Model.Holds(p.Holds(p.good, place.Atom))
	})]
}

// describe returns the model's path to a bad frame, in words.
func (p *path) describe() []string {
	if trace := p.trace(); trace != nil {
		return p.DescribeTrace(trace)
	}
	place := p.broken()
	return append(p.DescribeTrace(p.stepsTo(place.Predicate)), p.Describe(horn.StateOf(&place.Atom, p.Model)))
}
