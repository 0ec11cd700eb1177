// Package sexpr reads and writes the S-expressions of SMT-LIB 2.
//
// Trust: every SMT answer rests on it, to read the script as it is written.
package sexpr

import (
	"fmt"
	"strings"

	"github.com/lratify/lratify/format"
)

// A Kind says what an expression is.
type Kind uint8

// The kinds.
const (
	List        Kind = iota
	Symbol           // which may be a reserved word, such as let
	Quoted           // a symbol between bars, which is never a reserved word
	Keyword          // its text has the colon
	Numeral          // 12
	Decimal          // 1.5
	Hexadecimal      // #x1f
	Binary           // #b10
	String
)

// An Expr is a token, or a list of expressions.
type Expr struct {
	Kind         Kind
	Line, Column int32  // from 1; a column counts characters
	Text         string // of a token, with no bars or quotes around it
	Items        []Expr
}

// Is reports whether the expression is a symbol or keyword with this text, and no bars.
func (e *Expr) Is(word string) bool { return e.Text == word && (e.Kind == Symbol || e.Kind == Keyword) }

// IsSymbol reports whether the expression is a symbol, with bars or without.
func (e *Expr) IsSymbol() bool { return e.Kind == Symbol || e.Kind == Quoted }

// Opens reports whether the expression is a list whose first item is the word.
func (e *Expr) Opens(word string) bool { return len(e.Items) > 0 && e.Items[0].Is(word) }

// String returns the expression as a script has it.
func (e *Expr) String() string {
	var text strings.Builder
	e.write(&text)
	return text.String()
}

func (e *Expr) write(text *strings.Builder) {
	switch e.Kind {
	case Quoted:
		text.WriteString("|" + e.Text + "|")
	case String:
		text.WriteString(Quote(e.Text))
	case List:
		text.WriteByte('(')
		for i := range e.Items {
			if i > 0 {
				text.WriteByte(' ')
			}
			e.Items[i].write(text)
		}
		text.WriteByte(')')
	default:
		text.WriteString(e.Text)
	}
}

// Brief is String for a message. It leaves out the end of a long expression.
func (e *Expr) Brief() string { return Abridge(e.String()) }

// Abridge cuts a long text short.
func Abridge(text string) string {
	const most = 60
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "..."
	}
	return text
}

// Quote returns a string literal.
func Quote(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

// Errorf returns a [format.InputError] for a fault at the start of the expression.
func (e *Expr) Errorf(file, text string, args ...any) error {
	return &format.InputError{File: file, Position: format.Position{Line: int64(e.Line)}, Column: int(e.Column), Cause: fmt.Errorf(text, args...)}
}
