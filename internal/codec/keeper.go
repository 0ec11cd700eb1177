package codec

import (
	"io"
	"sync"

	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/table"
)

// mostKept is how much of a stream is kept for a second reading.
const mostKept = 1 << 20

// A keeper is a reader that keeps what it has read, unless that is long.
type keeper struct {
	source  io.Reader
	reading sync.Mutex // a reader that has been abandoned may still be in Read

	mu   sync.Mutex
	kept []byte
	lost bool
}

func (k *keeper) Read(p []byte) (int, error) {
	k.reading.Lock()
	defer k.reading.Unlock()
	n, err := k.source.Read(p)
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.lost = k.lost || len(k.kept)+n > mostKept || err != nil && err != io.EOF; k.lost {
		k.kept = nil
	} else {
		if len(k.kept) >= wire.Window {
			k.kept = table.Grow(k.kept, mostKept-len(k.kept)) // in one step, to leave less garbage
		}
		k.kept = append(k.kept, p[:n]...)
	}
	return n, err
}

// head returns what has been read, unless that is long.
func (k *keeper) head() (_ []byte, ok bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.kept, !k.lost
}

// whole reads on to the end, and returns all of the stream unless it is long.
func (k *keeper) whole() (_ []byte, ok bool) {
	if _, ok := k.head(); ok {
		_, _ = io.CopyN(io.Discard, k, mostKept+1) // Read notes a failure
	}
	return k.head()
}
