package aiger

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// A Trace is a counterexample. Its rows have a 0, 1 or x for each signal. An x is 0,
// unless it is for a latch that is reset to 1.
type Trace struct {
	Properties []int // the bad signals that it claims to set; with none, some one
	Latches    string
	Inputs     []string // by frame
}

// Bytes returns the trace as a file.
func (t Trace) Bytes() []byte {
	var names []string
	for _, property := range t.Properties {
		names = append(names, fmt.Sprint("b", property))
	}
	return fmt.Appendf(nil, "1\n%s\n%s\n%s\n.\n", strings.Join(names, " "), t.Latches, strings.Join(t.Inputs, "\n"))
}

// ReadWitness reads a model checker's support for its answer, and reports whether that is a
// circuit or else counterexamples. It is [Read] or [Circuit.ReadTraces], as the file's start says.
func (c *Circuit) ReadWitness(name string, r io.Reader) (isCircuit bool, err error) {
	s := newScanner(name, r)
	head, err := s.source.Peek(3)
	s.note(err)
	if isCircuit = string(head) == "aag" || string(head) == "aig"; isCircuit {
		_, err = readCircuit(s)
	} else {
		_, err = c.readTraces(s)
	}
	return isCircuit, err
}

// ReadTraces reads one or more counterexamples to the circuit, perhaps compressed. Each
// is the lines "1", "b0", the first values of the latches, the inputs of each frame, and
// ".". ABC's form has only those values and then "# DONE". It stops at the first fault,
// and otherwise reads r to its end. The error is a [*format.InputError].
func (c *Circuit) ReadTraces(name string, r io.Reader) ([]Trace, error) {
	return c.readTraces(newScanner(name, r))
}

type traceParser struct {
	*scanner
	model *Circuit
	text  string // the current line
	ok    bool   // false at the end of the file, and after a fault
}

func (c *Circuit) readTraces(s *scanner) (traces []Trace, err error) {
	s.longest += len(c.Inputs) + len(c.Latches) + len("b123456789 ")*len(c.Properties())
	p := &traceParser{scanner: s, model: c, ok: true}
	for p.advance(false); p.ok; {
		status := p.text
		first := traces == nil
		switch {
		case first && status != "0" && status != "1" && isRow(strings.TrimSuffix(status, abcEnd)):
			traces = append(traces, p.abcTrace(status, false))
			continue
		case status != "0" && status != "1" && status != "2":
			p.fail(`a counterexample opens with the line "1", unless it is from ABC's write_cex -a`)
		}
		p.advance(first && len(c.Inputs) == 0)
		switch named := strings.HasPrefix(p.text, "b") || strings.HasPrefix(p.text, "j"); {
		case first && p.ok && !named && (status == "0" || status == "1" && len(c.Latches) <= 1):
			traces = append(traces, p.abcTrace(status, true))
		case status == "0":
			p.fail(`the status "0" says that a property holds, which only a witness circuit can show`)
		case status == "2": // The answer is unknown, so nothing is claimed.
			if named {
				p.advance(false)
			}
			if p.text == "." {
				p.advance(false)
			}
		case !first && (!p.ok || p.text == "1"):
			// aigbmc writes a lone "1" at a depth where it reaches no new bad signal.
		default:
			traces = append(traces, p.trace())
		}
	}
	if traces == nil {
		p.fail("the file has no counterexample")
	}
	if p.err != nil {
		return nil, p.err
	}
	return traces, nil
}

var (
	progressLine = regexp.MustCompile(`^u\d+$`) // aigbmc's, for a depth with no bug
	propertyLine = regexp.MustCompile(`^(b\d{1,9}\s*)+$`)
)

// advance goes to the next line that is no comment. A blank one counts only as a row of no signals.
func (p *traceParser) advance(takeBlank bool) {
	for p.ok {
		text, ok := p.line()
		if p.text, p.ok = "", ok; !ok || len(text) == 0 && takeBlank {
			return
		}
		if len(text) > 0 && text[0] != 'c' && !progressLine.Match(text) {
			p.text = string(text)
			return
		}
	}
}

func isRow(text string) bool { return strings.Trim(text, "01xX") == "" }

func (p *traceParser) row(text string, width int, what string) string {
	if len(text) != width || !isRow(text) {
		hint := ""
		if what == "latches" && len(text) == width+1 && len(p.model.Constraints) > 0 {
			hint = "; if ABC's fold added the last, remove it"
		}
		p.fail("this is not a 0, 1 or x for each of the model's %d %s%s", width, what, hint)
	}
	return text
}

// trace reads from the line that names the bad signals to past the ".".
func (p *traceParser) trace() (t Trace) {
	if p.ok && p.text == "" {
		p.advance(false)
	}
	if p.ok && !propertyLine.MatchString(p.text) {
		p.fail(`%.20q does not name bad signals, as "b0" does; liveness is not supported`, p.text)
	}
	for _, number := range strings.Split(p.text, "b")[1:] {
		property, _ := strconv.Atoi(strings.TrimSpace(number))
		t.Properties = append(t.Properties, property)
	}
	inputs, latches := len(p.model.Inputs), len(p.model.Latches)
	if p.advance(latches == 0); p.ok {
		t.Latches = p.row(p.text, latches, "latches")
	}
	for p.advance(inputs == 0); p.ok && p.text != "."; p.advance(inputs == 0) {
		t.Inputs = append(t.Inputs, p.row(p.text, inputs, "inputs"))
	}
	if !p.ok {
		p.fail(`the counterexample does not end in "."`)
	}
	p.advance(false)
	return t
}
