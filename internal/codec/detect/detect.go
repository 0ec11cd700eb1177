// Package detect tells a proof's format from its first bytes.
package detect

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/lratify/lratify/internal/codec/wire"
)

// A Kind is what a file holds.
type Kind uint8

// The kinds. What is nothing else is taken for DRAT.
const (
	DRAT Kind = iota
	LRAT
	FRAT
	Trace
	Model
	Formula
	VeriPB
	BareAnswer // a solver's word, with neither a proof nor a model
)

// A Guess is what a proof looks like.
type Guess struct {
	Kind   Kind
	Binary bool
}

// openings are the first words that settle the kind.
var openings = []struct {
	words string
	kind  Kind
}{
	{"s SAT", Model}, {"SAT", Model}, {"sat", Model}, {"v", Model}, {"pseudo-Boolean", VeriPB}, {"p", Formula},
	{"UNSAT", BareAnswer}, {"unsat", BareAnswer}, {"unknown", BareAnswer}, {"INDET", BareAnswer}, {"s UNKNOWN", BareAnswer}, {"s INDET", BareAnswer},
}

// Proof looks at no more of a proof than it takes to be sure, so that it does
// not wait on a pipe for nothing. The formula has the given number of clauses.
func Proof(s *wire.Scanner, clauses int) Guess {
	// A trimmed LRAT proof may open by deleting all of the formula.
	most := 4*wire.Window + 10*clauses
	for want := 1; ; {
		head, whole := s.Head(want)
		guess, sure := look(head, clauses, whole || len(head) >= most)
		if sure {
			return guess
		}
		if want = len(head) + 1; len(head) >= wire.Window {
			want = 2 * len(head)
		}
	}
}

// look may ask for more of the proof by not being sure, unless head is all.
func look(head []byte, clauses int, all bool) (guess Guess, sure bool) {
	if head = pastComments(head); len(head) == 0 {
		return guess, all
	}
	if guess.Binary, sure = isBinary(head); !sure && !all {
		return guess, false
	}
	switch kind, opens := opening(head); {
	case !guess.Binary && !all && !bytes.ContainsAny(head, "\r\n"):
		return guess, false // the first word may be cut short
	case opens:
		return Guess{Kind: kind}, true
	case !guess.Binary:
		guess.Kind, sure = textKind(head, clauses, all)
	case head[0] == 'o':
		guess.Kind = FRAT
	default:
		guess.Kind, sure = binaryKind(head, clauses)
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

// Rivals returns the other formats that a proof with this head could be in. A short
// proof can be well formed in two, and then only checking it tells which is meant.
func Rivals(head []byte, guess Guess, clauses int, all bool) (rivals []Kind) {
	head = pastComments(head)
	rival := func(kind Kind, possible bool) {
		if possible && kind != guess.Kind {
			rivals = append(rivals, kind)
		}
	}
	switch {
	case guess.Binary && guess.Kind != FRAT:
		asLRAT := readAsLRAT(head, clauses)
		rival(DRAT, readAsDRAT(head, clauses).fault == nil)
		rival(LRAT, asLRAT.fault == nil && asLRAT.lemmas > 0 && (asLRAT.ended || !asLRAT.senseless))
	case guess.Kind == LRAT || guess.Kind == Trace:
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
	return rivals
}

// opening looks up the first line that is not blank or a comment.
func opening(head []byte) (kind Kind, found bool) {
	for line := range bytes.Lines(head) {
		words := bytes.Fields(line)
		if len(words) == 0 || words[0][0] == 'c' {
			continue
		}
		line = bytes.Join(words[:min(2, len(words))], []byte(" "))
		for _, known := range openings {
			if bytes.HasPrefix(line, []byte(known.words)) {
				return known.kind, true
			}
		}
		break
	}
	return DRAT, false
}

// isBinary goes by the first step. In binary it ends in a 0 byte, which text
// never has, and if it is cut short it shows by its other bytes. A binary step
// can look like a line of text, but hardly like several.
func isBinary(head []byte) (binary, sure bool) {
	if head[0] != 'a' && head[0] != 'd' && head[0] != 'o' || bytes.HasPrefix(head, []byte("o proof")) {
		return false, true
	}
	step, _, _ := bytes.Cut(head, []byte(" 0"))
	binary = bytes.IndexByte(head, 0) >= 0 ||
		bytes.ContainsFunc(step, func(r rune) bool { return r > '~' || r < ' ' && !unicode.IsSpace(r) })
	return binary, binary || bytes.Count(head, []byte("0\n"))+bytes.Count(head, []byte("0\r")) > 1
}
