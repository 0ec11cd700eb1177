package tptp

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/trusted"
)

type tokenKind uint8

const (
	end      tokenKind = iota
	word               // in lower case, or in single quotes, which the text lacks
	variable           // in upper case
	number
	defined // starts with $
	object  // in double quotes
	operator
)

type token struct {
	kind         tokenKind
	text         string
	line, column int
}

func (t token) String() string {
	if t.kind == end {
		return "the end of the file"
	}
	return fmt.Sprintf("%.60q", t.text)
}

// A scanner has one token in view. After a fault it has only the end, so every loop over tokens stops.
type scanner struct {
	token
	err error // the first fault

	file, rest           string
	restLine, restColumn int
}

func newScanner(name string, file io.Reader) *scanner {
	text, err := io.ReadAll(trusted.Unpack(file))
	s := &scanner{file: name, rest: string(text), restLine: 1, restColumn: 1}
	if err != nil {
		s.err = &format.InputError{File: name, Cause: err}
	}
	s.next()
	return s
}

func (s *scanner) failAt(t token, text string, args ...any) {
	if s.err == nil {
		s.err = &format.InputError{File: s.file, Position: format.Position{Line: int64(t.line)}, Column: t.column, Cause: fmt.Errorf(text, args...)}
	}
	s.token = token{}
}

func (s *scanner) take(n int) string {
	text := s.rest[:n]
	for i, r := range text {
		if s.restColumn++; r == '\n' || r == '\r' && !strings.HasPrefix(s.rest[i+1:], "\n") {
			s.restLine, s.restColumn = s.restLine+1, 1
		}
	}
	s.rest = s.rest[n:]
	return text
}

// span returns the length of the first byte and of all that follow it and pass the test.
func (s *scanner) span(within func(byte) bool) int {
	n := 1
	for n < len(s.rest) && within(s.rest[n]) {
		n++
	}
	return n
}

func isLower(b byte) bool { return 'a' <= b && b <= 'z' }
func isUpper(b byte) bool { return 'A' <= b && b <= 'Z' }
func isDigit(b byte) bool { return '0' <= b && b <= '9' }
func inWord(b byte) bool  { return isLower(b) || isUpper(b) || isDigit(b) || b == '_' }

// next returns the token in view, and moves on.
func (s *scanner) next() token {
	passed := s.token
	for s.token = (token{}); s.err == nil && s.kind == end; {
		if s.line, s.column = s.restLine, s.restColumn; s.rest == "" {
			break
		}
		switch b := s.rest[0]; {
		case b == ' ' || '\t' <= b && b <= '\r':
			s.take(1)
		case b == '%' || b == '#': // E's banners start with either
			s.take(s.span(func(b byte) bool { return b != '\n' && b != '\r' }))
		case strings.HasPrefix(s.rest, "/*"):
			if n := strings.Index(s.rest[2:], "*/"); n >= 0 {
				s.take(n + 4)
			} else {
				s.failAt(s.token, "this comment is not closed")
			}
		case isLower(b):
			s.kind, s.text = word, s.take(s.span(inWord))
		case isUpper(b):
			s.kind, s.text = variable, s.take(s.span(inWord))
		case isDigit(b):
			s.kind, s.text = number, s.take(s.span(isDigit))
		case b == '$':
			s.kind, s.text = defined, s.take(s.span(inWord))
		case b == '\'':
			s.quoted(word)
		case b == '"':
			s.quoted(object)
		default:
			_, n := utf8.DecodeRuneInString(s.rest)
			for _, long := range []string{"<=", "=>", "<=>", "<~>", "~|", "~&", "!="} {
				if strings.HasPrefix(s.rest, long) {
					n = len(long)
				}
			}
			s.kind, s.text = operator, s.take(n)
		}
	}
	return passed
}

func (s *scanner) quoted(kind tokenKind) {
	var text []byte
	for i := 1; i < len(s.rest) && s.rest[i] >= ' '; i++ {
		if s.rest[i] == s.rest[0] {
			s.kind, s.text = kind, string(text)
			s.take(i + 1)
			return
		}
		if s.rest[i] == '\\' && i+1 < len(s.rest) && (s.rest[i+1] == '\\' || s.rest[i+1] == s.rest[0]) {
			i++
		}
		text = append(text, s.rest[i])
	}
	s.failAt(s.token, "this quotation is not closed on its line, or has a control character")
}

func (s *scanner) at(text string) bool { return s.kind == operator && s.text == text }

func (s *scanner) accept(text string) bool {
	found := s.at(text)
	if found {
		s.next()
	}
	return found
}

func (s *scanner) expect(texts ...string) {
	for _, text := range texts {
		if !s.accept(text) {
			s.failAt(s.token, "expected %q, not %v", text, s.token)
		}
	}
}

// name takes a word or a number.
func (s *scanner) name(what string) token {
	if s.kind != word && s.kind != number {
		s.failAt(s.token, "expected %s, not %v", what, s.token)
	}
	return s.next()
}
