package simplify

import (
	"math"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

const (
	maxWindow = 48 // gates
	maxCubes  = 24 // in a cover that is worth factoring
)

// A divisor is a literal of the window that a draft may use.
type divisor struct {
	lit   aig.Lit
	truth truth
}

// resynthesise works out a gate's truth table over a cut of at most so many leaves. It tries to build that from the
// window's other gates (resubstitution), and from a cover of the function or of its negation (refactoring).
func (r *rewriter) resynthesise(node, width int) {
	r.cut(node, width)
	if len(r.leaves) > len(r.window) {
		return // a tree, which is as small as it can be
	}
	r.truths = r.truths[:0]
	for i := range r.leaves {
		r.truths = append(r.truths, leafTruth(i))
	}
	r.truths = append(r.truths, make([]truth, len(r.window))...)
	target := r.evaluate(litOf(node), new(uint64))

	var spare int // how many gates go if the node does
	var a, b, negate aig.Lit
	var found bool
	size := r.size
	r.without(func() { spare = size - r.size; a, b, negate, found = r.resubstitute(target, spare) })
	switch {
	case found:
		r.replace(1, func(int) (aig.Lit, bool) { return r.and(a, b) ^ negate, true })
	case spare > 1:
		r.replace(2, func(negate int) (aig.Lit, bool) {
			return r.refactor(target[:words(len(r.leaves))], negate == 1, min(maxCubes, 2*spare+2))
		})
	}
}

// cut grows a window down from the node, always through the leaf that adds the fewest leaves, so that it takes
// in paths that meet again. Among equals it prefers a gate with few uses, which a rewrite may free.
func (r *rewriter) cut(node, width int) {
	r.node, r.leaves, r.window = node, append(r.leaves[:0], node), r.window[:0]
	isNew := func(l aig.Lit) bool {
		return !slices.Contains(r.leaves, l.Node()) && !slices.Contains(r.window, uint32(l.Node()))
	}
	for len(r.window) < maxWindow {
		best, least := -1, int64(math.MaxInt64)
		for i, leaf := range r.leaves {
			if !r.isGate(leaf) {
				continue
			}
			a, b := r.operands(leaf)
			leaves := len(r.leaves) - 1
			for _, l := range [...]aig.Lit{a, b} {
				if isNew(l) {
					leaves++
				}
			}
			if cost := int64(leaves)<<32 | int64(r.uses[leaf]); leaves <= width && cost < least {
				best, least = i, cost
			}
		}
		if r.budget -= len(r.leaves); best < 0 {
			return
		}
		gate := r.leaves[best]
		r.leaves, r.window = slices.Delete(r.leaves, best, best+1), append(r.window, uint32(gate))
		a, b := r.operands(gate)
		for _, l := range [...]aig.Lit{a, b} {
			if isNew(l) {
				r.leaves = append(r.leaves, l.Node())
			}
		}
	}
}

// evaluate returns the truth table of a literal of the window. done has a bit for each gate whose table is known.
func (r *rewriter) evaluate(l aig.Lit, done *uint64) truth {
	place := slices.Index(r.leaves, l.Node())
	if place < 0 {
		i := slices.Index(r.window, uint32(l.Node()))
		if place = len(r.leaves) + i; *done>>i&1 == 0 {
			a, b := r.operands(l.Node())
			r.truths[place] = r.evaluate(a, done).and(r.evaluate(b, done))
			*done |= 1 << i
		}
	}
	if l&1 == 1 {
		return r.truths[place].not()
	}
	return r.truths[place]
}

// resubstitute looks among the live literals of the window for one that is the target or, if more than
// one gate is spare, for two whose conjunction is the target or its negation.
func (r *rewriter) resubstitute(target truth, spare int) (a, b, negate aig.Lit, found bool) {
	for negate, f := range [...]truth{target, target.not()} {
		if f == (truth{}) {
			return aig.False, aig.False, aig.Lit(negate), true
		}
		r.divisors = r.divisors[:0]
		for place, t := range r.truths {
			var node int
			if place < len(r.leaves) {
				node = r.leaves[place]
			} else if node = int(r.window[place-len(r.leaves)]); r.uses[node] == 0 {
				continue
			}
			for _, d := range [...]divisor{{litOf(node), t}, {litOf(node).Not(), t.not()}} {
				if d.truth == f {
					return d.lit, aig.True, aig.Lit(negate), true
				}
				if spare > 1 && d.truth.and(f) == f {
					r.divisors = append(r.divisors, d)
				}
			}
		}
		r.budget -= len(r.truths)
		for i, d := range r.divisors {
			for _, e := range r.divisors[:i] {
				if d.truth.and(e.truth) == f {
					return d.lit, e.lit, aig.Lit(negate), true
				}
			}
		}
	}
	return 0, 0, 0, false
}
