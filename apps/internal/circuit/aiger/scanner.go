package aiger

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/trusted"
)

// A scanner reads the lines and bytes of a file that is perhaps compressed.
type scanner struct {
	name    string
	source  *bufio.Reader
	longest int             // how much of a line is kept
	buffer  []byte          // the latest line
	partial bool            // the rest of that line is still to be skipped
	offset  int64           // how many bytes have been read
	at      format.Position // of what is being read
	err     error           // the first; nothing is read after it
}

func newScanner(name string, r io.Reader) *scanner {
	return &scanner{name: name, source: bufio.NewReader(trusted.Unpack(r)), longest: 1 << 20}
}

func (s *scanner) fail(text string, args ...any) {
	if s.err == nil {
		s.err = &format.InputError{File: s.name, Position: s.at, Cause: fmt.Errorf(text, args...)}
	}
}

// note is given every error of the source, so that none passes for the end of the file.
func (s *scanner) note(err error) {
	if s.err == nil && err != nil && err != io.EOF && err != bufio.ErrBufferFull {
		s.err = &format.InputError{File: s.name, Cause: err}
	}
}

// ReadByte makes the scanner an [io.ByteReader].
func (s *scanner) ReadByte() (byte, error) {
	b, err := s.source.ReadByte()
	s.note(err)
	s.offset++
	return b, err
}

// chunk reads to the end of the line or of the source's buffer.
func (s *scanner) chunk() []byte {
	chunk, err := s.source.ReadSlice('\n')
	s.note(err)
	s.offset, s.partial = s.offset+int64(len(chunk)), err == bufio.ErrBufferFull
	return chunk
}

// anyLine returns the next line without the space around it, valid until the next
// call. One that is too long is cut and ends in "…", which only a name or a comment
// can. After binary gates, positions are bytes.
func (s *scanner) anyLine() (text []byte, ok bool) {
	for s.partial && s.err == nil {
		s.chunk()
	}
	if s.err != nil {
		return nil, false
	}
	if s.at.Byte > 0 {
		s.at.Byte = s.offset + 1
	} else {
		s.at.Line++
	}
	s.buffer = append(s.buffer[:0], s.chunk()...)
	for s.partial && len(s.buffer) < s.longest {
		s.buffer = append(s.buffer, s.chunk()...)
	}
	if s.partial {
		s.buffer = append(s.buffer, "…"...)
	}
	return bytes.TrimSpace(s.buffer), s.err == nil && len(s.buffer) > 0
}

// line is anyLine for a place where the file must be text.
func (s *scanner) line() (text []byte, ok bool) {
	text, ok = s.anyLine()
	s.refuseCR(text)
	return text, ok && s.err == nil
}

func (s *scanner) refuseCR(line []byte) {
	if before, _, found := bytes.Cut(line, []byte("\r")); found && utf8.Valid(before) {
		s.fail("a line ends in a carriage return (CR) alone; convert the line ends to LF or CRLF")
	}
}
