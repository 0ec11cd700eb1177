package check

import (
	"errors"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/guard"
)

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

// asInternal turns a recovered panic into an InternalError, and leaves other errors alone.
func asInternal(err error) error {
	if crash, ok := errors.AsType[*guard.Panic](err); ok {
		return &InternalError{Message: crash.Message, Stack: crash.Stack}
	}
	return err
}
