package mc

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lratify/lratify/apps/aig"
	"github.com/lratify/lratify/apps/aiger"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/wire"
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

var propertyLine = regexp.MustCompile(`^(b\d{1,9}\s*)+$`)

// ReadTrace reads a counterexample to the model: the lines "1", "b0", the first values
// of the latches, the inputs of each frame, and ".". ABC's form has only those values
// and then "# DONE". The error is a [*format.InputError].
func ReadTrace(name string, packed []byte, model *aiger.Circuit) (t Trace, err error) {
	var at format.Position
	fail := func(text string, args ...any) (Trace, error) {
		return t, &format.InputError{File: name, Position: at, Cause: fmt.Errorf(text, args...)}
	}
	data, err := io.ReadAll(wire.Unpack(bytes.NewReader(packed)))
	if err != nil {
		return fail("%w", err)
	}
	text, row, ended := string(data), 0, false
	if rows, fromABC := strings.CutSuffix(strings.TrimSpace(text), "# DONE"); fromABC {
		text, row = rows+"\n.", 2
	}
	for line := range strings.Lines(text) {
		at.Line++
		line = strings.TrimSpace(line)
		width, what := len(model.Inputs), "inputs"
		if row == 2 {
			width, what = len(model.Latches), "latches"
		}
		switch {
		case strings.HasPrefix(line, "c") || line == "" && (row < 2 || width > 0 || ended):
			continue
		case ended:
			return fail(`more follows the "."; give one counterexample at a time`)
		case row == 0 && line != "1":
			return fail(`a counterexample opens with the line "1"`)
		case row == 0:
		case row == 1 && !propertyLine.MatchString(line):
			return fail(`%.20q does not name bad signals, as "b0" does; liveness is not supported`, line)
		case row == 1:
			for _, number := range strings.Split(line, "b")[1:] {
				property, _ := strconv.Atoi(strings.TrimSpace(number))
				t.Properties = append(t.Properties, property)
			}
		case line == "." && row > 2:
			ended = true
		case len(line) != width || strings.Trim(line, "01xX") != "":
			return fail("this is not a 0, 1 or x for each of the model's %d %s", width, what)
		case row == 2:
			t.Latches = line
		default:
			t.Inputs = append(t.Inputs, line)
		}
		row++
	}
	if !ended {
		return fail(`the counterexample does not end in "."`)
	}
	return t, nil
}

// A Mismatch says that a trace is no counterexample.
type Mismatch string

func (m Mismatch) Error() string { return string(m) }

// Replay simulates the trace. It returns a [Mismatch] unless the trace starts in
// reset, and sets each of its bad signals before it breaks a constraint.
func (t Trace) Replay(model *aiger.Circuit) error {
	unset := map[int]bool{}
	for _, property := range t.Properties {
		if property >= len(model.Properties()) {
			return Mismatch(fmt.Sprintf("the model has no bad signal b%d", property))
		}
		unset[property] = true
	}
	values, latches := make(aig.Values, model.Nodes()), make([]bool, len(model.Latches))
	set, isSet := values.Set, values.IsTrue
	for i, latch := range model.Latches {
		latches[i] = t.Latches[i] == '1' || t.Latches[i] != '0' && latch.Reset == aig.True
	}
	for frame, inputs := range t.Inputs {
		for i, input := range model.Inputs {
			set(input, inputs[i] == '1')
		}
		for i, latch := range model.Latches {
			set(latch.Now, latches[i])
		}
		model.Evaluate(values)
		for i, latch := range model.Latches {
			if frame == 0 && isSet(latch.Now) != isSet(latch.Reset) {
				return Mismatch(fmt.Sprintf("latch %d does not start at its reset value", i))
			}
			latches[i] = isSet(latch.Next)
		}
		for i, constraint := range model.Constraints {
			if !isSet(constraint) {
				return Mismatch(fmt.Sprintf("constraint %d fails in frame %d", i, frame))
			}
		}
		for property := range unset {
			if isSet(model.Properties()[property]) {
				delete(unset, property)
			}
		}
		if len(unset) == 0 && slices.ContainsFunc(model.Properties(), isSet) {
			return nil
		}
	}
	return Mismatch(fmt.Sprintf("the bad signal is not set by its last frame, frame %d", len(t.Inputs)-1))
}
