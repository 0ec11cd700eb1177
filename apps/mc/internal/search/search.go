// Package search has the engines of the model checker. What they find counts only
// once package safety has confirmed it.
//
// Trust: none.
package search

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/solve"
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
	Engine      Engine
	Solver      solve.Solver
	Depth       int  // how far to unroll
	WantWitness bool // prefer an answer that has a witness circuit
}

// A Finding is an engine's unchecked answer: a counterexample, an induction or a
// witness circuit. If it has none of them, the engine ran out of depth.
type Finding struct {
	Engine    Engine
	Trace     *aiger.Trace
	Induction *safety.Induction
	Witness   *aiger.Circuit
	How       string
}

func (f Finding) answers() bool { return f.Trace != nil || f.Induction != nil || f.Witness != nil }

type searcher struct {
	Options
	model    *aiger.Circuit // the cone of influence of the one that was given
	searched atomic.Int64   // frames
}

// Run searches the model's cone of influence, and returns what it finds in terms of the
// whole model. Even with an error, searched is the depth to which there is no bug, or -1.
func Run(ctx context.Context, model *aiger.Circuit, options Options) (found Finding, searched int, err error) {
	cone := safety.ConeOf(model)
	s := &searcher{Options: options, model: cone.Circuit}
	found, err = s.race(ctx)
	if found.Induction != nil && s.WantWitness && !found.Induction.Distinct {
		found.Witness = historyWitness(s.model, *found.Induction)
	}
	if found.Trace != nil {
		*found.Trace = liftTrace(model, cone, found.Trace)
	}
	if found.Witness != nil {
		found.Witness.Symbols = mappingSymbols(model, cone)
	}
	return found, int(s.searched.Load()) - 1, err
}

// race returns the first answer or, if every engine runs out of depth, none.
func (s *searcher) race(ctx context.Context) (Finding, error) {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type outcome struct {
		Finding
		err error
	}
	engines := map[Engine]func(context.Context) (Finding, error){BMC: s.bounded, Induction: s.kInduction, Interpolation: s.interpolate}
	if s.Engine != All {
		engines = map[Engine]func(context.Context) (Finding, error){s.Engine: engines[s.Engine]}
	}
	outcomes := make(chan outcome, len(engines))
	for name, engine := range engines {
		running.Go(func() {
			// The engine sees the context itself, and is waited for until it has cleaned up.
			found, err := guard.Await(context.WithoutCancel(ctx), func() (Finding, error) { return engine(ctx) })
			found.Engine = name
			outcomes <- outcome{found, err}
		})
	}
	var failure error // of the solver, which not every engine needs
	for range engines {
		o := <-outcomes
		if _, failed := errors.AsType[*solve.Error](o.err); failed {
			failure = o.err
		} else if o.err != nil || o.answers() {
			return o.Finding, o.err
		}
	}
	return Finding{Engine: s.Engine}, failure
}

// CannotStart reports whether the model's constraints rule out every initial state.
func CannotStart(ctx context.Context, model *aiger.Circuit) bool {
	start := (&searcher{model: safety.ConeOf(model).Circuit}).unroll()
	start.extend()
	can, err := start.Satisfiable(ctx)
	return !can && err == nil
}
