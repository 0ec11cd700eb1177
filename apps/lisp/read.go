package lisp

import (
	"bytes"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"strings"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/wire"
)

// limits bound an expression's nesting, the length of a list, and that of an integer.
type limits struct{ nesting, length, digits int }

var (
	fileLimits  = limits{nesting: 1000, length: 10_000, digits: 1000}
	valueLimits = limits{nesting: 100_000, length: 1_000_000, digits: 20_000} // what evaluation can build
)

// A fault is how reading and expanding give up. It is recovered by catch.
type fault struct {
	line  int64
	cause error
}

func fail(line int64, text string, args ...any) { panic(fault{line, fmt.Errorf(text, args...)}) }

func catch(name string, err *error) {
	switch f := recover().(type) {
	case nil:
	case fault:
		*err = &format.InputError{File: name, Position: format.Position{Line: f.line}, Cause: f.cause}
	default:
		panic(f)
	}
}

// A form is an expression at the top of a file.
type form struct {
	Value
	line int64
}

// ReadValue reads one expression.
func ReadValue(text string) (value Value, err error) {
	defer catch("the values", &err)
	forms := read([]byte(text), valueLimits)
	if len(forms) != 1 {
		fail(1, "there are %d expressions, not one", len(forms))
	}
	return forms[0].Value, nil
}

func read(packed []byte, within limits) (forms []form) {
	data, err := io.ReadAll(wire.Unpack(bytes.NewReader(packed)))
	if err != nil {
		fail(0, "%w", err)
	}
	r := &reader{limits: within, text: string(data), line: 1}
	for r.skip(); r.text != ""; r.skip() {
		line := r.line
		forms = append(forms, form{r.expression(0), line})
	}
	return forms
}

type reader struct {
	limits
	text string // what is left
	line int64
}

func (r *reader) take(n int) string {
	taken := r.text[:n]
	r.text, r.line = r.text[n:], r.line+int64(strings.Count(taken, "\n"))
	return taken
}

var (
	layout      = regexp.MustCompile(`^(?:[\s\v]|;[^\r\n]*(?:\r*\n|\r*$))*`)
	commentMark = regexp.MustCompile(`#\||\|#`)
	quoted      = regexp.MustCompile(`^"(?s:[^"\\]|\\.)*"`)
	word        = regexp.MustCompile("^[^\\s\v()';\"`,]+")
	integer     = regexp.MustCompile(`^[+-]?\d+\.?$`)
	otherNumber = regexp.MustCompile(`^[+-]?(\d+/\d+|(\d*\.\d+|\d+\.?)([EDFSL][+-]?\d+)?)$`)
	plainSymbol = regexp.MustCompile(`^:?[A-Z0-9!$%&*+\-./<=>?@\[\]^_{}~]+$`)
)

// skip passes over white space and comments.
func (r *reader) skip() {
	for r.take(len(layout.FindString(r.text))); strings.HasPrefix(r.text, "#|"); r.take(len(layout.FindString(r.text))) {
		for line, depth := r.line, 0; ; {
			mark := commentMark.FindStringIndex(r.text)
			if mark == nil {
				fail(line, "this comment is never closed")
			}
			if strings.HasSuffix(r.take(mark[1]), "|#") {
				depth--
			} else {
				depth++
			}
			if depth == 0 {
				break
			}
		}
	}
}

func (r *reader) expression(depth int) Value {
	r.skip()
	switch line := r.line; {
	case depth > r.nesting:
		fail(line, "this is nested more than %d deep, which is the limit", r.nesting)
	case r.text == "":
		fail(line, "the file ends where an expression should be")
	case r.text[0] == ';': // which skip has left
		fail(line, "this comment has a lone carriage return, at which editors end it, and ACL2 does not")
	case r.text[0] == '(':
		return r.list(depth)
	case r.text[0] == '\'':
		r.take(1)
		return &Cons{Car: Symbol("QUOTE"), Cdr: List(r.expression(depth + 1)), line: line}
	case quoted.MatchString(r.text):
		return String(strings.Trim(r.take(len(quoted.FindString(r.text))), `"`))
	case !word.MatchString(r.text):
		fail(line, "unexpected %s", format.Quote(r.text[0]))
	}
	return r.atom()
}

func (r *reader) atom() Value {
	written := r.take(len(word.FindString(r.text)))
	name := strings.ToUpper(written)
	if integer.MatchString(name) && len(name) <= r.digits {
		n, _ := new(big.Int).SetString(strings.TrimSuffix(name, "."), 10)
		return Integer{n}
	}
	if otherNumber.MatchString(name) || !plainSymbol.MatchString(name) || len(name) != len(written) || strings.Trim(name, ".") == "" {
		fail(r.line, "%.40q is outside the language, which has only decimal integers of up to %d digits and plain symbols", written, r.digits)
	}
	return Symbol(name)
}

func (r *reader) list(depth int) Value {
	var items []Value
	var lines []int64
	var end Value = Nil
	line := r.line
	r.take(1)
	for r.skip(); !strings.HasPrefix(r.text, ")"); r.skip() {
		switch {
		case r.text == "":
			fail(line, "this parenthesis is never closed")
		case len(items) == r.length:
			fail(line, "this list has more than %d elements, which is the limit", r.length)
		case word.FindString(r.text) == "." && len(items) > 0:
			r.take(1)
			end = r.expression(depth + 1)
			if r.skip(); !strings.HasPrefix(r.text, ")") {
				fail(r.line, "only one expression may follow a dot")
			}
		default:
			lines = append(lines, r.line)
			items = append(items, r.expression(depth+1))
		}
	}
	r.take(1)
	for i := len(items) - 1; i >= 0; i-- {
		end = &Cons{Car: items[i], Cdr: end, line: lines[i]}
	}
	return end
}
