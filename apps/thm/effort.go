package thm

// This file says how far to go. It counts work and not time, so that every machine gives the same answer.

import (
	"context"
	"math/bits"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

const (
	firstDepth = 4
	maxDepth   = 4096
	maxWidth   = 128 // or as many bits as the conjecture's constants take

	// After a translation of so many nodes the limits are not raised.
	lastLongShot, lastRound = 50_000, 600_000

	// These many propagations go to ruling out paths, for a long shot and otherwise.
	longShotPruning, pruning = 8_000_000, 200_000_000

	// And these to looking for values within the limits: for each node, and at least.
	patiencePerNode, leastPatience = 400, 500_000
)

func (c checker) firstLimits() Limits {
	return Limits{Depth: firstDepth, Width: min(maxBits, c.widest+2)}
}

// raise returns limits that would get past the cuts which a solution reaches, and
// whether they are worth trying.
func (c checker) raise(t *translation, isTrue func(aig.Lit) bool) (limits Limits, worthwhile bool) {
	limits = t.Limits
	tooWide := slices.ContainsFunc(t.variables, func(v *value) bool {
		return hasAtom(v, isTrue, func(atom *value) bool { return isTrue(atom.isInteger) && atom.integer.isFar(isTrue) })
	})
	for _, cut := range t.cuts {
		switch {
		case !isTrue(cut.reached):
		case !t.Identities && (cut.obstacle == otherAtoms || cut.function == equalName):
			return Limits{Depth: t.Depth, Width: t.Width, Identities: true}, true
		case cut.obstacle == deepRecursion:
			limits.Depth = min(maxDepth, 2*t.Depth)
		case cut.obstacle == largeNumber && tooWide:
			limits.Width = min(maxBits, max(maxWidth, c.widest+2), 2*t.Width)
		}
	}
	limits.Identities = limits.Identities || limits == t.Limits // for integers past every width
	return limits, limits != t.Limits && t.Nodes() <= lastRound && (t.Nodes() <= lastLongShot || !c.isLongShot(t.Limits))
}

// isLongShot reports whether the depth is well past the constants, and so past any likely bound.
func (c checker) isLongShot(limits Limits) bool { return bits.Len(uint(limits.Depth)) > c.widest+3 }

func (c checker) patience(t *translation) int64 {
	if c.isLongShot(t.Limits) {
		return 4 * leastPatience
	}
	return leastPatience + patiencePerNode*int64(t.Nodes())
}

func (c checker) newPruner(ctx context.Context, limits Limits) *pruner {
	if c.isLongShot(limits) {
		return &pruner{ctx: ctx, patience: longShotPruning}
	}
	return &pruner{ctx: ctx, patience: pruning}
}
