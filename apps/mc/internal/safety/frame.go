// Package safety encodes claims about an AIGER circuit as formulas, and replays
// counterexamples.
//
// Trust: it is trusted. It rebuilds every obligation from the files, and uses nothing
// from the engines in package search.
package safety

import (
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
)

// A Frame is one time frame of a circuit: a copy of its logic in another graph.
type Frame struct {
	*aig.Copy
	circuit *aiger.Circuit
	graph   *aig.Graph
}

// AnyFrame returns a frame whose inputs and latches may have any values.
func AnyFrame(c *aiger.Circuit, g *aig.Graph) Frame { return Frame{c.CopyTo(g), c, g} }

// FirstFrame is AnyFrame with the constant resets filled in. InReset must still be asserted.
func FirstFrame(c *aiger.Circuit, g *aig.Graph) Frame {
	f := AnyFrame(c, g)
	for _, latch := range c.Latches {
		if latch.Reset.Node() == 0 {
			f.Bind(latch.Now, latch.Reset)
		}
	}
	return f
}

// Next returns the frame after this one, with inputs of its own.
func (f Frame) Next() Frame {
	next := AnyFrame(f.circuit, f.graph)
	for _, latch := range f.circuit.Latches {
		next.Bind(latch.Now, f.Of(latch.Next))
	}
	return next
}

// Each returns what the literals are in this frame.
func (f Frame) Each(lits []aig.Lit) []aig.Lit {
	images := make([]aig.Lit, len(lits))
	for i, l := range lits {
		images[i] = f.Of(l)
	}
	return images
}

// Allowed returns a literal that is true when the circuit's constraints hold in this
// frame.
func (f Frame) Allowed() aig.Lit { return f.graph.And(f.Each(f.circuit.Constraints)...) }

// Bad says that some bad signal is set.
func (f Frame) Bad() aig.Lit { return f.graph.Or(f.Each(f.circuit.Properties())...) }

func (f Frame) every(latches []aiger.Latch, holds func(aiger.Latch) aig.Lit) aig.Lit {
	all := aig.True
	for _, latch := range latches {
		all = f.graph.And(all, holds(latch))
	}
	return all
}

// InReset says that the latches have their first values.
func (f Frame) InReset(latches []aiger.Latch) aig.Lit {
	return f.every(latches, func(l aiger.Latch) aig.Lit { return f.graph.Same(f.Of(l.Now), f.Of(l.Reset)) })
}

// StepsTo says that the latches go from this frame to the next as the circuit has them.
func (f Frame) StepsTo(next Frame, latches []aiger.Latch) aig.Lit {
	return f.every(latches, func(l aiger.Latch) aig.Lit { return f.graph.Same(f.Of(l.Next), next.Of(l.Now)) })
}

// SameState says that every latch is as in the other frame.
func (f Frame) SameState(other Frame) aig.Lit {
	return f.every(f.circuit.Latches, func(l aiger.Latch) aig.Lit { return f.graph.Same(f.Of(l.Now), other.Of(l.Now)) })
}

// A Lemma is a clause over the latches, which count from 1.
type Lemma []int32

// Holds returns a literal that is true when all the lemmas hold in this frame.
func (f Frame) Holds(lemmas ...Lemma) aig.Lit {
	all := aig.True
	for _, lemma := range lemmas {
		some := aig.False
		for _, n := range lemma {
			l := aig.FromNumber(n)
			some = f.graph.Or(some, f.Of(f.circuit.Latches[l.Node()-1].Now)^l&1)
		}
		all = f.graph.And(all, some)
	}
	return all
}

// BugWithin says that a bad signal is set in this frame or in one of the next
// steps, with the constraints holding up to there.
func (f Frame) BugWithin(steps int) aig.Lit {
	allowed := f.Allowed()
	bug := f.graph.And(allowed, f.Bad())
	for range steps {
		f = f.Next()
		allowed = f.graph.And(allowed, f.Allowed())
		bug = f.graph.Or(bug, f.graph.And(allowed, f.Bad()))
	}
	return bug
}
