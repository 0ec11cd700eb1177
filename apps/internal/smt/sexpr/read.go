package sexpr

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/trusted"
)

// MaxDepth is how deeply lists may nest. Code that recurses over an expression relies on it.
const MaxDepth = 500_000

// A Reader reads one expression at a time. It never waits for a byte beyond the parenthesis
// that ends one, so a client can send a command and wait for its answer.
type Reader struct {
	File string // for messages

	in    *bufio.Reader
	here  Expr // has the place of the next byte
	last  byte
	token []byte
	items []Expr // of the lists that are open, outermost first
}

// NewReader returns a Reader of a file, which may be compressed or have a byte order mark.
func NewReader(name string, file io.Reader) *Reader {
	return &Reader{File: name, in: bufio.NewReader(trusted.Unpack(file)), here: Expr{Line: 1, Column: 1}}
}

// Rest returns what has not been read.
func (r *Reader) Rest() io.Reader { return r.in }

// Next returns the next expression, or io.EOF if there is none. Any other error is a [*format.InputError].
func (r *Reader) Next() (Expr, error) {
	var open []int // where each open list stands in items, before its own
	for r.items = r.items[:0]; ; {
		e := r.here
		b, err := r.read()
		switch {
		case err == io.EOF && len(open) > 0:
			return e, r.items[0].Errorf(r.File, "the file ends before this ( is closed")
		case err != nil:
			return e, err
		case isSpace(b):
			continue
		case b == ';':
			for err == nil && b != '\n' && b != '\r' {
				b, err = r.read()
			}
			if err != nil && err != io.EOF {
				return e, err
			}
			continue
		case b == '(' && len(open) == MaxDepth:
			return e, e.Errorf(r.File, "%w", &format.LimitError{What: "lists nest too deeply", Limit: MaxDepth})
		case b == '(':
			open, r.items = append(open, len(r.items)), append(r.items, e)
			continue
		case b == ')' && len(open) == 0:
			return e, e.Errorf(r.File, "this ) closes nothing")
		case b == ')':
			start := open[len(open)-1]
			e = r.items[start]
			e.Items = slices.Clone(r.items[start+1:])
			open, r.items = open[:len(open)-1], r.items[:start]
		case b == '|' || b == '"':
			err = r.readDelimited(&e, b)
		default:
			err = r.readWord(&e, b)
		}
		if err != nil || len(open) == 0 {
			return e, err
		}
		r.items = append(r.items, e)
	}
}

func (r *Reader) read() (byte, error) {
	b, err := r.in.ReadByte()
	switch {
	case err == io.EOF:
		return 0, err
	case err != nil:
		return 0, r.here.Errorf(r.File, "%w", err)
	case b == '\n' && r.last == '\r':
	case b == '\n' || b == '\r':
		r.here.Line, r.here.Column = r.here.Line+1, 1
	case utf8.RuneStart(b):
		r.here.Column++
	}
	r.last = b
	return b, nil
}

// peek returns the next byte, or a space at the end of the file.
func (r *Reader) peek() (byte, error) {
	b, err := r.in.ReadByte()
	switch {
	case err == io.EOF:
		return ' ', nil
	case err != nil:
		return 0, r.here.Errorf(r.File, "%w", err)
	}
	return b, r.in.UnreadByte()
}

// readDelimited reads the rest of a quoted symbol or a string. In a string, two quotes stand for one.
func (r *Reader) readDelimited(e *Expr, delimiter byte) error {
	if e.Kind = Quoted; delimiter == '"' {
		e.Kind = String
	}
	for r.token = r.token[:0]; ; {
		b, err := r.read()
		if err == io.EOF {
			return e.Errorf(r.File, "the file ends before this %c is closed", delimiter)
		}
		doubled := false
		if err == nil && b == delimiter && e.Kind == String {
			var next byte
			if next, err = r.peek(); next == delimiter {
				doubled = true
				_, err = r.read()
			}
		}
		if err != nil || b == delimiter && !doubled {
			e.Text = string(r.token)
			return err
		}
		r.token = append(r.token, b)
	}
}

// readWord reads the rest of a symbol, a keyword or a number.
func (r *Reader) readWord(e *Expr, first byte) error {
	if !inSymbol(first) && first != ':' && first != '#' {
		return e.Errorf(r.File, "%s cannot stand here", format.Quote(first))
	}
	for r.token = append(r.token[:0], first); ; {
		next, err := r.peek()
		if err != nil {
			return err
		}
		if !inSymbol(next) {
			break
		}
		_, _ = r.read() // it has just been seen
		r.token = append(r.token, next)
	}
	e.Text = string(r.token)
	const decimal = "0123456789"
	only := func(text, digits string) bool { return text != "" && strings.Trim(text, digits) == "" }
	whole, fraction, _ := strings.Cut(e.Text, ".")
	switch {
	case first == ':' && len(e.Text) > 1:
		e.Kind = Keyword
	case inSymbol(first) && !isDigit(first):
		e.Kind = Symbol
	case only(e.Text, decimal):
		e.Kind = Numeral
	case only(whole, decimal) && only(fraction, decimal):
		e.Kind = Decimal
	case strings.HasPrefix(e.Text, "#x") && only(e.Text[2:], decimal+"abcdefABCDEF"):
		e.Kind = Hexadecimal
	case strings.HasPrefix(e.Text, "#b") && only(e.Text[2:], "01"):
		e.Kind = Binary
	default:
		return e.Errorf(r.File, "%s is neither a symbol nor a number", Abridge(e.Text))
	}
	return nil
}

func isSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }
func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func inSymbol(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || isDigit(b) || strings.IndexByte("~!@$%^&*_-+=<>.?/", b) >= 0
}

// Name returns a symbol as a script must write it, with bars if it needs them.
func Name(symbol string) string {
	plain := symbol != "" && !isDigit(symbol[0]) && !IsReserved(symbol)
	for i := range len(symbol) {
		plain = plain && inSymbol(symbol[i])
	}
	if plain {
		return symbol
	}
	return "|" + symbol + "|"
}

// IsReserved reports whether a word with no bars has a meaning of its own in a term.
func IsReserved(word string) bool {
	return slices.Contains([]string{"!", "_", "as", "let", "exists", "forall", "lambda", "match", "par"}, word)
}
