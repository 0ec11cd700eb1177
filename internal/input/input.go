// Package input opens the files that a command line names, where "-" is standard input.
//
// Trust: it is trusted to open the right file, and to hand on all of its bytes.
package input

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/term"

	"github.com/lratify/lratify/format"
)

// A File is an input that is opened at its first Read. Opening a named pipe
// waits for a writer, and that wait has to be one that a time limit can end.
// It stays open until the process exits.
type File struct {
	Path string
	Name string // for messages
	Size int64  // 0 if it is not known
	file *os.File
}

// Name returns what messages call an input.
func Name(path string) string {
	if path == "-" {
		return "<stdin>"
	}
	return path
}

// CheckStdin refuses what would wait on standard input in vain.
func CheckStdin(inputs ...string) error {
	switch first := slices.Index(inputs, "-"); {
	case first >= 0 && slices.Contains(inputs[first+1:], "-"):
		return errors.New("two inputs cannot both come from standard input")
	case first >= 0 && term.IsTerminal(int(os.Stdin.Fd())):
		return errors.New("an input is to come from standard input, but that is a terminal")
	}
	return nil
}

// Open refuses a path that is missing or is a directory, with a [*format.InputError].
func Open(path string) (*File, error) {
	in := &File{Path: path, Name: Name(path)}
	info, err := os.Stat(path)
	if path == "-" {
		in.file = os.Stdin
		info, err = os.Stdin.Stat()
	}
	switch {
	case err != nil:
	case info.IsDir():
		err = errors.New("is a directory")
	case info.Mode().IsRegular():
		in.Size = info.Size()
		err = in.open()
	}
	if err != nil {
		return nil, &format.InputError{File: in.Name, Cause: &OpenError{Cause(err)}}
	}
	return in, nil
}

// An OpenError is the cause for a file that cannot be opened.
type OpenError struct{ error }

func (in *File) open() (err error) {
	if in.file == nil {
		in.file, err = os.Open(in.Name)
	}
	return err
}

func (in *File) Read(p []byte) (n int, err error) {
	if err = in.open(); err == nil {
		n, err = in.file.Read(p)
	}
	return n, Cause(err)
}

// Seek works on a regular file.
func (in *File) Seek(offset int64, whence int) (int64, error) {
	if in.Size == 0 {
		return 0, errors.ErrUnsupported
	}
	return in.file.Seek(offset, whence)
}

// Cause strips the path from a file error, for a message that names the file already.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
