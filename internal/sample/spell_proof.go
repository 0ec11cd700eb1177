package sample

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
)

// A line is a step as it is written.
type line struct {
	tag     byte  // the letter that opens it in binary
	id      int64 // 0 if it has none
	numbers []int64
}

func tagOf(deletes bool) byte {
	if deletes {
		return 'd'
	}
	return 'a'
}

func (c Case) dratLines() (lines []line) {
	for _, clause := range c.Formula {
		if clause.Decoy && c.Quirks.has(DecoyPromised) {
			lines = append(lines, line{tag: 'a', numbers: c.numbers(clause.Literals)})
		}
	}
	for _, step := range c.Steps {
		lines = append(lines, line{tag: tagOf(step.Delete), numbers: c.numbers(step.body())})
	}
	return lines
}

// lratLines gives a deletion the id of the last lemma, as is the custom.
func (c Case) lratLines() (lines []line) {
	last := max(1, int64(len(c.Formula)))
	for _, step := range c.hinted() {
		if step.delete {
			lines = append(lines, line{'d', last, []int64{step.id, 0}})
		} else {
			last = step.id
			lines = append(lines, line{'a', last, slices.Concat(c.numbers(step.body), step.hints, []int64{0})})
		}
	}
	return lines
}

// fratLines states the formula, decoys included, and ends by finalizing the live clauses.
// Hints are optional, and every third step goes without.
func (c Case) fratLines() (lines []line) {
	const absent = 1 << 20 // an id that no clause has
	live := map[int64][]int64{}
	for i, clause := range c.Formula {
		id := int64(i) + 1
		live[id] = c.numbers(clause.Literals)
		lines = append(lines, line{'o', id, live[id]})
	}
	for i, step := range c.numbered() {
		if step.id == 0 {
			step.id = absent
		}
		lines = append(lines, line{tagOf(step.delete), step.id, c.numbers(step.body)})
		if step.delete {
			delete(live, step.id)
		} else if live[step.id] = c.numbers(step.body); len(step.hints) > 0 && i%3 != 2 {
			lines = append(lines, line{tag: 'l', numbers: append(step.hints, 0)})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(live)) {
		lines = append(lines, line{'f', id, live[id]})
	}
	return lines
}

// ProofFile returns the proof in the given format.
func (c Case) ProofFile(format Format) []byte {
	var lines []line
	switch {
	case format == FRAT:
		lines = c.fratLines()
	case format.Hinted():
		lines = c.lratLines()
	default:
		lines = c.dratLines()
	}
	if ends := func(step Step) bool { return !step.Delete && len(step.Literals) == 0 }; c.Quirks.has(StepsAfterEnd) && slices.ContainsFunc(c.Steps, ends) {
		lines = append(lines, lines[len(lines)-1])
	}
	if c.Quirks.has(Binary) {
		return c.compress(c.binaryProof(lines, format))
	}
	return c.compress(c.save(c.textProof(lines, format)))
}

func (c Case) textProof(lines []line, format Format) string {
	var text []byte
	for i, l := range lines {
		switch {
		case l.tag == 'l':
			text[len(text)-1] = ' ' // hints share their lemma's line
		case c.Quirks.has(ProofComments) && i%4 == 0:
			text = append(text, "c restart 0\n"...)
		}
		numbers := l.numbers
		if format.Hinted() && l.tag == 'd' {
			text = fmt.Append(text, l.id, " ")
		} else if l.id != 0 {
			numbers = append([]int64{l.id}, numbers...)
		}
		if l.tag == 'd' || format == FRAT {
			text = append(text, l.tag, ' ')
		}
		text = append(text, c.words(numbers)+"\n"...)
	}
	return string(text)
}

// numericTags has what dsr-trim writes in place of the letters.
var numericTags = map[Format]map[byte]byte{DSR: {'a': 1, 'd': 2}, LSR: {'a': 3, 'd': 4}}

func (c Case) binaryProof(lines []line, format Format) (file []byte) {
	signed := func(n int64) { file = binary.AppendUvarint(file, uint64(max(n, -n))<<1|uint64(n)>>63) }
	for _, l := range lines {
		if tag, ok := numericTags[format][l.tag]; ok && c.Quirks.has(NumericTags) {
			l.tag = tag
		}
		switch file = append(file, l.tag); {
		case l.id == 0:
		case format == FRAT:
			file = binary.AppendUvarint(file, uint64(l.id))
		case l.tag != 'd':
			signed(l.id)
		}
		for _, n := range l.numbers {
			signed(n)
		}
	}
	return file
}
