package explain

import (
	"errors"
	"io"
	"sync"
)

// A recording keeps what is read of a stream, and so can seek within that. The check
// needs to: in a stream that it cannot read again, it looks for witnesses only near the start.
type recording struct {
	mu     sync.Mutex // a reader that the check has abandoned may still be in Read
	source io.Reader
	kept   []byte
	offset int64
}

func (r *recording) Read(p []byte) (n int, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if n = copy(p, r.kept[r.offset:]); n == 0 {
		n, err = r.source.Read(p)
		r.kept = append(r.kept, p[:n]...)
	}
	r.offset += int64(n)
	return n, err
}

func (r *recording) Seek(offset int64, whence int) (int64, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if whence == io.SeekCurrent {
		offset += r.offset
	}
	if whence == io.SeekEnd || offset < 0 || offset > int64(len(r.kept)) {
		return r.offset, errors.ErrUnsupported
	}
	r.offset = offset
	return offset, nil
}

// whole reads the rest of the stream, and returns all of it.
func (r *recording) whole() ([]byte, error) {
	_, err := io.Copy(io.Discard, r)
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.kept, err
}
