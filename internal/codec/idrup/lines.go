// Package idrup reads the proofs of incremental solvers, as text or in binary: IDRUP, and
// LIDRUP, which has ids and hints.
package idrup

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
)

// A Line is a step as the file has it.
type Line struct {
	Position format.Position

	// Letter is 'i', 'l', 'd', 'w', 'r' or 'q', or what ends a query: 'm' for a
	// model, 'u' for a core, or '?' for no answer.
	Letter byte

	ID     uint64       // in LIDRUP, of an input or a lemma
	Clause []format.Lit // or the assumptions, the model or the core
	Codes  []uint64     // in LIDRUP, twice each hint, or each id that the line names
}

// Lines reads a proof a line at a time. It joins each status with its conclusion.
type Lines struct {
	Header string // "idrup" or "lidrup", once that has been read

	s       *wire.Scanner
	linear  bool
	line    Line
	begun   bool
	inQuery bool
	asked   bool // there has been a query
}

// NewLines returns a reader of IDRUP or, if linear is set, of LIDRUP.
func NewLines(s *wire.Scanner, linear bool) *Lines { return &Lines{s: s, linear: linear} }

// Next returns the next line, which is valid until the next call, or io.EOF.
func (r *Lines) Next() (*Line, error) {
	letter, err := r.letter()
	if letter == 'p' && !r.begun {
		if r.Header = r.s.Word(); r.Header != "idrup" && r.Header != "lidrup" {
			header := r.Header
			r.Header = ""
			return nil, r.fail(`the header is "p idrup" or "p lidrup", not "p %s"`, header)
		}
		letter, err = r.letter()
	}
	for r.begun = true; err == nil && letter == 'e'; letter, err = r.letter() {
		// CaDiCaL lists here what it had assigned when it gave up.
		if _, err := r.s.List(); err != nil {
			return nil, err
		}
	}
	if err != nil {
		return nil, err
	}
	line := &r.line
	switch line.Letter, line.Clause, line.Codes = letter, line.Clause[:0], nil; {
	case letter == 's' && r.inQuery:
		r.inQuery = false
		err = r.answer()
	case letter == 's' && r.asked:
		err = r.trailer()
	case letter == 'q' && r.inQuery:
		err = r.fail("a query begins before the last one has its status")
	case letter == 'q':
		r.inQuery, r.asked = true, true
		line.Clause, err = r.s.Clause(line.Clause)
	case letter == 'i' || letter == 'l':
		err = r.addition()
	case !strings.ContainsRune("dwr", rune(letter)):
		err = r.fail("a step of an incremental proof opens with one of i, q, l, d, w and r, or with s inside a query, not %s", format.Quote(letter))
	case r.linear:
		err = r.ids()
	default:
		line.Clause, err = r.s.Clause(line.Clause)
	}
	return line, err
}

func (r *Lines) fail(text string, args ...any) error {
	return r.s.Fail(r.line.Position, fmt.Errorf(text, args...))
}

// letter moves past the letter of the next line. A line with none is an input, or inside a query a lemma.
func (r *Lines) letter() (byte, error) {
	letter, err := r.s.StartLine()
	switch r.line.Position = r.s.Position(); {
	case err != nil:
		return 0, err
	case r.s.IsBinary() || letter != '-' && (letter < '0' || letter > '9'):
		if r.s.Skip(); letter == 'a' && !r.s.IsBinary() {
			return 'q', nil
		}
		return letter, nil
	case r.inQuery:
		return 'l', nil
	}
	return 'i', nil
}

func (r *Lines) addition() (err error) {
	line := &r.line
	if !r.linear {
		line.Clause, err = r.s.Clause(line.Clause)
		return err
	}
	codes, err := r.s.List() // the id too, as a list is quicker to read than a number
	if err != nil {
		return err
	}
	if len(codes) == 0 || codes[0] < 2 || codes[0]&1 == 1 {
		return r.fail("in LIDRUP a clause opens with its id, which is positive")
	}
	line.ID = codes[0] >> 1
	if line.Clause, err = r.s.Variables.Import(line.Clause, codes[1:]); err != nil {
		return r.s.Fail(line.Position, err)
	}
	if line.Letter == 'i' {
		return nil
	}
	return r.ids()
}

func (r *Lines) ids() (err error) {
	r.line.Codes, err = r.s.List()
	var signs uint64
	for _, code := range r.line.Codes {
		signs |= code
	}
	if err == nil && signs&1 == 1 {
		return r.fail("the ids of LIDRUP are positive, as it has no RAT")
	}
	return err
}

// status reads the word of one, and returns the letter of the line that it makes.
func (r *Lines) status() (byte, error) {
	switch r.s.Peek(); {
	case r.s.Take("UNKNOWN"):
		return '?', nil
	case r.s.Take("SATISFIABLE"):
		return 'm', nil
	case r.s.Take("UNSATISFIABLE"):
		return 'u', nil
	}
	return 0, r.fail("a status is SATISFIABLE, UNSATISFIABLE or UNKNOWN")
}

// answer reads a status, and then its conclusion.
func (r *Lines) answer() error {
	line, status := &r.line, r.line.Position
	want, err := r.status()
	if line.Letter = want; err != nil || want == '?' {
		return err
	}
	letter, err := r.letter()
	switch line.Letter = letter; {
	case letter == 'U':
		return r.fail("the solver had a constraint, which no line of the proof gives, so its answer cannot be checked")
	case errors.Is(err, io.EOF) || err == nil && letter != want:
		return &format.Misstep{Fault: format.NoConclusion, Step: format.Step{Position: status}}
	case err != nil:
		return err
	}
	if line.Clause, err = r.s.Clause(line.Clause); err != nil || !r.linear || want == 'm' {
		return err
	}
	return r.ids()
}

// trailer reads the solver's own answer, which ends a proof that it wrote to standard output. It returns
// io.EOF only if nothing else follows, so that a stray status does not hide the rest of the proof.
func (r *Lines) trailer() error {
	r.s.Take(" ") // it is text, even after a binary proof
	if _, err := r.status(); err != nil {
		return err
	}
	for {
		switch next, err := r.s.StartLine(); {
		case err != nil:
			return err
		case next != 'v' && next != '\r' && next != '\n':
			return r.fail("this status is of no query")
		}
		r.s.SkipLine()
	}
}
