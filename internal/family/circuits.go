package family

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"
)

// A netlist is a circuit in AIGER's terms: a literal is twice a variable, plus one if it is negated. The inputs come
// first, then the latches, which start at 0, and then the gates.
type netlist struct {
	inputs int
	next   []int // of each latch
	gates  [][2]int
}

func (c *netlist) input(i int) int { return 2 * (1 + i) }
func (c *netlist) latch(i int) int { return 2 * (1 + c.inputs + i) }

func (c *netlist) and(a, b int) int {
	c.gates = append(c.gates, [2]int{max(a, b), min(a, b)})
	return c.latch(len(c.next) + len(c.gates) - 1)
}

func (c *netlist) or(a, b int) int { return c.and(a^1, b^1) ^ 1 }

func (c *netlist) choose(condition, then, otherwise int) int {
	return c.or(c.and(condition, then), c.and(condition^1, otherwise))
}

// write writes binary AIGER, with the bad signal as the only output.
func (c *netlist) write(w io.Writer, bad int) error {
	text := fmt.Appendln(nil, "aig", c.inputs+len(c.next)+len(c.gates), c.inputs, len(c.next), 1, len(c.gates))
	for _, next := range c.next {
		text = fmt.Appendln(text, next)
	}
	text = fmt.Appendln(text, bad)
	for i, gate := range c.gates {
		text = binary.AppendUvarint(text, uint64(c.latch(len(c.next)+i)-gate[0]))
		text = binary.AppendUvarint(text, uint64(gate[0]-gate[1]))
	}
	_, err := w.Write(text)
	return err
}

// WriteRings writes a safe circuit of so many rings. In each, an input moves one token on, and it is never in two opposite places.
func WriteRings(w io.Writer, rings int) error { return writeRings(w, rings, false) }

// WriteFaultyRings is [WriteRings] with a bug in the last ring, whose token stays in the last place as it moves on.
func WriteFaultyRings(w io.Writer, rings int) error { return writeRings(w, rings, true) }

func writeRings(w io.Writer, rings int, faulty bool) error {
	const length = 6
	c, bad := netlist{inputs: rings, next: make([]int, rings*length)}, 0
	for ring := range rings {
		// The token starts in place 0, whose latch is therefore inverted.
		inverted := func(place int) int { return 1 - min(1, place%length) }
		holds := func(place int) int { return c.latch(ring*length+place%length) ^ inverted(place) }
		for place := range length {
			c.next[ring*length+place] = c.choose(c.input(ring), holds(place+length-1), holds(place)) ^ inverted(place)
		}
		if last := ring*length + length - 1; faulty && ring == rings-1 {
			c.next[last] = c.or(c.next[last], c.latch(last))
		}
		bad = c.or(bad, c.and(holds(0), holds(length/2)))
	}
	return c.write(w, bad)
}

// WriteCounter writes an unsafe circuit: a counter, which an input moves on, reaches the given depth.
func WriteCounter(w io.Writer, depth int) error {
	c := netlist{inputs: 1, next: make([]int, bits.Len(uint(depth)))}
	carry, bad := c.input(0), 1
	for i := range c.next {
		c.next[i], carry = c.choose(carry, c.latch(i)^1, c.latch(i)), c.and(carry, c.latch(i))
		bad = c.and(bad, c.latch(i)^(1-depth>>i&1))
	}
	return c.write(w, bad)
}
