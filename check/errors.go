package check

import "github.com/lratify/lratify/format"

type (
	// A Position is a line of a text file, or a byte of a binary one.
	Position = format.Position

	// An InputError says that a file is unreadable or malformed, and where.
	InputError = format.InputError

	// A LimitError says that an input, though it may be valid, is too large.
	LimitError = format.LimitError
)

// An InternalError is a bug in lratify, and says nothing of the proof.
type InternalError struct {
	Message string
	Stack   []byte // of a recovered panic
}

func (e *InternalError) Error() string { return "internal error: " + e.Message }
