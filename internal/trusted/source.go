package trusted

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strconv"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/dimacs"
)

// mostKept is how much of a file that cannot seek is kept, so that it can be read again.
const mostKept = 1 << 20

// ErrGone says that a formula has been read, and cannot be read again.
var ErrGone = errors.New("the formula cannot be read again")

// A Source is a DIMACS file, which may be compressed.
type Source struct {
	Name          string
	File          io.Reader
	LenientHeader bool

	// Progress, if set, is told how many bytes of the file have been read.
	Progress func(bytes int64)

	again func() (io.Reader, error) // returns the file from its start; nil before the first Load
	whole bool                      // the file can seek, or all of it has been kept
}

// Load gives a new kernel every byte of the file, and then its end. It may be called
// again, if the file can seek or is short.
func (s *Source) Load(ctx context.Context) (*Kernel, error) {
	file, err := s.open()
	if err != nil {
		return nil, err
	}
	k := new(Kernel)
	if s.LenientHeader {
		k.checker.IgnoreCounts()
	}
	contents, buffer := Unpack(Watch(ctx, file, s.Progress)), make([]byte, 1<<14)
	for {
		n, err := contents.Read(buffer)
		fault := k.checker.Feed(buffer[:n])
		if err == io.EOF {
			fault = k.checker.End()
		}
		switch {
		case fault != flat.NoFault:
			return nil, dimacs.Error(s.Name, &k.checker, fault)
		case err == io.EOF:
			return k, nil
		case err != nil:
			return nil, &format.InputError{File: s.Name, Position: format.Position{Line: int64(k.checker.Line())}, Cause: err}
		}
	}
}

// Reloadable reports whether Load, which has succeeded once, can be called again.
func (s *Source) Reloadable() bool { return s.whole }

// open returns a reader of the whole file.
func (s *Source) open() (io.Reader, error) {
	if s.again != nil {
		return s.again()
	}
	if seeker, ok := s.File.(io.Seeker); ok {
		if start, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			s.whole = true
			s.again = func() (io.Reader, error) {
				if _, err := seeker.Seek(start, io.SeekStart); err != nil {
					return nil, ErrGone
				}
				return s.File, nil
			}
			return s.File, nil
		}
	}
	var kept []byte
	s.again = func() (io.Reader, error) {
		if !s.whole {
			return nil, ErrGone
		}
		return bytes.NewReader(kept), nil
	}
	return readerFunc(func(p []byte) (int, error) {
		n, err := s.File.Read(p)
		if len(kept) <= mostKept {
			kept = append(kept, p[:n]...)
			s.whole = err == io.EOF
		}
		return n, err
	}), nil
}

// Watch returns a reader that fails once the context ends, and tells progress, if
// that is set, how many bytes it has read.
func Watch(ctx context.Context, file io.Reader, progress func(bytes int64)) io.Reader {
	var done int64
	return readerFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		n, err := file.Read(p)
		if done += int64(n); progress != nil {
			progress(done)
		}
		return n, err
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// A Builder loads a kernel with clauses that a Go program gives. It spells them as
// DIMACS for the proved parser, so that the same theorem holds as for a file.
type Builder struct {
	kernel *Kernel
	text   []byte
}

// NewBuilder returns a Builder with no clauses.
func NewBuilder() *Builder {
	k := new(Kernel)
	k.checker.IgnoreCounts()
	k.checker.Feed([]byte("p cnf 0 0\n"))
	return &Builder{kernel: k}
}

// Add loads a clause. After an error other than that for a literal 0, the kernel refuses everything.
func (b *Builder) Add(clause []int32) error {
	b.text = b.text[:0]
	for _, l := range clause {
		if l == 0 {
			return errors.New("0 is not a literal")
		}
		b.text = append(strconv.AppendInt(b.text, int64(l), 10), ' ')
	}
	b.text = append(b.text, "0\n"...)
	if fault := b.kernel.checker.Feed(b.text); fault != flat.NoFault {
		return dimacs.Cause(&b.kernel.checker, fault)
	}
	return nil
}

// End returns the kernel. The Builder must not be used again.
func (b *Builder) End() *Kernel {
	k := b.kernel
	k.checker.End()
	b.kernel = nil
	return k
}
