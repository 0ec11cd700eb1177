// Package wire reads what all proof formats are made of: letters, and lists of
// numbers that end in 0, as text or in binary.
//
// A number x is given as its code: 2|x|, plus 1 if x is negative.
package wire

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/lratify/lratify/format"
)

// Codes appends the codes of some numbers.
func Codes[N int32 | int64](codes []uint64, numbers []N) []uint64 {
	for _, n := range numbers {
		codes = append(codes, code(int64(n)))
	}
	return codes
}

func code(n int64) uint64 { return uint64(max(n, -n))<<1 | uint64(n)>>63 }

// MaxList is the most numbers that one list of a step may have.
const MaxList = 1 << 28

// Window is how many bytes are read or written at once.
const Window = 1 << 16

// firstWindow is used until a file proves longer, or a job of many tiny proofs would spend its time clearing buffers.
const firstWindow = 1 << 12

// Causes that callers tell apart.
var (
	ErrModel    = errors.New("a model follows the steps, and the formula cannot be read again; give it as a file, or check the model on its own")
	ErrCut      = errors.New("the proof ends inside a step")
	errTooLarge = errors.New("a number does not fit in 64 bits")
)

// A Scanner reads a proof. It is a text Scanner until SetBinary is called.
type Scanner struct {
	// Variables numbers the literals that Clause reads.
	Variables *format.Variables

	// Witnesses, if set, is asked whether a lemma that repeats its first literal has a witness
	// from there on. It is told where the lemma is, and whether that would have pairs.
	Witnesses  func(at format.Position, pairs bool) bool
	sawWitness bool
	builder    WitnessBuilder

	// BeforeRead, if set, is called whenever more of the file has to be read.
	BeforeRead func()

	name   string
	source io.Reader
	err    error // from source; it counts once the buffer is used up
	binary bool

	buffer []byte
	next   int   // index of the first unread byte
	offset int64 // of buffer[0] in the file
	line   int64
	codes  []uint64
	ends   []uint64 // by block of the buffer; empty until findEnds has been through it
}

// NewScanner returns a Scanner whose errors name the file as given.
func NewScanner(name string, source io.Reader) *Scanner {
	return &Scanner{name: name, source: source, buffer: make([]byte, 0, firstWindow+slack), line: 1}
}

// SetBinary chooses the encoding.
func (s *Scanner) SetBinary(binary bool) { s.binary, s.ends = binary, nil }

// IsBinary reports the encoding.
func (s *Scanner) IsBinary() bool { return s.binary }

// Head returns at least the first n bytes, without using them up, unless whole
// tells that no more will come. It must be called before anything is read.
func (s *Scanner) Head(n int) (head []byte, whole bool) {
	s.buffer = slices.Grow(s.buffer, max(0, n-len(s.buffer))+slack)
	s.fill(n)
	return s.buffer, s.err != nil
}

// Position returns the place of the next byte.
func (s *Scanner) Position() format.Position {
	if s.binary {
		return format.Position{Byte: s.offset + int64(s.next) + 1}
	}
	return format.Position{Line: s.line}
}

// Fail returns the error for a cause at the given place.
func (s *Scanner) Fail(at format.Position, cause error) error {
	return &format.InputError{File: s.name, Position: at, Cause: cause}
}

// Start moves to the next step and returns its first byte, which stays unread.
// It passes over what solvers print around a proof, and returns io.EOF at the end.
func (s *Scanner) Start() (byte, error) {
	if s.binary && s.next < len(s.buffer) && (s.buffer[s.next] == 'a' || s.buffer[s.next] == 'd') {
		return s.buffer[s.next], nil
	}
	for {
		b, ok := s.Peek()
		switch {
		case !ok && s.err == io.EOF:
			return 0, io.EOF
		case !ok:
			return 0, s.cut()
		case b == 's' && s.at("s SAT"):
			return 0, s.Fail(s.Position(), ErrModel)
		case b == 'c' || (b == 's' || b == 'o' || b == '%') && slices.ContainsFunc(banners, s.at):
			s.SkipLine()
		default:
			return b, nil
		}
	}
}

// StartLine is Start for a format in which "s" opens a step. It passes over comments only.
func (s *Scanner) StartLine() (byte, error) {
	for {
		switch b, ok := s.Peek(); {
		case !ok && s.err == io.EOF:
			return 0, io.EOF
		case !ok:
			return 0, s.cut()
		case b != 'c':
			return b, nil
		}
		s.SkipLine()
	}
}

// Peek returns the next byte that is not text layout, and leaves it unread.
func (s *Scanner) Peek() (byte, bool) {
	if !s.binary {
		return s.skipLayout()
	}
	if !s.fill(1) {
		return 0, false
	}
	return s.buffer[s.next], true
}

// Skip uses up the byte that Start or Peek returned.
func (s *Scanner) Skip() { s.next++ }

// Number reads one number.
func (s *Scanner) Number() (uint64, error) {
	if s.binary {
		return s.binaryNumber()
	}
	return s.textNumber()
}

// List reads numbers up to a 0. The result is valid until the next call.
func (s *Scanner) List() ([]uint64, error) {
	s.codes = s.codes[:0]
	for len(s.codes) <= MaxList {
		if s.binary && s.binaryRun() || !s.binary && s.textRun() {
			return s.codes, nil
		}
		code, err := s.Number()
		if code == 0 {
			return s.codes, err
		}
		s.codes = append(s.codes, code)
	}
	return nil, s.Fail(s.Position(), &format.LimitError{What: "too many numbers in one step", Limit: MaxList})
}

// Clause reads a list of literals into buffer.
func (s *Scanner) Clause(buffer []format.Lit) ([]format.Lit, error) {
	start := s.Position()
	codes, err := s.List()
	if err != nil {
		return buffer[:0], err
	}
	clause, err := s.Variables.Import(buffer[:0], codes)
	if err != nil {
		return clause, s.Fail(start, err)
	}
	return clause, nil
}

// Literals reads a clause of a formula, as signed numbers up to the largest variable.
func (s *Scanner) Literals(largest int32) ([]int32, error) {
	start := s.Position()
	codes, err := s.List()
	if errors.Is(err, ErrCut) {
		return nil, s.Fail(start, errors.New("the last list does not end in 0"))
	}
	literals := make([]int32, len(codes))
	for i, code := range codes {
		if code>>1 > uint64(largest) {
			return nil, s.Fail(start, &format.LimitError{What: fmt.Sprintf("variable %d is too large", code>>1), Limit: int64(largest)})
		}
		literals[i] = format.Lit(code).Number()
	}
	return literals, err
}

// fill reports whether n unread bytes could be brought into the buffer.
func (s *Scanner) fill(n int) bool { return len(s.buffer)-s.next >= n || s.refill(n) }

func (s *Scanner) refill(n int) bool {
	for len(s.buffer)-s.next < n {
		if s.err != nil {
			return false
		}
		if s.BeforeRead != nil {
			s.BeforeRead()
		}
		s.offset += int64(s.next)
		unread := s.buffer[s.next:]
		if len(s.buffer) == cap(s.buffer)-slack && len(s.buffer) < Window {
			s.buffer = make([]byte, Window, Window+slack)
		}
		kept := copy(s.buffer, unread)
		var read int
		read, s.err = s.source.Read(s.buffer[kept : cap(s.buffer)-slack])
		s.buffer, s.next, s.ends = s.buffer[:kept+read], 0, s.ends[:0]
	}
	return true
}

// cut returns the error for running out of bytes.
func (s *Scanner) cut() error {
	if s.err == io.EOF {
		return s.Fail(s.Position(), ErrCut)
	}
	return s.Fail(s.Position(), s.err)
}
