// Package engine has the loops of bounded model checking and of k-induction, for circuits and for systems alike.
//
// Trust: none.
package engine

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/guard"
)

// A Name says which engine is to search.
type Name string

// The names.
const (
	All           Name = "all" // together, until one has an answer
	BMC           Name = "bmc"
	Induction     Name = "ind"
	Interpolation Name = "itp"
	Reachability  Name = "pdr" // for circuits only
)

// A Path is some frames in an incremental solver, each one step from the last.
type Path interface {
	// Extend adds a frame. There is none at first.
	Extend() error

	// CanEndBadly reports whether the last frame can be bad. If so, the solver has such a path.
	CanEndBadly(ctx context.Context) (bool, error)

	// AssumeGood requires the last frame not to be bad.
	AssumeGood()
}

// A Progress says to what depth some engine has found no bug. The zero Progress is at -1.
type Progress struct{ frames atomic.Int64 }

// Depth returns that depth.
func (p *Progress) Depth() int { return int(p.frames.Load()) - 1 }

// Reach notes that there is no bug to a depth.
func (p *Progress) Reach(depth int) {
	for known := p.frames.Load(); known <= int64(depth); known = p.frames.Load() {
		p.frames.CompareAndSwap(known, int64(depth+1))
	}
}

// An Unrolling is bounded model checking under way, on a path that starts at an initial state.
type Unrolling struct {
	Path     Path
	Progress *Progress
	frames   int
}

// Depth returns that of the last frame.
func (u *Unrolling) Depth() int { return u.frames - 1 }

// Reach goes on up to a depth, and stops at the first frame that can be bad. So the counterexample is a shortest one.
func (u *Unrolling) Reach(ctx context.Context, depth int) (bug bool, err error) {
	for u.Depth() < depth {
		if err := u.Path.Extend(); err != nil {
			return false, err
		}
		u.frames++
		if bug, err = u.Path.CanEndBadly(ctx); bug || err != nil {
			return bug, err
		}
		u.Path.AssumeGood()
		u.Progress.Reach(u.Depth())
	}
	return false, nil
}

// An Outcome is how an induction has ended.
type Outcome uint8

// The outcomes.
const (
	Open   Outcome = iota // the step fails for every k up to the depth
	Bug                   // the base has found a counterexample
	Proved                // no bad state ends a good path of k steps, and the base has no bug to depth k
)

// Induct is k-induction, for ever larger k. The step's path starts anywhere. If bounded model checking runs
// alongside, the base can be put off until the step holds.
func Induct(ctx context.Context, base *Unrolling, step Path, depth int, putOffBase bool) (_ Outcome, k int, _ error) {
	for ; k <= depth; k++ {
		if k > 0 {
			step.AssumeGood()
		}
		if err := step.Extend(); err != nil {
			return Open, k, err
		}
		fails, err := step.CanEndBadly(ctx)
		if err != nil {
			return Open, k, err
		}
		if !fails || !putOffBase {
			if bug, err := base.Reach(ctx, k); bug || err != nil {
				return Bug, k, err
			}
		}
		if !fails {
			return Proved, k, nil
		}
	}
	return Open, depth, nil
}

// A Finding is an engine's unchecked result.
type Finding interface {
	// Answers is false if the engine has run out of depth.
	Answers() bool
}

// Race runs the engines together. It returns the first answer or, if they all run out of depth, the zero finding.
func Race[F Finding](ctx context.Context, engines ...func(context.Context) (F, error)) (none F, failure error) {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type outcome struct {
		found F
		err   error
	}
	outcomes := make(chan outcome, len(engines))
	for _, engine := range engines {
		running.Go(func() {
			// The engine sees the context itself, and is waited for until it has cleaned up.
			found, err := guard.Await(context.WithoutCancel(ctx), func() (F, error) { return engine(ctx) })
			outcomes <- outcome{found, err}
		})
	}
	for range engines {
		o := <-outcomes
		_, solverFailed := errors.AsType[*solve.Error](o.err)
		_, pastLimit := errors.AsType[*format.LimitError](o.err)
		if solverFailed || pastLimit { // another engine may do without the solver, or need less
			failure = o.err
		} else if o.err != nil || o.found.Answers() {
			return o.found, o.err
		}
	}
	return none, failure
}
