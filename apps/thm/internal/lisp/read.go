package lisp

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/lratify/lratify/format"
)

// limits bound an expression's nesting, the length of a list, that of an integer, and
// the bytes of a form together with the comments and white space before it.
type limits struct{ nesting, length, digits, bytes int }

var (
	fileLimits  = limits{nesting: 1000, length: 10_000, digits: 1000, bytes: 16 << 20}
	valueLimits = limits{nesting: 100_000, length: 1_000_000, digits: 20_000, bytes: math.MaxInt} // what evaluation can build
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
	forms := slices.Collect(read(strings.NewReader(text), valueLimits))
	if len(forms) != 1 {
		fail(1, "there are %d expressions, not one", len(forms))
	}
	return forms[0].Value, nil
}

// read yields each form as soon as it ends.
func read(text io.Reader, within limits) iter.Seq[form] {
	return func(yield func(form) bool) {
		r := &reader{limits: within, source: bufio.NewReader(text), line: 1, start: 1}
		r.take()
		for r.skip(); r.next != eof; r.skip() {
			r.start = r.line
			if value := r.expression(0); !yield(form{value, r.start}) {
				return
			}
			r.start, r.taken = r.line, 0
		}
	}
}

// A reader takes the part of Common Lisp's syntax that has no escapes in symbols, no
// packages but the keywords', and no macro characters but ( ) ' " ; and #|.
type reader struct {
	limits
	source *bufio.Reader
	next   rune  // the byte that comes next, or eof
	line   int64 // which that is on

	start int64 // the line where this form began, or else where the last one ended
	taken int   // the bytes since the last form
}

const eof = -1

// The classes of characters. A vertical tab is in none: to ACL2 it is a constituent.
const (
	whiteSpace  = " \t\n\f\r"
	terminators = whiteSpace + "()';\"`,"
	punctuation = "!$%&*+-./:<=>?@[]^_{}~" // the constituents, beside letters and digits
)

var (
	integer     = regexp.MustCompile(`^[+-]?\d+\.?$`)
	otherNumber = regexp.MustCompile(`^[+-]?(\d+/\d+|(\d*\.\d+|\d+\.?)([EDFSL][+-]?\d+)?)$`)
)

// take returns the next byte, and moves past it.
func (r *reader) take() rune {
	taken := r.next
	if taken == '\n' {
		r.line++
	}
	if r.taken++; r.taken > r.bytes {
		fail(r.start, "no form ends within %d MiB of here, which is the limit", r.bytes>>20)
	}
	switch b, err := r.source.ReadByte(); err {
	case nil:
		r.next = rune(b)
	case io.EOF:
		r.next = eof
	default:
		fail(0, "%w", err)
	}
	return taken
}

// accept takes the next byte if it is the given one.
func (r *reader) accept(b rune) bool { return r.next == b && r.take() == b }

// skip passes over white space and comments.
func (r *reader) skip() {
	for {
		switch {
		case strings.ContainsRune(whiteSpace, r.next):
			r.take()
		case r.accept(';'):
			r.lineComment()
		case r.accept('#'):
			if !r.accept('|') {
				fail(r.line, "'#' is outside the language, except where #| opens a comment")
			}
			r.blockComment()
		default:
			return
		}
	}
}

func (r *reader) lineComment() {
	for r.next != '\n' && r.next != eof {
		if r.take() == '\r' && r.next != '\r' && r.next != '\n' && r.next != eof {
			fail(r.line, "this comment has a lone carriage return, at which editors end it, and ACL2 does not")
		}
	}
}

func (r *reader) blockComment() {
	for line, depth := r.line, 1; depth > 0; {
		switch b := r.take(); {
		case b == eof:
			fail(line, "this comment is never closed")
		case b == '|' && r.accept('#'):
			depth--
		case b == '#' && r.accept('|'):
			depth++
		}
	}
}

// dot is what item returns for the dot of a dotted list.
const dot Symbol = "."

func (r *reader) expression(depth int) Value {
	value := r.item(depth)
	if value == dot {
		fail(r.line, "a dot may stand only before the last expression of a list, and after another")
	}
	return value
}

// item reads an expression or a dot.
func (r *reader) item(depth int) Value {
	r.skip()
	switch line := r.line; {
	case depth > r.nesting:
		fail(line, "this is nested more than %d deep, which is the limit", r.nesting)
	case r.next == eof:
		fail(line, "the file ends where an expression should be")
	case r.accept('('):
		return r.list(depth)
	case r.accept('\''):
		return &Cons{Car: Symbol("QUOTE"), Cdr: List(r.expression(depth + 1)), line: line}
	case r.accept('"'):
		return r.quoted()
	case strings.ContainsRune(terminators, r.next):
		fail(line, "unexpected %s", format.Quote(byte(r.next)))
	}
	return r.atom()
}

func (r *reader) quoted() String {
	var text []byte
	for line := r.line; !r.accept('"'); text = append(text, byte(r.take())) {
		if r.accept('\\'); r.next == eof {
			fail(line, "this string is never closed")
		}
	}
	return String(text)
}

func isConstituent(b rune) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || strings.ContainsRune(punctuation, b)
}

func (r *reader) atom() Value {
	var written []byte
	for isConstituent(r.next) {
		written = append(written, byte(r.take()))
	}
	if r.next != eof && !strings.ContainsRune(terminators, r.next) {
		fail(r.line, "%s is outside the language, whose symbols have only ASCII letters, digits and %s", format.Quote(byte(r.next)), punctuation)
	}
	name := strings.ToUpper(string(written))
	switch {
	case integer.MatchString(name) && len(name) <= r.digits:
		n, _ := new(big.Int).SetString(strings.TrimSuffix(name, "."), 10)
		return Integer{n}
	case otherNumber.MatchString(name):
		fail(r.line, "%.40q is outside the language, whose only numbers are decimal integers of up to %d digits", written, r.digits)
	case name == ":" || strings.Contains(name[1:], ":"):
		fail(r.line, "%.40q is outside the language, in which a colon may only open a keyword", written)
	case len(name) > 1 && strings.Trim(name, ".") == "":
		fail(r.line, "%.40q is no symbol, as it has only dots", written)
	}
	return Symbol(name)
}

func (r *reader) list(depth int) Value {
	var list Value = Nil
	tail, line := &list, r.line
	for length := 0; ; length++ {
		if r.skip(); r.accept(')') {
			return list
		}
		if r.next == eof {
			fail(line, "this parenthesis is never closed")
		}
		cons := &Cons{Cdr: Nil, line: r.line}
		if length == 0 {
			cons.Car = r.expression(depth + 1)
		} else if cons.Car = r.item(depth + 1); cons.Car == dot {
			*tail = r.expression(depth + 1)
			if r.skip(); !r.accept(')') {
				fail(r.line, "only one expression may follow a dot")
			}
			return list
		}
		if length == r.length {
			fail(line, "this list has more than %d elements, which is the limit", r.length)
		}
		*tail, tail = cons, &cons.Cdr
	}
}
