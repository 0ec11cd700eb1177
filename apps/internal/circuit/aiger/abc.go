package aiger

import "strings"

// abcEnd follows the last row of ABC's write_cex -a, on the same line.
const abcEnd = "# DONE"

// abcTrace reads the rest of a file from ABC, given its first line and whether the
// parser is past that. The trace is for the circuit as ABC has rewritten it, so it is
// translated back. No guess here can be unsound: the result is replayed on the model.
func (p *traceParser) abcTrace(first string, past bool) (t Trace) {
	inputs, uninitialised := len(p.model.Inputs), p.model.uninitialised()
	width := inputs
	frame := func(row string) {
		// undc adds an input for each uninitialised latch, which gives its first value.
		if t.Inputs == nil && len(uninitialised) > 0 && len(row) == inputs+len(uninitialised) {
			latches := []byte(t.Latches)
			for i, latch := range uninitialised {
				latches[latch] = row[inputs+i]
			}
			t.Latches, width = string(latches), len(row)
		}
		if p.row(row, width, "inputs"); p.err == nil {
			t.Inputs = append(t.Inputs, row[:inputs])
		}
	}
	first, ended := strings.CutSuffix(first, abcEnd)
	switch {
	case len(p.model.Latches)+len(p.model.Constraints) == 0: // the row of latches was blank
		frame(first)
	case ended:
		p.fail("the trace has no line of inputs: ABC's write_cex needs -a, and a model with an input")
	default:
		t.Latches = p.abcLatches(first, len(uninitialised) > 0)
	}
	if !past && !ended {
		p.advance(inputs == 0)
	}
	for p.ok && p.err == nil && !ended {
		var row string
		if row, ended = strings.CutSuffix(p.text, abcEnd); row != "" || inputs == 0 {
			frame(strings.TrimSpace(row))
		}
		if !ended {
			p.advance(inputs == 0)
		}
	}
	if !ended {
		p.fail(`a counterexample opens with the lines "1" and "b0", or else ends in %q`, abcEnd)
	}
	if p.advance(false); p.ok {
		p.fail("more follows the %q", abcEnd)
	}
	return t
}

// abcLatches translates the row of latches. fold adds one, for the constraints, and undc
// one more. strash drops those that are unused, and zero inverts those that are reset to
// 1. After that a row of zeros says only that the trace starts in reset.
func (p *traceParser) abcLatches(row string, undc bool) string {
	latches, added := len(p.model.Latches), min(len(p.model.Constraints), 1)
	if undc {
		added++
	}
	if len(row) <= latches+added && strings.Trim(row, "0") == "" {
		return strings.Repeat("x", latches)
	}
	for ; added > 0 && len(row) > latches; added-- {
		row = strings.TrimSuffix(row, "0")
	}
	return p.row(row, latches, "latches")
}

// uninitialised returns the indices of the latches that have no reset.
func (c *Circuit) uninitialised() (indices []int) {
	for i, latch := range c.Latches {
		if latch.Reset == latch.Now {
			indices = append(indices, i)
		}
	}
	return indices
}
