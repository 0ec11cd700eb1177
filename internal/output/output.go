// Package output writes a command's files so that they appear whole or not at
// all, and so that a failure leaves what was there.
package output

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/lratify/lratify/internal/guard"
	"github.com/lratify/lratify/internal/input"
)

// A File is a path, or "-" for standard output, and what is to be written there.
// The suffixes .gz, .bz2, .xz, .zst and .lz4 compress it.
type File struct {
	Path  string
	Write func(io.Writer) error
}

// An Error says that an output could not be written.
type Error struct {
	Path  string
	Cause error
}

func (e *Error) Error() string {
	if e.Path == "-" {
		return fmt.Sprintf("cannot write to standard output: %v", e.Cause)
	}
	return fmt.Sprintf("cannot write %s: %v", e.Path, e.Cause)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }

// failed leaves out the path in the cause, which may be a temporary file's.
func failed(path string, cause error) error {
	return &Error{Path: path, Cause: input.Cause(cause)}
}

// Write writes the files. A regular file is written beside its place, and all are
// moved there at the end. Pipes and devices are written in their order, once
// the others are ready. With durable set, every file is on the disk by the time
// that Write returns; otherwise only those that replace another.
//
// Write returns as soon as the context ends, even if a pipe is blocked.
func Write(ctx context.Context, durable bool, files ...File) error {
	if len(files) == 0 {
		return nil
	}
	b := &batch{durable: durable}
	defer b.discard()
	if _, err := guard.Await(ctx, func() (struct{}, error) { return struct{}{}, b.write(ctx, files) }); err != nil {
		return err
	}
	for _, d := range b.drafts {
		if err := os.Rename(d.path, d.place); err != nil {
			return failed(d.place, errors.Unwrap(err))
		}
	}
	return nil
}

// A draft is a temporary file, and where it is to go.
type draft struct{ path, place string }

type batch struct {
	durable bool

	mu     sync.Mutex // the writer may outlive Write
	drafts []draft
	over   bool
}

func (b *batch) discard() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.over = true
	for _, d := range b.drafts {
		_ = os.Remove(d.path) // it is gone if it was moved
	}
}

func (b *batch) write(ctx context.Context, files []File) error {
	var streams []File
	for _, file := range files {
		t, err := locate(file.Path)
		if err == nil && t.stream() {
			streams = append(streams, file)
		} else if err == nil {
			err = b.writeDraft(ctx, t, file)
		}
		if err != nil {
			return failed(file.Path, err)
		}
	}
	for _, file := range streams {
		if err := writeStream(ctx, file); err != nil {
			return failed(file.Path, err)
		}
	}
	return nil
}

func writeStream(ctx context.Context, file File) error {
	if IsStdout(file.Path) {
		return file.Write(cancellable{ctx, os.Stdout})
	}
	stream, err := os.OpenFile(file.Path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return cmp.Or(file.encode(cancellable{ctx, stream}), stream.Close())
}

// draftPrefix opens the names of a process's drafts, which are hidden.
func draftPrefix(process int) string { return fmt.Sprintf(".lratify-%d-", process) }

func draftPath(place string) string {
	return filepath.Join(filepath.Dir(place), draftPrefix(os.Getpid())+rand.Text()[:12])
}

// RemoveDrafts removes what a process that has died had begun to write for the outputs.
func RemoveDrafts(outputs []Output, process int) {
	for _, o := range outputs {
		dir := filepath.Dir(Resolve(o.Path))
		names, _ := fs.Glob(os.DirFS(dir), draftPrefix(process)+"*") // the pattern is well formed
		for _, name := range names {
			_ = os.Remove(filepath.Join(dir, name)) // there is a worse failure to report
		}
	}
}

func (b *batch) create(t target) (*os.File, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.over {
		return nil, context.Canceled
	}
	path, mode := draftPath(t.path), fs.FileMode(0o666)
	if t.info != nil {
		mode = 0o600 // until it takes the old file's
	}
	b.drafts = append(b.drafts, draft{path: path, place: t.path})
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

func (b *batch) writeDraft(ctx context.Context, t target, file File) error {
	draft, err := b.create(t)
	if err != nil {
		return err
	}
	err = file.encode(cancellable{ctx, draft})
	if err == nil && (t.info != nil || b.durable) {
		err = draft.Sync()
	}
	if err == nil && t.info != nil {
		err = draft.Chmod(t.info.Mode().Perm())
	}
	return cmp.Or(err, draft.Close())
}

type cancellable struct {
	ctx context.Context
	io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := context.Cause(c.ctx); err != nil {
		return 0, err
	}
	return c.Writer.Write(p)
}

// String returns a function for [File] that writes the text.
func String(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}
