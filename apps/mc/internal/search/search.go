// Package search has the engines of the model checker for circuits. What they find counts only
// once package safety has confirmed it.
//
// Trust: none.
package search

import (
	"context"
	"maps"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/mc/internal/engine"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/solve"
)

// Options tune [Run].
type Options struct {
	Engine      engine.Name
	Solver      solve.Solver
	Depth       int  // how far to unroll
	WantWitness bool // prefer an answer that has a witness circuit
}

// A Finding is an engine's unchecked answer: a counterexample, an induction or a
// witness circuit. If it has none of them, the engine ran out of depth.
type Finding struct {
	Trace     *aiger.Trace
	Induction *safety.Induction
	Witness   *aiger.Circuit
	How       string
}

// Answers reports whether it has any.
func (f Finding) Answers() bool { return f.Trace != nil || f.Induction != nil || f.Witness != nil }

type searcher struct {
	Options
	model    *aiger.Circuit // the cone of influence of the one that was given
	progress engine.Progress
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
	return found, s.progress.Depth(), err
}

// race returns the first answer or, if every engine runs out of depth, none.
func (s *searcher) race(ctx context.Context) (Finding, error) {
	engines := map[engine.Name]func(context.Context) (Finding, error){engine.BMC: s.bounded, engine.Induction: s.kInduction, engine.Interpolation: s.interpolate}
	if s.Engine != engine.All {
		return engine.Race(ctx, engines[s.Engine])
	}
	return engine.Race(ctx, slices.Collect(maps.Values(engines))...)
}

// CannotStart reports whether the model's constraints rule out every initial state.
func CannotStart(ctx context.Context, model *aiger.Circuit) bool {
	start := (&searcher{model: safety.ConeOf(model).Circuit}).unroll()
	_ = start.Extend() // it cannot fail
	can, err := start.Satisfiable(ctx)
	return !can && err == nil
}
