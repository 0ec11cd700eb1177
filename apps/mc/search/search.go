// Package search has the engines of the model checker. What they find counts only
// once package mc has confirmed it.
//
// Trust: none.
package search

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/lratify/lratify/apps/aiger"
	"github.com/lratify/lratify/apps/certify"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/mc"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/guard"
)

// An Engine is a way to search.
type Engine string

// The engines.
const (
	All           Engine = "all" // together, until one has an answer
	BMC           Engine = "bmc"
	Induction     Engine = "ind"
	Interpolation Engine = "itp"
)

// Options tune [Run].
type Options struct {
	Engine Engine
	Solver solve.Solver
	Depth  int // how far to unroll, up to [mc.MaxDepth]

	WantWitness, BinaryWitness bool

	// These are given the files that an answer rests on.
	PlaceTrace, PlaceWitness certify.Place
}

// A Result says what was found, of which [mc.VerdictOf] gives the verdict. Close its Case, which is nil if nothing was confirmed.
type Result struct {
	*certify.Case
	How     string
	Vacuous bool // it is safe because the constraints allow no first frame

	// Searched is the depth to which the search found no bug, or -1.
	Searched int
}

// A finding has at most one of its pointers set. With none, the depth has run out.
type finding struct {
	engine    Engine
	trace     *aiger.Trace
	induction *mc.Induction
	witness   *aiger.Circuit
	how       string
}

func (f finding) answers() bool { return f.trace != nil || f.induction != nil || f.witness != nil }

type searcher struct {
	Options
	model    *aiger.Circuit // the cone of influence of the one that was given
	searched atomic.Int64   // frames
}

// Run searches, and confirms what it finds. Even with an error, the Result tells how far it got.
func Run(ctx context.Context, model evidence.Input, options Options) (Result, error) {
	result := Result{Searched: -1}
	whole, err := mc.ReadModel(model.Name(), bytes.NewReader(model.Data))
	if err != nil {
		return result, err
	}
	cone := mc.ConeOf(whole)
	s := &searcher{Options: options, model: cone.Circuit}
	found, err := s.race(ctx)
	result.Searched = int(s.searched.Load()) - 1
	if err != nil {
		return result, err
	}
	c, err := s.confirm(ctx, model, whole, cone, found)
	if mc.IsFalse(err) {
		err = &check.InternalError{Message: fmt.Sprintf("the answer of %s does not hold: %v", found.engine, err)}
	}
	if err == nil {
		result.Case, result.How = c, found.how
		result.Vacuous = mc.VerdictOf(c) == mc.Unsat && s.cannotStart(ctx)
	}
	return result, err
}

// race returns the first answer or, if every engine runs out of depth, none.
func (s *searcher) race(ctx context.Context) (finding, error) {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type outcome struct {
		finding
		err error
	}
	engines := map[Engine]func(context.Context) (finding, error){BMC: s.bounded, Induction: s.induce, Interpolation: s.interpolate}
	if s.Engine != All {
		engines = map[Engine]func(context.Context) (finding, error){s.Engine: engines[s.Engine]}
	}
	outcomes := make(chan outcome, len(engines))
	for name, engine := range engines {
		running.Go(func() {
			var o outcome
			o.err = guard.Run(func() (err error) {
				o.finding, err = engine(ctx)
				return err
			})
			o.engine = name
			outcomes <- o
		})
	}
	var failure error // of the solver, which not every engine needs
	for range engines {
		o := <-outcomes
		if _, failed := errors.AsType[*solve.Error](o.err); failed {
			failure = o.err
		} else if o.err != nil || o.answers() {
			return o.finding, o.err
		}
	}
	return finding{engine: s.Engine}, failure
}

func (s *searcher) cannotStart(ctx context.Context) bool {
	start := newSession()
	first := mc.FirstFrame(s.model, start.Graph)
	can, err := start.possible(ctx, first.InReset(s.model.Latches), first.Allowed())
	return !can && err == nil
}

func (s *searcher) confirm(ctx context.Context, model evidence.Input, whole *aiger.Circuit, cone mc.Cone, found finding) (*certify.Case, error) {
	if found.induction != nil && s.WantWitness && !found.induction.Distinct {
		found.witness = historyWitness(s.model, *found.induction)
	}
	kind, parameters := mc.Bounded, map[string]string{"depth": fmt.Sprint(s.Depth)}
	switch {
	case found.trace != nil:
		return mc.Establish(ctx, s.Solver, mc.Unsafe, nil, model, s.PlaceTrace(liftTrace(whole, cone, found.trace).Bytes()))
	case found.witness != nil:
		found.witness.Symbols = mappingSymbols(whole, cone)
		return mc.Establish(ctx, s.Solver, mc.Witnessed, nil, model, s.PlaceWitness(found.witness.Bytes(s.BinaryWitness)))
	case found.induction != nil:
		kind, parameters = mc.Inductive, found.induction.Parameters()
	}
	parameters[mc.OnCone] = "true"
	return mc.Establish(ctx, s.Solver, kind, parameters, model)
}
