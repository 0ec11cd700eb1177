package lisp_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/apps/thm/internal/lisp"
	"github.com/lratify/lratify/format"
)

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"(check-thm '(a\vb))":             "f:1: byte 0x0b is outside the language",
		"\n\v(check-thm t)":               "f:2: byte 0x0b is outside the language",
		"(check-thm 'é)":                  "f:1: byte 0xc3 is outside the language",
		"(check-thm '|a|)":                "f:1: '|' is outside the language",
		"(check-thm 'a#|b|#)":             "f:1: '#' is outside the language",
		"(check-thm acl2::x)":             `f:1: "acl2::x" is outside the language, in which a colon`,
		"(check-thm 1e5)":                 `f:1: "1e5" is outside the language, whose only numbers`,
		"(check-thm '(a .. b))":           `f:1: ".." is no symbol`,
		"(check-thm '(. a))":              "f:1: a dot may stand only",
		"(check-thm '(a . b c))":          "f:1: only one expression may follow a dot",
		"(in-package \"ACL2\\\")":         "f:1: this string is never closed",
		"(check-thm (symbolp &x))":        "f:1: &x cannot be a variable",
		"(check-thm (equal pi pi))":       "f:1: pi cannot be a variable",
		"(check-thm (let ((* 1)) *))":     "f:1: * cannot be bound here",
		"(defconst *features* 1)":         "f:1: *features* is no new name",
		"(defconst *a* 1 \"note\")":       `f:1: (defconst *a* 1 "note") is outside the language`,
		"(check-thm (let () \"note\" t))": "f:1: a body is one term",
	} {
		if _, err := lisp.Load("f", strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

// An endless reader repeats a byte, and counts how often.
type endless struct {
	b    byte
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.b
	}
	e.read += len(p)
	return len(p), nil
}

func TestEndlessTextIsRefused(t *testing.T) {
	const atOnce, atTheLimit, tooLong = 1 << 20, 17 << 20, "no form ends within 16 MiB"
	for _, c := range []struct {
		start string
		then  byte
		most  int
		want  string
	}{
		{"", 0, atOnce, "byte 0x00"},
		{"(check-thm (f))", ' ', atOnce, "f is outside the language"},
		{"", '(', atOnce, "nested more than 1000 deep"},
		{"", '\'', atOnce, "nested more than 1000 deep"},
		{"(", '"', atOnce, "more than 10000 elements"},
		{"", 'a', atTheLimit, tooLong},
		{"", '\n', atTheLimit, tooLong},
		{"", ';', atTheLimit, tooLong},
		{"#|", 'a', atTheLimit, tooLong},
		{`"`, 'a', atTheLimit, tooLong},
	} {
		rest := &endless{b: c.then}
		_, err := lisp.Load("f", io.MultiReader(strings.NewReader(c.start), rest))
		if err == nil || !strings.Contains(err.Error(), c.want) || rest.read > c.most {
			t.Errorf("%q and then %q: %v, after %d bytes", c.start, c.then, err, rest.read)
		}
	}
}

const sample = "(in-package \"ACL2\") ; a\r\n#| b #| c |# |#\n(defun f (x) \"d\" (cons x '(-1. . :e)))\n(check-thm (f y)) ; g"

func TestReadErrorIsNotTheEnd(t *testing.T) {
	broken := errors.New("the disk is gone")
	for n := range len(sample) + 1 {
		if _, err := lisp.Load("f", io.MultiReader(strings.NewReader(sample[:n]), iotest.ErrReader(broken))); !errors.Is(err, broken) {
			t.Errorf("after %d bytes: %v", n, err)
		}
	}
}

// FuzzLoad checks that any text loads the same at once and a byte at a time, and
// that values survive a round trip.
func FuzzLoad(f *testing.F) {
	f.Add(sample)
	for _, text := range spellings("(). a'", 3) {
		f.Add("(check-thm '(" + text + "))")
	}
	f.Fuzz(func(t *testing.T, text string) {
		outcome := func(r io.Reader) string {
			file, err := lisp.Load("f", r)
			if err == nil {
				return fmt.Sprint(len(file.Conjectures), file.Symbols)
			}
			if _, ok := errors.AsType[*format.InputError](err); !ok {
				t.Errorf("%T: %[1]v", err)
			}
			return err.Error()
		}
		if a, b := outcome(strings.NewReader(text)), outcome(iotest.OneByteReader(strings.NewReader(text))); a != b {
			t.Errorf("%s, but a byte at a time %s", a, b)
		}
		if value, err := lisp.ReadValue(text); err == nil && !strings.Contains(text, `"`) {
			if again, err := lisp.ReadValue(value.String()); err != nil || canonical(again) != canonical(value) {
				t.Errorf("%v reads back as %v: %v", value, again, err)
			}
		}
	})
}
