package aiger

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/wire"
)

// MaxNodes bounds the inputs, latches and gates of a file, together.
const MaxNodes = 1 << 24

// A line is the numbers of one, and its place.
type line struct {
	numbers []uint32
	at      format.Position
}

// A file is a circuit as it is written. A binary file's implicit literals are filled in.
type file struct {
	name                                              string
	inputs, latches, outputs, bad, constraints, gates []line
}

type parser struct {
	file
	data    []byte
	next    int
	at      format.Position // of what is being read
	largest uint32          // literal
	err     error           // the first; nothing is read after it
}

// Read reads a circuit, in ASCII or in binary, and perhaps compressed. The error
// is a [*format.InputError].
func Read(name string, packed []byte) (*Circuit, error) {
	data, err := io.ReadAll(wire.Unpack(bytes.NewReader(packed)))
	if err != nil {
		return nil, &format.InputError{File: name, Cause: err}
	}
	p := &parser{file: file{name: name}, data: data}
	p.definitions()
	symbols, comments := p.trailer()
	if p.err != nil {
		return nil, p.err
	}
	c, err := p.build()
	if err == nil {
		c.Symbols, c.Comments = symbols, comments
	}
	return c, err
}

func (f *file) errorAt(at format.Position, text string, args ...any) error {
	return &format.InputError{File: f.name, Position: at, Cause: fmt.Errorf(text, args...)}
}

func (p *parser) fail(text string, args ...any) {
	if p.err == nil {
		p.err = p.errorAt(p.at, text, args...)
	}
}

// text reads a line. After binary gates, places are bytes.
func (p *parser) text() (text string, ok bool) {
	if p.at.Byte > 0 {
		p.at.Byte = int64(p.next) + 1
	} else {
		p.at.Line++
	}
	if p.err != nil || p.next == len(p.data) {
		return "", false
	}
	found, _, _ := bytes.Cut(p.data[p.next:], []byte("\n"))
	p.next = min(len(p.data), p.next+len(found)+1)
	return strings.TrimRight(string(found), "\r"), true
}

func (p *parser) numbers(words []string, largest uint32) (numbers []uint32) {
	for _, word := range words {
		n, err := strconv.ParseUint(word, 10, 32)
		if err != nil {
			p.fail("%.20q is not a number of up to 32 bits", word)
		} else if uint32(n) > largest {
			p.fail("%d is past the header's bound, %d", n, largest)
		}
		numbers = append(numbers, uint32(n))
	}
	return numbers
}

// section reads lines of so many literals.
func (p *parser) section(what string, count uint32, fewest, most int) (lines []line) {
	for i := uint32(0); i < count && p.err == nil; i++ {
		text, ok := p.text()
		words := strings.Fields(text)
		if !ok {
			p.fail("the file ends before %s %d", what, i)
		} else if len(words) < fewest || len(words) > most {
			p.fail("%s %d has %d numbers, not %d", what, i, len(words), max(fewest, min(most, len(words))))
		}
		lines = append(lines, line{p.numbers(words, p.largest), p.at})
	}
	return lines
}

func (p *parser) definitions() {
	text, _ := p.text()
	words := strings.Fields(text)
	if len(words) < 6 || len(words) > 10 || words[0] != "aag" && words[0] != "aig" {
		p.fail(`an AIGER file opens with "aag" or "aig", and five to nine numbers`)
		return
	}
	var header [9]uint32
	copy(header[:], p.numbers(words[1:], 1<<31-1))
	largest, inputs, latches, gates := header[0], header[1], header[2], header[4]
	isBinary, nodes := words[0] == "aig", uint64(inputs)+uint64(latches)+uint64(gates)
	switch {
	case header[7] > 0 || header[8] > 0:
		p.fail("liveness (justice and fairness) is not supported, only safety")
	case nodes > MaxNodes:
		p.fail("%w", &format.LimitError{What: "too many inputs, latches and gates", Limit: MaxNodes})
	case nodes > uint64(largest) || isBinary && nodes != uint64(largest):
		p.fail("the header has %d variables, but %d inputs, latches and gates", largest, nodes)
	}
	p.largest = 2*largest + 1
	if isBinary {
		for i := uint32(0); i < inputs && p.err == nil; i++ {
			p.inputs = append(p.inputs, line{numbers: []uint32{2 * (i + 1)}})
		}
		p.latches = p.section("latch", latches, 1, 2)
		for i, latch := range p.latches {
			p.latches[i].numbers = append([]uint32{2 * (inputs + uint32(i) + 1)}, latch.numbers...)
		}
	} else {
		p.inputs, p.latches = p.section("input", inputs, 1, 1), p.section("latch", latches, 2, 3)
	}
	p.outputs, p.bad = p.section("output", header[3], 1, 1), p.section("bad signal", header[5], 1, 1)
	p.constraints = p.section("constraint", header[6], 1, 1)
	if !isBinary {
		p.gates = p.section("gate", gates, 3, 3)
	}
	for i := uint32(0); isBinary && i < gates && p.err == nil; i++ {
		p.binaryGate(2 * (inputs + latches + i + 1))
	}
}

// binaryGate reads two differences: from the gate to one operand, and on to the other.
func (p *parser) binaryGate(gate uint32) {
	p.at = format.Position{Byte: int64(p.next) + 1}
	numbers := []uint32{gate}
	for i := range 2 {
		difference, size := binary.Uvarint(p.data[p.next:])
		if size == 0 {
			p.fail("the file ends inside gate %d", gate)
			return
		}
		if size < 0 || difference > uint64(numbers[i]) {
			p.fail("an operand of gate %d is below 0", gate)
			return
		}
		numbers, p.next = append(numbers, numbers[i]-uint32(difference)), p.next+size
	}
	p.gates = append(p.gates, line{numbers, p.at})
}

var symbolLine = regexp.MustCompile(`^([ilobc])(\d{1,9})[ \t]+(.*)$`)

func (p *parser) trailer() (symbols map[string]string, comments []string) {
	symbols = map[string]string{}
	counts := map[string]int{"i": len(p.inputs), "l": len(p.latches), "o": len(p.outputs), "b": len(p.bad), "c": len(p.constraints)}
	for text, ok := p.text(); ok; text, ok = p.text() {
		symbol := symbolLine.FindStringSubmatch(text)
		switch {
		case symbol != nil:
			index, _ := strconv.Atoi(symbol[2])
			symbols[fmt.Sprint(symbol[1], index)] = symbol[3]
			if index >= counts[symbol[1]] {
				p.fail("the symbol %s%d names nothing", symbol[1], index)
			}
		case strings.HasPrefix(text+" ", "c "):
			return symbols, strings.Split(strings.ReplaceAll(string(p.data[p.next:]), "\r\n", "\n"), "\n")
		case strings.TrimSpace(text) != "":
			p.fail("%.20q is neither a symbol nor a comment; are the header's counts too low?", text)
		}
	}
	return symbols, nil
}
