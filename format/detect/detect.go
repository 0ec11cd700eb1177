// Package detect tells a proof's format from its first bytes.
package detect

import (
	"bytes"
	"unicode"

	"github.com/lratify/lratify/format/wire"
)

// A Guess is what a proof looks like.
type Guess struct {
	Binary bool
	LRAT   bool // and otherwise DRAT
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
	for len(head) > 0 && head[0] == 'c' {
		end := bytes.IndexAny(head, "\r\n")
		if end < 0 {
			return guess, all
		}
		head = bytes.TrimLeft(head[end:], "\r\n")
	}
	if len(head) == 0 {
		return guess, all
	}
	if guess.Binary, sure = isBinary(head); !sure && !all {
		return guess, false
	}
	if guess.Binary {
		guess.LRAT, sure = isBinaryLRAT(head, clauses)
	} else {
		guess.LRAT, sure = isTextLRAT(head, clauses, all)
	}
	return guess, sure || all
}

// isBinary goes by the first step. In binary it ends in a 0 byte, which text
// never has, and if it is cut short it shows by its other bytes. A binary step
// can look like a line of text, but hardly like several.
func isBinary(head []byte) (binary, sure bool) {
	if head[0] != 'a' && head[0] != 'd' {
		return false, true
	}
	step, _, _ := bytes.Cut(head, []byte(" 0"))
	binary = bytes.IndexByte(head, 0) >= 0 ||
		bytes.ContainsFunc(step, func(r rune) bool { return r > '~' || r < ' ' && !unicode.IsSpace(r) })
	return binary, binary || bytes.Count(head, []byte("0\n"))+bytes.Count(head, []byte("0\r")) > 1
}
