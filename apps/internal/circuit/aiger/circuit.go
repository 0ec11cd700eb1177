// Package aiger reads and writes AIGER 1.9 circuits and counterexamples, but for liveness.
//
// Trust: the readers are trusted by the tools that make claims about circuits.
package aiger

import "github.com/lratify/lratify/apps/internal/circuit/aig"

// A Latch is a bit of state. Its first value is that of Reset, which is Now itself
// if the latch is uninitialised.
type Latch struct{ Now, Next, Reset aig.Lit }

// A Circuit is a graph whose inputs are the circuit's inputs and latches. In one that
// was read, they are the nodes from 1 on, in that order.
type Circuit struct {
	*aig.Graph
	Inputs      []aig.Lit
	Latches     []Latch
	Outputs     []aig.Lit
	Bad         []aig.Lit
	Constraints []aig.Lit

	Symbols map[string]string // by what they name, such as "i0"
	Mapping []string          // the comments from a line "MAPPING n" on

	numbering numbering
}

// Signal returns the input or latch for which the circuit's file has the literal.
func (c *Circuit) Signal(number uint32) (_ aig.Lit, found bool) {
	index, defined := c.numbering.index(number)
	return aig.Lit(2*index) ^ aig.Lit(number&1), defined && index > 0 && index <= len(c.Inputs)+len(c.Latches)
}

// Number is the inverse of [Circuit.Signal].
func (c *Circuit) Number(signal aig.Lit) uint32 {
	return c.numbering.literal(signal.Node()) ^ uint32(signal&1)
}

// LatchAt returns the latch that a node is, in a circuit that was read.
func (c *Circuit) LatchAt(node int) (_ Latch, isLatch bool) {
	if i := node - len(c.Inputs) - 1; i >= 0 && i < len(c.Latches) {
		return c.Latches[i], true
	}
	return Latch{}, false
}

// Properties returns the bad signals or, in an older file that has none, the outputs.
func (c *Circuit) Properties() []aig.Lit {
	if len(c.Bad) > 0 {
		return c.Bad
	}
	return c.Outputs
}

// State returns the latches' present values.
func (c *Circuit) State() []aig.Lit {
	state := make([]aig.Lit, len(c.Latches))
	for i, latch := range c.Latches {
		state[i] = latch.Now
	}
	return state
}
