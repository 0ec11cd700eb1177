package sample

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/lratify/lratify/spec"
)

// Spelling is a set of ways in which only the files of an interaction vary.
type Spelling uint8

// The spellings. None changes what an interaction means.
const (
	UserHeader Spelling = 1 << iota
	ProofHeader
	QueriesWithA
	NoLetters      // for the user's inputs
	OtherOrder     // of the literals in the user's inputs and queries
	LargeVariables // of which some are past those that keep their numbers in a check

	allSpellings = LargeVariables<<1 - 1
)

// interactionQuirks are those that the files of an interaction can have.
const interactionQuirks = Binary | Gzip | ByteOrderMark | CRLF | Tabs | NoFinalNewline | LeadingZeros | CommentFirst | ProofComments | IDGaps

var statusWords = map[byte]string{Satisfiable: "SATISFIABLE", Unsatisfiable: "UNSATISFIABLE", Unknown: "UNKNOWN"}

// Numbers returns literals as the files have them.
func (in Interaction) Numbers(literals spec.Clause) []int32 {
	numbers := make([]int32, len(literals))
	for i, l := range literals {
		if numbers[i] = int32(l); in.Spelling&LargeVariables != 0 && (l > 2 || l < -2) {
			numbers[i] += 16380 * (numbers[i]>>31 | 1)
		}
	}
	return numbers
}

// IDs returns keys as LIDRUP has them.
func (in Interaction) IDs(keys ...Key) []int64 {
	ids := make([]int64, len(keys))
	for i, key := range keys {
		if ids[i] = int64(key); in.Quirks.has(IDGaps) && (key > 2 || key < -2) {
			ids[i] *= 1 << 31
		}
	}
	return ids
}

// list returns literals with the 0 that ends them.
func (in Interaction) list(literals spec.Clause) (numbers []int64) {
	for _, n := range in.Numbers(literals) {
		numbers = append(numbers, int64(n))
	}
	return append(numbers, 0)
}

// UserFile returns the user's calls as ICNF, or as a file of cubes.
func (in Interaction) UserFile() []byte {
	c, calls := Case{Quirks: in.Quirks}, in.Of(User)
	var text []string
	if in.Quirks.has(CommentFirst) {
		text = append(text, "c café, seed 0")
	}
	// With no header, only an input or a query tells the file from a formula.
	told := len(calls) > 0 && (calls[0].Letter == 'i' || calls[0].Letter == 'q') && in.Spelling&(NoLetters|QueriesWithA) == 0
	if in.Cubes {
		text = append(text, "p inccnf")
	} else if in.Spelling&UserHeader != 0 || !told {
		text = append(text, "p icnf")
	}
	for _, l := range calls {
		opening, literals := string(l.Letter)+" ", slices.Clone(l.Literals)
		switch {
		case l.isStatus():
			text = append(text, "s "+statusWords[l.Letter])
			continue
		case l.Letter == 'i' && (in.Cubes || in.Spelling&NoLetters != 0):
			opening = ""
		case l.Letter == 'q' && (in.Cubes || in.Spelling&QueriesWithA != 0):
			opening = "a "
		}
		if in.Spelling&OtherOrder != 0 {
			slices.Reverse(literals)
		}
		text = append(text, opening+c.words(in.list(literals)))
	}
	return c.compress(c.save(strings.Join(text, "\n") + "\n"))
}

// ProofFile returns the proof as IDRUP or, if it is to have hints, as LIDRUP. Witnesses and RAT candidates are left out.
func (in Interaction) ProofFile(hinted bool) []byte {
	c, isBinary := Case{Quirks: in.Quirks}, in.Quirks.has(Binary)
	var file []byte
	if in.Spelling&ProofHeader != 0 && !isBinary {
		file = []byte(map[bool]string{false: "p idrup\n", true: "p lidrup\n"}[hinted])
	}
	for i, l := range in.Of(Solver) {
		if in.Quirks.has(ProofComments) && i%4 == 0 && !isBinary {
			file = append(file, "c restart 0\n"...)
		}
		switch numbers := in.numbersOf(l, hinted); {
		case l.isStatus() && isBinary:
			file = append(file, "s"+statusWords[l.Letter]...)
		case l.isStatus():
			file = append(file, "s "+statusWords[l.Letter]+"\n"...)
		case isBinary:
			file = append(file, l.Letter)
			for _, n := range numbers {
				file = binary.AppendUvarint(file, uint64(max(n, -n))<<1|uint64(n)>>63)
			}
		default:
			file = append(file, string(l.Letter)+" "+c.words(numbers)+"\n"...)
		}
	}
	if isBinary {
		return c.compress(file)
	}
	return c.compress(c.save(string(file)))
}

// numbersOf returns what follows the letter of a proof's line.
func (in Interaction) numbersOf(l Line, hinted bool) []int64 {
	id, literals, hints := in.IDs(l.Key), in.list(l.Literals), append(in.IDs(l.rupHints()...), 0)
	switch {
	case !hinted:
	case l.Letter == 'i':
		return slices.Concat(id, literals)
	case l.Letter == 'l':
		return slices.Concat(id, literals, hints)
	case l.Letter == 'u':
		return slices.Concat(literals, hints)
	case l.Letter == 'd' || l.Letter == 'w' || l.Letter == 'r':
		return append(id, 0)
	}
	return literals
}

// rupHints returns the hints before the first candidate.
func (l Line) rupHints() []Key {
	if i := slices.IndexFunc(l.Hints, func(hint Key) bool { return hint < 0 }); i >= 0 {
		return l.Hints[:i]
	}
	return l.Hints
}
