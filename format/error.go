package format

import "fmt"

// A Position is a place in a file's decompressed contents. The zero Position
// stands for the file as a whole.
type Position struct {
	Line int64 `json:"line,omitempty"` // in a text file, counting from 1
	Byte int64 `json:"byte,omitempty"` // in a binary file, counting from 1
}

// In returns "file:line", so that editors can jump there, or "file:@byte".
func (p Position) In(file string) string {
	switch {
	case p.Line > 0:
		return fmt.Sprintf("%s:%d", file, p.Line)
	case p.Byte > 0:
		return fmt.Sprintf("%s:@%d", file, p.Byte)
	}
	return file
}

// String returns "line 3" or "byte 3".
func (p Position) String() string {
	if p.Byte > 0 {
		return fmt.Sprint("byte ", p.Byte)
	}
	return fmt.Sprint("line ", p.Line)
}

// An InputError says that a file is unreadable, malformed or past a limit.
type InputError struct {
	File     string
	Position Position
	Column   int   // from 1, or 0 if it is not known
	Cause    error // a *LimitError for a file that is only too large
}

func (e *InputError) Error() string {
	if e.Column > 0 {
		return fmt.Sprintf("%s:%d: %v", e.Position.In(e.File), e.Column, e.Cause)
	}
	return fmt.Sprintf("%s: %v", e.Position.In(e.File), e.Cause)
}

// Unwrap returns the cause.
func (e *InputError) Unwrap() error { return e.Cause }

// A LimitError says that an input, though it may be valid, is too large.
type LimitError struct {
	What  string
	Limit int64
}

func (e *LimitError) Error() string { return fmt.Sprintf("%s: the limit is %d", e.What, e.Limit) }

// An InternalError is a bug in lratify, and says nothing of the input.
type InternalError struct {
	Message string
	Stack   []byte // of a recovered panic
}

func (e *InternalError) Error() string { return "internal error: " + e.Message }

// Quote names a byte for a message.
func Quote(b byte) string {
	switch {
	case b == '\n' || b == '\r':
		return "end of line"
	case b < ' ' || b > '~':
		return fmt.Sprintf("byte 0x%02x", b)
	}
	return fmt.Sprintf("%q", rune(b))
}
