package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/lratify/lratify/apps/aig"
	"github.com/lratify/lratify/apps/mc"
)

// An unrolling is the frames from the start, none of which can have a bug.
type unrolling struct {
	*searcher
	*session
	frames []mc.Frame
}

func (s *searcher) unroll() *unrolling { return &unrolling{searcher: s, session: newSession()} }

func (s *searcher) bounded(ctx context.Context) (finding, error) {
	return s.unroll().reach(ctx, s.Depth)
}

// reach looks for the shortest counterexample, up to the depth.
func (u *unrolling) reach(ctx context.Context, depth int) (finding, error) {
	for len(u.frames) <= depth {
		var frame mc.Frame
		if len(u.frames) == 0 {
			frame = mc.FirstFrame(u.model, u.Graph)
			u.require(frame.InReset(u.model.Latches))
		} else {
			frame = u.frames[len(u.frames)-1].Next()
		}
		u.frames = append(u.frames, frame)
		u.require(frame.Allowed())
		if bug, err := u.possible(ctx, frame.Bad()); err != nil {
			return finding{}, err
		} else if bug {
			return finding{trace: u.trace(), how: fmt.Sprint("a bug at depth ", len(u.frames)-1)}, nil
		}
		u.require(frame.Bad().Not())
		for known := u.searched.Load(); known < int64(len(u.frames)); known = u.searched.Load() {
			u.searched.CompareAndSwap(known, int64(len(u.frames)))
		}
	}
	return finding{}, nil
}

func (u *unrolling) trace() *mc.Trace {
	isTrue := u.solution()
	row := func(frame mc.Frame, signals []aig.Lit) string {
		text := slices.Repeat([]byte{'0'}, len(signals))
		for i, l := range signals {
			if frame.Has(l) && isTrue(frame.Of(l)) {
				text[i] = '1'
			}
		}
		return string(text)
	}
	last := u.frames[len(u.frames)-1]
	trace := &mc.Trace{Properties: []int{slices.IndexFunc(last.Each(u.model.Properties()), isTrue)}, Latches: row(u.frames[0], u.model.State())}
	for _, frame := range u.frames {
		trace.Inputs = append(trace.Inputs, row(frame, u.model.Inputs))
	}
	return trace
}
