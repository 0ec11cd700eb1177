package engine

// This file is McMillan's interpolation-based model checking.

import (
	"context"
	"fmt"

	"github.com/lratify/lratify/internal/words"
)

// Sets are sets of states, each of which is a Set. They are made for one lookahead.
type Sets[Set any] interface {
	// Start returns the set that every run starts from.
	Start() Set

	// Image over-approximates the successors of a set by states that reach no bad state within the lookahead.
	// If a successor does reach one, found is false. It may be so too once there have been more images than the depth.
	Image(ctx context.Context, frontier Set) (_ Set, found bool, _ error)

	// Escapes reports whether an image has a state that has not been reached.
	Escapes(ctx context.Context, image, reached Set) (bool, error)

	Union(a, b Set) Set
}

// A Fixpoint is an inductive invariant with no bad state.
type Fixpoint[Set any] struct {
	Reached Set
	How     string
}

// Interpolate takes image after image. When one adds no new state, their union is an inductive invariant. If one
// does lead to a bad state, that may be the approximation's fault, and it starts again with a longer lookahead.
func Interpolate[Set any](ctx context.Context, base *Unrolling, depth int, setsFor func(lookahead int) (Sets[Set], error)) (_ Outcome, none Fixpoint[Set], _ error) {
	if bug, err := base.Reach(ctx, 0); bug || err != nil {
		return Bug, none, err
	}
	for lookahead := 0; lookahead < depth; {
		sets, err := setsFor(lookahead)
		if err != nil {
			return Open, none, err
		}
		reached, steps, closed, err := approximate(ctx, sets)
		if err != nil {
			return Open, none, err
		}
		if closed {
			return Proved, Fixpoint[Set]{reached, fmt.Sprintf("an invariant of %s, with a lookahead of %d", words.Count(steps, "interpolant"), lookahead)}, nil
		}
		if lookahead += steps; steps == 0 { // nothing was approximated, so the bug is real
			depth = lookahead + 1
			break
		}
	}
	if bug, err := base.Reach(ctx, depth); bug || err != nil {
		return Bug, none, err
	}
	return Open, none, nil
}

// approximate returns the union of the images, and whether it is closed under transitions.
func approximate[Set any](ctx context.Context, sets Sets[Set]) (reached Set, steps int, closed bool, _ error) {
	reached = sets.Start()
	for frontier := reached; ; steps++ {
		image, found, err := sets.Image(ctx, frontier)
		if err != nil || !found {
			return reached, steps, false, err
		}
		if grows, err := sets.Escapes(ctx, image, reached); err != nil || !grows {
			return reached, steps, true, err
		}
		reached, frontier = sets.Union(reached, image), image
	}
}
