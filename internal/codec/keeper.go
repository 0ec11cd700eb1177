package codec

import (
	"io"
	"math"
	"sync"

	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/table"
)

// mostKept is how much of a stream is kept for a second reading, unless more is asked for.
const mostKept = 1 << 20

// A keeper lets a stream be read again from its start. It keeps what has been read, unless that is long.
type keeper struct {
	source  io.Reader
	reading sync.Mutex // a reader that has been abandoned may still be in Read

	mu      sync.Mutex
	kept    []byte
	room    int
	lost    bool
	current *cursor // the only one that may read on
}

// A cursor is one reading of a keeper's stream.
type cursor struct {
	*keeper
	offset int
}

func newKeeper(source io.Reader) *keeper { return &keeper{source: source, room: mostKept} }

// open returns a reader of the whole stream, or nil if its start is lost. Earlier readers are cut off.
func (k *keeper) open() io.Reader {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.lost {
		return nil
	}
	k.current = &cursor{keeper: k}
	return k.current
}

// widen has up to so many bytes kept, and reports whether the start is still there.
func (k *keeper) widen(room int) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.room = max(k.room, room)
	return !k.lost
}

func (c *cursor) Read(p []byte) (int, error) {
	if n, err := c.reread(p); n > 0 || err != nil {
		return n, err
	}
	c.reading.Lock()
	defer c.reading.Unlock()
	if n, err := c.reread(p); n > 0 || err != nil { // an abandoned Read may have ended since
		return n, err
	}
	n, err := c.source.Read(p)
	c.mu.Lock()
	defer c.mu.Unlock()
	room := c.room
	if c.offset += n; c != c.current {
		room = math.MaxInt // the current reader has yet to get these bytes
	}
	if c.lost = c.lost || c.offset > room || c == c.current && err != nil && err != io.EOF; c.lost {
		c.kept = nil
	} else {
		if len(c.kept) >= wire.Window {
			c.kept = table.Grow(c.kept, max(n, mostKept-len(c.kept))) // in one step, to leave less garbage
		}
		c.kept = append(c.kept, p[:n]...)
	}
	return n, err
}

// reread is Read for what has been kept.
func (c *cursor) reread(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c != c.current {
		return 0, io.ErrClosedPipe
	}
	n := copy(p, c.kept[min(c.offset, len(c.kept)):])
	c.offset += n
	return n, nil
}

// head returns what has been read, unless that is long.
func (k *keeper) head() (_ []byte, ok bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.kept, !k.lost && len(k.kept) <= mostKept
}

// whole reads on to the end, and returns all of the stream unless it is long.
func (k *keeper) whole() (_ []byte, ok bool) {
	if _, ok := k.head(); ok {
		if all := k.open(); all != nil {
			_, _ = io.CopyN(io.Discard, all, mostKept+1) // Read notes a failure
		}
	}
	return k.head()
}
