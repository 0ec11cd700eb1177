package aiger

import (
	"bytes"
	"encoding/binary"
	"io"
	"regexp"
	"strconv"

	"github.com/lratify/lratify/format"
)

// MaxNodes bounds the inputs, latches and gates of a file, together.
const MaxNodes = 1 << 24

// A line is the numbers of one, padded with zeros, and its position.
type line struct {
	numbers [3]uint32
	at      format.Position
}

// A parser holds a circuit as it is written. A binary file's implicit literals are filled in.
type parser struct {
	*scanner
	numbering
	largest                                   uint32 // literal
	inputs                                    int
	latches, outputs, bad, constraints, gates []line
}

// Read reads a circuit, in ASCII or in binary, and perhaps compressed. It stops at
// the first fault, and otherwise reads r to its end. The error is a [*format.InputError].
func Read(name string, r io.Reader) (*Circuit, error) { return readCircuit(newScanner(name, r)) }

func readCircuit(s *scanner) (*Circuit, error) {
	p := &parser{scanner: s}
	p.definitions()
	p.checkUses()
	order := p.sortedGates()
	symbols, mapping := p.symbols(), p.comments()
	if p.err != nil {
		return nil, p.err
	}
	c := p.build(order)
	c.Symbols, c.Mapping = symbols, mapping
	return c, nil
}

func (p *parser) number(word []byte, largest uint32) uint32 {
	n, err := strconv.ParseUint(string(word), 10, 32)
	if err != nil {
		p.fail("%.20q is not a number of up to 32 bits", word)
	} else if uint32(n) > largest {
		p.fail("%d is past the header's bound, %d", n, largest)
	}
	return uint32(n)
}

// literals reads line i of a section.
func (p *parser) literals(what string, i uint32, fewest, most int) line {
	text, ok := p.line()
	l, count := line{at: p.at}, 0
	var words [3][]byte
	for word := range bytes.FieldsSeq(text) {
		words[min(count, 2)] = word
		count++
	}
	if !ok {
		p.fail("the file ends before %s %d", what, i)
	} else if count < fewest || count > most {
		p.fail("%s %d has %d numbers, not %d", what, i, count, max(fewest, min(most, count)))
	}
	for j, word := range words[:min(count, most)] {
		l.numbers[j] = p.number(word, p.largest)
	}
	return l
}

// section reads so many lines, unless one has a fault.
func (p *parser) section(count uint32, read func(i uint32) line) (lines []line) {
	for i := uint32(0); i < count && p.err == nil; i++ {
		lines = append(lines, read(i))
	}
	return lines
}

func (p *parser) signals(what string, count uint32) []line {
	return p.section(count, func(i uint32) line { return p.literals(what, i, 1, 1) })
}

// header returns the counts M, I, L, O, A, B, C, J and F.
func (p *parser) header() (counts [9]uint32, isBinary bool) {
	text, _ := p.line()
	words := bytes.Fields(text)
	switch {
	case bytes.HasPrefix(text, []byte("aig2 ")):
		p.fail(`"aig2" is ABC's compact encoding, not AIGER; write the circuit without -c`)
	case len(words) < 6 || len(words) > 10 || string(words[0]) != "aag" && string(words[0]) != "aig":
		p.fail(`an AIGER file opens with "aag" or "aig", and five to nine numbers`)
	default:
		for i, word := range words[1:] {
			counts[i] = p.number(word, 1<<31-1)
		}
	}
	return counts, bytes.HasPrefix(text, []byte("aig"))
}

func (p *parser) definitions() {
	header, isBinary := p.header()
	largest, inputs, latches, gates := header[0], header[1], header[2], header[4]
	switch nodes := uint64(inputs) + uint64(latches) + uint64(gates); {
	case header[7] > 0 || header[8] > 0:
		p.fail("liveness (justice and fairness) is not supported, only safety")
	case nodes > MaxNodes:
		p.fail("%w", &format.LimitError{What: "too many inputs, latches and gates", Limit: MaxNodes})
	case nodes > uint64(largest) || isBinary && nodes != uint64(largest):
		p.fail("the header has %d variables, but %d inputs, latches and gates", largest, nodes)
	}
	p.largest, p.inputs = 2*largest+1, int(inputs)
	latch := func(i uint32) line { return p.define(p.literals("latch", i, 2, 3)) }
	gate := func(i uint32) line { return p.define(p.literals("gate", i, 3, 3)) }
	if isBinary {
		p.inOrder = largest
		latch = func(i uint32) line {
			l := p.literals("latch", i, 1, 2)
			return line{[3]uint32{2 * (inputs + i + 1), l.numbers[0], l.numbers[1]}, l.at}
		}
		gate = func(i uint32) line { return p.binaryGate(2 * (inputs + latches + i + 1)) }
	}
	for i := uint32(0); !isBinary && i < inputs && p.err == nil; i++ {
		p.define(p.literals("input", i, 1, 1))
	}
	p.latches = p.section(latches, latch)
	p.outputs, p.bad, p.constraints = p.signals("output", header[3]), p.signals("bad signal", header[5]), p.signals("constraint", header[6])
	p.gates = p.section(gates, gate)
}

// define takes the line as the definition of its first literal.
func (p *parser) define(l line) line {
	own := l.numbers[0]
	if own < 2 || own&1 == 1 {
		p.fail("%d cannot be defined: it is a constant or a negation", own)
	} else if _, defined := p.index(own); defined {
		p.fail("%d is defined twice", own)
	}
	p.add(own)
	return l
}

// binaryGate reads two differences: from the gate to one operand, and on to the other.
func (p *parser) binaryGate(gate uint32) line {
	p.at = format.Position{Byte: p.offset + 1}
	l := line{[3]uint32{gate}, p.at}
	for i := 0; i < 2 && p.err == nil; i++ {
		difference, err := binary.ReadUvarint(p.scanner)
		if err == io.EOF || err == io.ErrUnexpectedEOF {
			p.fail("the file ends inside gate %d", gate)
		} else if err != nil || difference > uint64(l.numbers[i]) {
			p.fail("an operand of gate %d is below 0", gate)
		}
		l.numbers[i+1] = l.numbers[i] - uint32(difference)
	}
	return l
}

var (
	symbolLine = regexp.MustCompile(`^([ilobc])(\d{1,9})(?:[ \t]+|$)`)

	// ABC's &w puts binary extensions straight after the "c", each named by a letter.
	commentsStart = regexp.MustCompile(`^c(\D|$)`)
)

// symbols reads up to the end of the file, or past the line that opens the comments.
func (p *parser) symbols() map[string]string {
	symbols := map[string]string{}
	counts := map[byte]int{'i': p.inputs, 'l': len(p.latches), 'o': len(p.outputs), 'b': len(p.bad), 'c': len(p.constraints)}
	if len(p.outputs) == 0 { // ABC's &w names bad signals and constraints as outputs
		counts['o'] = len(p.bad) + len(p.constraints)
	}
	for text, ok := p.anyLine(); ok && !commentsStart.Match(text); text, ok = p.anyLine() {
		p.refuseCR(text)
		if symbol := symbolLine.FindSubmatch(text); symbol != nil {
			index, _ := strconv.Atoi(string(symbol[2]))
			key := string(symbol[1]) + strconv.Itoa(index)
			if symbols[key] = string(text[len(symbol[0]):]); index >= counts[key[0]] {
				p.fail("the symbol %s names nothing", key)
			}
		} else if len(text) > 0 {
			p.fail("%.20q is neither a symbol nor a comment; are the header's counts too low?", text)
		}
	}
	return symbols
}

// comments reads the rest of the file, and keeps only what can be a MAPPING comment.
func (p *parser) comments() (mapping []string) {
	for text, ok := p.anyLine(); ok; text, ok = p.anyLine() {
		if bytes.HasPrefix(text, []byte("MAPPING ")) && mapping == nil || mapping != nil && len(mapping) <= p.count() {
			mapping = append(mapping, string(text))
		}
	}
	return mapping
}
