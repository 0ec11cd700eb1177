package codec

import (
	"bytes"
	"errors"
	"slices"
	"unicode"

	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// A Guess is what a proof looks like. What is nothing else is taken for DRAT.
type Guess struct {
	Format Format
	Binary bool
}

// These say that a file is neither a proof nor a model that lratify can read.
var (
	errFormula    = errors.New("this is a DIMACS formula, not a proof")
	errCalls      = errors.New("these are a user's interactions, not a proof")
	errVeriPB     = errors.New("this is a VeriPB proof, which lratify does not check; have the solver write DRAT or LRAT")
	errBareAnswer = errors.New("this is only a solver's answer, with neither a proof nor a model")
)

// An opening is a file's first words, if they settle its format or that it is refused.
type opening struct {
	words   string
	format  Format
	refusal error
}

var openings = []opening{
	{"s SAT", Model, nil}, {"SAT", Model, nil}, {"sat", Model, nil}, {"v", Model, nil},
	{"p idrup", IDRUP, nil}, {"p lidrup", IDRUP, nil}, {"i", IDRUP, nil}, {"q", IDRUP, nil}, // see TellIDs
	{"pseudo-Boolean", Auto, errVeriPB}, {"p icnf", Auto, errCalls}, {"p", Auto, errFormula},
	{"UNSAT", Auto, errBareAnswer}, {"unsat", Auto, errBareAnswer}, {"unknown", Auto, errBareAnswer},
	{"INDET", Auto, errBareAnswer}, {"s UNKNOWN", Auto, errBareAnswer}, {"s INDET", Auto, errBareAnswer},
}

// Detect looks at no more of a proof than it takes to be sure, so that it does
// not wait on a pipe for nothing. The formula has the given number of clauses.
func Detect(s *wire.Scanner, clauses int) (Guess, error) {
	// A trimmed LRAT proof may open by deleting all of the formula.
	most := 4*wire.Window + 10*clauses
	for want := 1; ; {
		head, whole := s.Head(want)
		if guess, sure := look(head, clauses, whole || len(head) >= most); sure {
			known, _ := openingOf(pastComments(head))
			return guess, known.refusal
		}
		if want = len(head) + 1; len(head) >= wire.Window {
			want = 2 * len(head)
		}
	}
}

// look may ask for more of the proof by not being sure, unless head is all.
func look(head []byte, clauses int, all bool) (guess Guess, sure bool) {
	if head = pastComments(head); len(head) == 0 {
		return Guess{Format: DRAT}, all
	}
	switch head[0] {
	case drat.AddTag, drat.DeleteTag:
		return Guess{Format: DSR, Binary: true}, true
	case lrat.AddTag, lrat.DeleteTag:
		return Guess{Format: LSR, Binary: true}, true
	}
	if guess.Binary, sure = isBinary(head); !sure && !all {
		return guess, false
	}
	switch known, opens := openingOf(head); {
	case !guess.Binary && !all && !bytes.ContainsAny(head, "\r\n"):
		return guess, false // the first word may be cut short
	case guess.Binary && (head[0] == 'i' || head[0] == 'q' || head[0] == 'l'):
		return Guess{Format: IDRUP, Binary: true}, true
	case opens:
		return Guess{Format: known.format}, true
	case !guess.Binary:
		guess.Format, sure = textFormat(head, clauses, all)
	case head[0] == 'o':
		guess.Format = FRAT
	default:
		guess.Format, sure = binaryFormat(head, clauses)
	}
	return guess, sure || all
}

func pastComments(head []byte) []byte {
	for len(head) > 0 && head[0] == 'c' {
		end := bytes.IndexAny(head, "\r\n\x00") // the last ends a comment in binary FRAT
		if end < 0 {
			return nil
		}
		head = bytes.TrimLeft(head[end+1:], "\r\n")
	}
	return head
}

// rivals returns the other formats that a proof with this head could be in. A short
// proof can be well formed in two, and then only checking it tells which is meant.
func rivals(head []byte, guess Guess, clauses int, all bool) (others []Format) {
	head = pastComments(head)
	rival := func(f Format, possible bool) {
		if possible && f != guess.Format {
			others = append(others, f)
		}
	}
	switch {
	case guess.Format.HasWitnesses() || guess.Format == IDRUP || guess.Format == LIDRUP:
	case guess.Binary && guess.Format != FRAT:
		asLRAT := readAsLRAT(head, clauses)
		rival(DRAT, readAsDRAT(head, clauses).fault == nil)
		rival(LRAT, asLRAT.fault == nil && asLRAT.lemmas > 0 && (asLRAT.ended || !asLRAT.senseless))
	case guess.Format == LRAT || guess.Format == Trace:
		var deletes, sharesLine, twoZeros bool
		for words := range lines(head) {
			deletes, sharesLine = deletes || slices.Contains(words, "d"), sharesLine || stepLength(words) < len(words)
			twoZeros = twoZeros || len(words) > 2 && slices.Equal(words[len(words)-2:], []string{"0", "0"})
		}
		// Two zeros end a trace's line for a clause of the formula, and DRAT on one line.
		rival(LRAT, true)
		rival(Trace, !deletes && (twoZeros || !all))
		rival(DRAT, twoZeros && sharesLine)
	}
	return others
}

// openingOf looks up the first line that is not blank or a comment.
func openingOf(head []byte) (_ opening, found bool) {
	for line := range bytes.Lines(head) {
		words := bytes.Fields(line)
		if len(words) == 0 || words[0][0] == 'c' {
			continue
		}
		line = bytes.Join(words[:min(2, len(words))], []byte(" "))
		for _, known := range openings {
			if bytes.HasPrefix(line, []byte(known.words)) {
				return known, true
			}
		}
		break
	}
	return opening{}, false
}

// isBinary goes by the first step. In binary it ends in a 0 byte, which text
// never has, and if it is cut short it shows by its other bytes. A binary step
// can look like a line of text, but hardly like several.
func isBinary(head []byte) (binary, sure bool) {
	if !bytes.Contains([]byte("adoiql"), head[:1]) || bytes.HasPrefix(head, []byte("o proof")) {
		return false, true
	}
	step, _, _ := bytes.Cut(head, []byte(" 0"))
	binary = bytes.IndexByte(head, 0) >= 0 ||
		bytes.ContainsFunc(step, func(r rune) bool { return r > '~' || r < ' ' && !unicode.IsSpace(r) })
	return binary, binary || bytes.Count(head, []byte("0\n"))+bytes.Count(head, []byte("0\r")) > 1
}
