package codec

import (
	"io"
	"sync"
)

// Rewindable returns a function that gives a reader of the file from where it is now,
// or nil if the file cannot seek. Each such reader cuts off the one before.
func Rewindable(file io.Reader) func() io.Reader {
	seeker, ok := file.(io.ReadSeeker)
	if !ok {
		return nil
	}
	start, err := seeker.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	r := &rewinder{file: seeker, start: start}
	return func() io.Reader {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.current = &pass{rewinder: r, mustSeek: r.current != nil}
		return r.current
	}
}

type rewinder struct {
	mu      sync.Mutex // a reader that has been abandoned may still be in Read
	file    io.ReadSeeker
	start   int64
	current *pass
}

// A pass is one reading of a rewinder's file.
type pass struct {
	*rewinder
	mustSeek bool
}

func (p *pass) Read(buffer []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p != p.current {
		return 0, io.ErrClosedPipe
	}
	if p.mustSeek {
		if _, err := p.file.Seek(p.start, io.SeekStart); err != nil {
			return 0, err
		}
		p.mustSeek = false
	}
	return p.file.Read(buffer)
}
