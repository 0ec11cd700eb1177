// Package aiger reads and writes AIGER 1.9 circuits, but for liveness.
//
// Trust: the reader is trusted by the tools that make claims about circuits.
package aiger

import "github.com/lratify/lratify/apps/aig"

// A Latch is a bit of state. Its first value is that of Reset, which is Now itself
// if the latch is uninitialised.
type Latch struct{ Now, Next, Reset aig.Lit }

// A Circuit is a graph whose inputs are the circuit's inputs and latches.
type Circuit struct {
	*aig.Graph
	Inputs      []aig.Lit
	Latches     []Latch
	Outputs     []aig.Lit
	Bad         []aig.Lit
	Constraints []aig.Lit

	Symbols  map[string]string // by what they name, such as "i0"
	Comments []string

	// Numbered gives the inputs and latches of a circuit that was read, by the
	// literals that its file has for them.
	Numbered map[uint32]aig.Lit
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
