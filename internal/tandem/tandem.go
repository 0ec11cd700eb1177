// Package tandem reads two pipes that one program writes.
//
// That program may be stuck at a full pipe while its reader waits on the other, for bytes that
// are still in the program's buffer. So while one pipe is waited for, the other is drained.
package tandem

import (
	"io"
	"sync"

	"github.com/lratify/lratify/internal/spool"
)

const (
	chunk    = 1 << 16
	inMemory = 4 << 20 // of what has been drained; the rest goes to a temporary file
)

// A Pair is two streams.
type Pair struct {
	mu      sync.Mutex
	changed *sync.Cond
	sides   [2]side
	apart   bool
	broken  error // why neither can be read any more
}

type side struct {
	pair    *Pair
	source  io.Reader
	queue   *spool.Queue
	err     error // of the source; it counts once the queue is empty
	waiting bool  // its reader is, and the queue is empty
	pumping bool
}

// New returns a Pair, which must be closed, and a reader of each stream.
func New(first, second io.Reader) (p *Pair, _, _ io.Reader) {
	p = new(Pair)
	p.changed = sync.NewCond(&p.mu)
	for i, source := range []io.Reader{first, second} {
		p.sides[i] = side{pair: p, source: source, queue: spool.NewQueue(inMemory), pumping: true}
	}
	go p.pump(&p.sides[0], &p.sides[1])
	go p.pump(&p.sides[1], &p.sides[0])
	return p, &p.sides[0], &p.sides[1]
}

// Separate ends the draining. Each reader then reads its own stream, once it has had what was drained.
func (p *Pair) Separate() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.apart = true
	p.changed.Broadcast()
}

// Close drops what has been drained. It does not wait for a Read that is under way.
func (p *Pair) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.apart, p.broken = true, io.ErrClosedPipe
	for i := range p.sides {
		p.sides[i].queue.Close()
	}
	p.changed.Broadcast()
}

// pump reads a stream whenever either reader is waiting.
func (p *Pair) pump(s, other *side) {
	buffer := make([]byte, chunk)
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.apart && p.broken == nil && s.err == nil {
		if !s.waiting && !other.waiting {
			p.changed.Wait()
			continue
		}
		p.mu.Unlock()
		n, err := s.source.Read(buffer)
		p.mu.Lock()
		if s.err = err; n > 0 && p.broken == nil {
			p.broken = s.queue.Write(buffer[:n]) // the writer would be stuck, and so would the other reader
		}
		s.waiting = s.waiting && n == 0 && s.err == nil
		p.changed.Broadcast()
	}
	s.pumping = false
	p.changed.Broadcast()
}

func (s *side) Read(buffer []byte) (int, error) {
	p := s.pair
	p.mu.Lock()
	for p.broken == nil && s.queue.Len() == 0 && s.pumping {
		if !s.waiting {
			s.waiting = true
			p.changed.Broadcast()
		}
		p.changed.Wait()
	}
	s.waiting = false
	switch {
	case p.broken != nil:
		defer p.mu.Unlock()
		return 0, p.broken
	case s.queue.Len() > 0:
		defer p.mu.Unlock()
		return s.queue.Read(buffer)
	case s.err != nil:
		defer p.mu.Unlock()
		return 0, s.err
	}
	p.mu.Unlock()
	return s.source.Read(buffer)
}
