package trusted

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
)

// A Call is one line of a user's interactions with a solver.
type Call struct {
	// Letter is 'i' for an input, 'q' for a query, 's' for its status, and 'm', 'v', 'u' or
	// 'f' for its conclusion. It is 0 at the end of the file.
	Letter   byte
	Literals []int32
	Status   string // such as "SATISFIABLE"
	Line     int64
}

// A callReader reads an ICNF file, or one of cubes, a word at a time.
type callReader struct {
	name  string
	bytes *bufio.Reader
	line  int64
	word  []byte
	last  byte // the latest that has been read

	headerLine int64 // 0 if there is no header
}

// read reads the next call, into the same buffer as the last.
func (r *callReader) read(call *Call) error {
	call.Letter, call.Literals = 0, call.Literals[:0]
	err := r.nextWord()
	if call.Line = r.line; err == io.EOF {
		return nil
	}
	switch word := string(r.word); {
	case err != nil:
	case r.line == r.headerLine: // or counts that end with 0 would be taken for an input
		err = fmt.Errorf("the header takes no counts, but has %q after it", word)
	case word == "s":
		err = r.nextWord()
		if call.Letter, call.Status = 's', string(r.word); err == nil && call.Status != "SATISFIABLE" && call.Status != "UNSATISFIABLE" && call.Status != "UNKNOWN" {
			err = fmt.Errorf("a status is SATISFIABLE, UNSATISFIABLE or UNKNOWN, not %q", call.Status)
		}
	case len(word) == 1 && strings.Contains("iqamvuf", word):
		if call.Letter = word[0]; word == "a" {
			call.Letter = 'q'
		}
		if err = r.nextWord(); err == nil {
			err = r.literals(call)
		}
	case len(word) == 1 && strings.Contains("ldwr", word):
		err = ErrProofStep
	default:
		call.Letter = 'i'
		err = r.literals(call)
	}
	return r.fail(err)
}

// ErrProofStep says that a file which should hold a user's calls is a solver's proof.
var ErrProofStep = errors.New("this line belongs in a proof, and not among a user's interactions")

func (r *callReader) fail(err error) error {
	if err == io.EOF {
		err = errors.New("the file ends inside a line")
	}
	if err == nil {
		return nil
	}
	return &format.InputError{File: r.name, Position: format.Position{Line: r.line}, Cause: err}
}

// literals reads up to a 0, starting with the word at hand.
func (r *callReader) literals(call *Call) error {
	for {
		digits, sign, variable := r.word, int32(1), int32(0)
		if digits[0] == '-' && len(digits) > 1 {
			digits, sign = digits[1:], -1
		}
		for _, digit := range digits {
			if digit < '0' || digit > '9' {
				return fmt.Errorf("%q is not a literal", r.word)
			}
			if int(variable)*10+int(digit-'0') > flat.MaxVariable {
				return &format.LimitError{What: fmt.Sprintf("variable %s is too large", digits), Limit: flat.MaxVariable}
			}
			variable = 10*variable + int32(digit-'0')
		}
		switch {
		case variable == 0 && sign < 0:
			return errors.New("-0 is not a literal")
		case variable == 0:
			return nil
		case len(call.Literals) == flat.MaxSize:
			return &format.LimitError{What: "too many literals in one line", Limit: flat.MaxSize}
		}
		call.Literals = append(call.Literals, sign*variable)
		if err := r.nextWord(); err != nil {
			return err
		}
	}
}

// nextWord passes over white space and comments, and reads a word and the byte after it.
// It reads no further, so that it does not wait on a pipe for nothing.
func (r *callReader) nextWord() error {
	const longest = 64
	r.word = r.word[:0]
	for inComment := false; ; {
		switch b, err := r.nextByte(); {
		case err == io.EOF && len(r.word) > 0:
			return nil
		case err != nil:
			return err
		case b == ' ' || '\t' <= b && b <= '\r':
			if inComment = inComment && b != '\n' && b != '\r'; len(r.word) > 0 {
				return nil
			}
		case inComment || b == 'c' && len(r.word) == 0:
			inComment = true
		case len(r.word) == longest:
			return fmt.Errorf("%q is neither a letter nor a literal", r.word)
		default:
			r.word = append(r.word, b)
		}
	}
}

// nextByte reads one, and keeps count of the line that it is in.
func (r *callReader) nextByte() (byte, error) {
	b, err := r.bytes.ReadByte()
	if r.last == '\n' || r.last == '\r' && b != '\n' {
		r.line++
	}
	r.last = b
	return b, err
}

// FirstInput returns the next input among the calls that have already come, or nil. It takes none of
// them, and no verdict rests on it.
func (q *Queries) FirstInput() []int32 {
	var call Call
	if q.Peek(&call) != nil || q.reader == nil {
		return nil
	}
	buffered, _ := q.reader.bytes.Peek(q.reader.bytes.Buffered())
	for ahead := (callReader{bytes: bufio.NewReader(bytes.NewReader(buffered)), line: 1}); call.Letter != 'i'; {
		if ahead.read(&call) != nil || call.Letter == 0 {
			return nil
		}
	}
	return append([]int32{}, call.Literals...)
}
