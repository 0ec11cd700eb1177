package thm

// This file says how far to go. It counts work and not time, so that every machine gives the same answer.

import (
	"context"
	"math/bits"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/thm/internal/lisp"
)

const (
	firstDepth = 4
	maxDepth   = 4096
	maxWidth   = 128 // or as many bits as the conjecture's constants take

	// The limits are not raised again once a translation has this many nodes.
	maxSpeculativeNodes, maxRoundNodes = 50_000, 600_000

	// The propagations that one translation may spend on ruling out paths.
	speculativePruning, pruning = 8_000_000, 200_000_000

	// The propagations that the search for values within the limits may take.
	budgetPerNode, minBudget = 400, 500_000
)

// wordOps are the signs of arithmetic on words, where narrowing repays its questions to the pruner.
var wordOps = []lisp.Op{lisp.Floor, lisp.Mod, lisp.Lognot, lisp.Logand, lisp.Ash}

func (c checker) firstLimits() Limits {
	terms := c.Terms()
	return Limits{
		Depth: firstDepth, Width: min(maxBits, c.widest+2),
		InnerBounds: slices.ContainsFunc(terms, isImplication),
		Narrow:      slices.ContainsFunc(terms, func(term *lisp.Term) bool { return slices.Contains(wordOps, term.Op) }),
	}
}

// raise looks at where a solution was cut off, and returns limits that would let the
// translation go further there. It also reports whether they are worth trying.
func (c checker) raise(t *translation, isTrue func(aig.Lit) bool) (limits Limits, worthwhile bool) {
	limits = t.Limits
	tooWide := slices.ContainsFunc(t.variables, func(v *value) bool {
		return hasAtom(v, isTrue, func(atom *value) bool { return isTrue(atom.isInteger) && atom.integer.outOfRange(isTrue) })
	})
	for _, cut := range t.cuts {
		switch {
		case !isTrue(cut.reached):
		case !t.Identities && (cut.obstacle == otherAtoms || cut.function == equalName):
			limits = t.Limits
			limits.Identities = true
			return limits, true
		case cut.obstacle == deepRecursion:
			limits.Depth = min(maxDepth, 2*t.Depth)
		case cut.obstacle == largeNumber && tooWide:
			limits.Width = min(maxBits, max(maxWidth, c.widest+2), 2*t.Width)
		}
	}
	limits.Identities = limits.Identities || limits == t.Limits // for integers past every width
	return limits, limits != t.Limits && t.Nodes() <= maxRoundNodes && (t.Nodes() <= maxSpeculativeNodes || !c.isSpeculative(t.Limits))
}

// isSpeculative reports whether the depth is far beyond the conjecture's constants. A
// bound that large is unlikely, so such a round gets smaller budgets.
func (c checker) isSpeculative(limits Limits) bool { return bits.Len(uint(limits.Depth)) > c.widest+3 }

func (c checker) budget(t *translation) int64 {
	if c.isSpeculative(t.Limits) {
		return 4 * minBudget
	}
	return minBudget + budgetPerNode*int64(t.Nodes())
}

func (c checker) newPruner(ctx context.Context, limits Limits) *pruner {
	if c.isSpeculative(limits) {
		return &pruner{ctx: ctx, budget: speculativePruning}
	}
	return &pruner{ctx: ctx, budget: pruning}
}
