package aiger

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// Bytes returns the circuit as a file, with only the gates that its signals depend on.
func (c *Circuit) Bytes(asBinary bool) []byte {
	signals, numbers := slices.Concat(c.Outputs, c.Bad, c.Constraints), make([]uint32, c.Nodes())
	variables := uint32(0)
	number := func(l aig.Lit) uint32 { return numbers[l.Node()] | uint32(l&1) }
	define := func(node int) {
		variables++
		numbers[node] = 2 * variables
	}
	for _, input := range c.Inputs {
		define(input.Node())
	}
	roots := slices.Clone(signals)
	for _, latch := range c.Latches {
		define(latch.Now.Node())
		roots = append(roots, latch.Next, latch.Reset)
	}
	_, gates := c.Cone(roots...)
	for _, gate := range gates {
		define(gate)
	}

	out := []byte("aag")
	if asBinary {
		out = []byte("aig")
	}
	out = fmt.Appendf(out, " %d %d %d %d %d", variables, len(c.Inputs), len(c.Latches), len(c.Outputs), len(gates))
	if len(c.Bad)+len(c.Constraints) > 0 {
		out = fmt.Appendf(out, " %d %d", len(c.Bad), len(c.Constraints))
	}
	out = append(out, '\n')
	for i := 0; !asBinary && i < len(c.Inputs); i++ {
		out = fmt.Appendln(out, number(c.Inputs[i]))
	}
	for _, latch := range c.Latches {
		if !asBinary {
			out = fmt.Appendf(out, "%d ", number(latch.Now))
		}
		out = fmt.Append(out, number(latch.Next))
		if latch.Reset != aig.False {
			out = fmt.Appendf(out, " %d", number(latch.Reset))
		}
		out = append(out, '\n')
	}
	for _, signal := range signals {
		out = fmt.Appendln(out, number(signal))
	}
	for _, gate := range gates {
		a, b, _ := c.Gate(gate)
		high, low := max(number(a), number(b)), min(number(a), number(b))
		if asBinary {
			out = binary.AppendUvarint(binary.AppendUvarint(out, uint64(numbers[gate]-high)), uint64(high-low))
		} else {
			out = fmt.Appendln(out, numbers[gate], high, low)
		}
	}
	for i, count := range []int{len(c.Inputs), len(c.Latches), len(c.Outputs), len(c.Bad), len(c.Constraints)} {
		for index := range count {
			if key := fmt.Sprint("ilobc"[i:i+1], index); c.Symbols[key] != "" {
				out = fmt.Appendln(out, key, c.Symbols[key])
			}
		}
	}
	return out
}
