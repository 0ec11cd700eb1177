package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/mc/internal/engine"
	"github.com/lratify/lratify/apps/mc/internal/safety"
)

// An unrolling is bounded model checking in progress: the frames from reset up to some
// depth. Of the earlier frames it keeps only the inputs, which a counterexample needs.
type unrolling struct {
	*searcher
	*cdcl.Circuit
	loop    engine.Unrolling
	last    safety.Frame
	latches []aig.Lit   // of the first frame
	inputs  [][]aig.Lit // by frame, but for the last
}

func (s *searcher) unroll() *unrolling {
	u := &unrolling{searcher: s, Circuit: cdcl.NewCircuit(aig.New(0))}
	u.loop.Path, u.loop.Progress = u, &s.progress
	return u
}

func (s *searcher) bounded(ctx context.Context) (Finding, error) {
	return s.unroll().reach(ctx, s.Depth)
}

// reach looks for the shortest counterexample, up to the depth.
func (u *unrolling) reach(ctx context.Context, depth int) (Finding, error) {
	if bug, err := u.loop.Reach(ctx, depth); err != nil || !bug {
		return Finding{}, err
	}
	return u.finding(), nil
}

func (u *unrolling) finding() Finding {
	return Finding{Trace: u.trace(), How: fmt.Sprint("a bug at depth ", u.loop.Depth())}
}

func (u *unrolling) Extend() error {
	if u.loop.Depth() < 0 {
		u.last = safety.FirstFrame(u.model, u.Graph)
		u.latches = u.last.Each(u.model.State())
		u.Require(u.last.InReset(u.model.Latches))
	} else {
		next := u.last.Next()
		u.last, u.inputs = next, append(u.inputs, u.usedInputs())
	}
	u.Require(u.last.Allowed())
	return nil
}

func (u *unrolling) CanEndBadly(ctx context.Context) (bool, error) {
	return u.Satisfiable(ctx, u.last.Bad())
}

func (u *unrolling) AssumeGood() { u.Require(u.last.Bad().Not()) }

// usedInputs returns the last frame's inputs, with False for those that nothing has asked for.
func (u *unrolling) usedInputs() []aig.Lit {
	inputs := make([]aig.Lit, len(u.model.Inputs))
	for i, l := range u.model.Inputs {
		if u.last.Has(l) {
			inputs[i] = u.last.Of(l)
		}
	}
	return inputs
}

func (u *unrolling) trace() *aiger.Trace {
	isTrue := u.Solution()
	trace := &aiger.Trace{Properties: []int{slices.IndexFunc(u.last.Each(u.model.Properties()), isTrue)}, Latches: row(u.latches, isTrue)}
	for _, inputs := range append(u.inputs, u.usedInputs()) {
		trace.Inputs = append(trace.Inputs, row(inputs, isTrue))
	}
	return trace
}

// row writes the values of some signals as a counterexample does, with a 0 or 1 for each.
func row[T any](signals []T, isTrue func(T) bool) string {
	text := slices.Repeat([]byte{'0'}, len(signals))
	for i, l := range signals {
		if isTrue(l) {
			text[i] = '1'
		}
	}
	return string(text)
}
