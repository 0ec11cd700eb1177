package main

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/term"

	"github.com/lratify/lratify/check"
)

// An input is a file that is opened at its first Read. Opening a named pipe
// waits for a writer, and that wait has to be one that a time limit can end.
// It stays open until the process exits.
type input struct {
	name string
	size int64 // 0 if it is not known
	file *os.File
}

// nameOf returns what messages call an input.
func nameOf(path string) string {
	if path == "-" {
		return "<stdin>"
	}
	return path
}

// checkStdin refuses what would wait on standard input in vain.
func checkStdin(inputs ...string) error {
	switch first := slices.Index(inputs, "-"); {
	case first >= 0 && slices.Contains(inputs[first+1:], "-"):
		return errors.New("two inputs cannot both come from standard input")
	case first >= 0 && term.IsTerminal(int(os.Stdin.Fd())):
		return errors.New("an input is to come from standard input, but that is a terminal")
	}
	return nil
}

func openInput(path string) (*input, error) {
	in := &input{name: nameOf(path)}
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
		in.size = info.Size()
		err = in.open()
	}
	if err != nil {
		return nil, &check.InputError{File: in.name, Cause: &openError{withoutPath(err)}}
	}
	return in, nil
}

// An openError is the cause for a file that cannot be opened.
type openError struct{ error }

func (in *input) open() (err error) {
	if in.file == nil {
		in.file, err = os.Open(in.name)
	}
	return err
}

func (in *input) Read(p []byte) (n int, err error) {
	if err = in.open(); err == nil {
		n, err = in.file.Read(p)
	}
	return n, withoutPath(err)
}

// Seek works on a regular file.
func (in *input) Seek(offset int64, whence int) (int64, error) {
	if in.size == 0 {
		return 0, errors.ErrUnsupported
	}
	return in.file.Seek(offset, whence)
}

// withoutPath leaves out the file's name, which the message gives already.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
