// Package search has the engines of the model checker for circuits. What they find counts only
// once package safety has confirmed it.
//
// Trust: none.
package search

import (
	"context"
	"time"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/internal/parallel"
	"github.com/lratify/lratify/apps/mc/internal/engine"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/mc/internal/search/unroll"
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

// A searcher is what an engine works with. The engines share all of it but the turn.
type searcher struct {
	Options
	model    *aiger.Circuit // the cone of influence of the one that was given
	bad      aig.Lit        // some bad signal is set
	netlist  *unroll.Netlist
	progress *engine.Progress
	turn     *engine.Turn
}

// newSearcher adds gates to the model's graph.
func newSearcher(ctx context.Context, model *aiger.Circuit, options Options) (_ *searcher, err error) {
	s := &searcher{Options: options, model: model, bad: model.Or(model.Properties()...), progress: new(engine.Progress)}
	s.netlist, err = unroll.Cover(ctx, model, append([]aig.Lit{s.bad}, model.Constraints...)...)
	return s, err
}

// Run searches the model's cone of influence, and returns what it finds in terms of the
// whole model. Even with an error, searched is the depth to which there is no bug, or -1.
func Run(ctx context.Context, model *aiger.Circuit, options Options) (found Finding, searched int, err error) {
	cone := safety.ConeOf(model)
	s, err := newSearcher(ctx, cone.Circuit, options)
	if err != nil {
		return Finding{}, -1, err
	}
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

// engines lists them with their terms for a core. Of two cores, BMC gets one, as no other engine finds most bugs so
// soon. Interpolation starts late: each of its steps runs a solver, and the others settle most small circuits sooner.
var engines = []struct {
	name      engine.Name
	search    func(*searcher, context.Context) (Finding, error)
	price     int
	headStart time.Duration
}{
	{engine.BMC, (*searcher).bounded, 1, 0},
	{engine.Induction, (*searcher).kInduction, 3, 0},
	{engine.Reachability, (*searcher).reachability, 2, 0},
	{engine.Interpolation, (*searcher).interpolate, 6, 300 * time.Millisecond},
}

// race returns the first answer or, if every engine runs out of depth, none.
func (s *searcher) race(ctx context.Context) (Finding, error) {
	chosen, plain := s.Engine, s.hasPlainResets()
	if chosen == engine.Reachability && !plain {
		chosen = engine.Interpolation
	}
	var cores engine.Cores
	var running []func(context.Context) (Finding, error)
	for _, e := range engines {
		if chosen != e.name && chosen != engine.All || e.name == engine.Reachability && !plain {
			continue
		}
		own := *s
		own.turn = cores.Queue(e.price, e.headStart)
		running = append(running, func(ctx context.Context) (Finding, error) {
			own.turn.Wait()
			defer own.turn.End()
			return e.search(&own, ctx)
		})
	}
	cores.Add(parallel.Cores())
	return engine.Race(ctx, running...)
}

// CannotStart reports whether the model's constraints rule out every initial state.
func CannotStart(ctx context.Context, model *aiger.Circuit) bool {
	if len(model.Constraints) == 0 {
		return false
	}
	model, start := safety.ConeOf(model).Circuit, cdcl.NewCircuit(aig.New(0))
	first := safety.FirstFrame(model, start.Graph)
	can, err := start.Satisfiable(ctx, first.InReset(model.Latches), first.Allowed())
	return !can && err == nil
}
