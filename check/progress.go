package check

import (
	"context"
	"io"
	"sync"
)

// A Phase is a part of a check. A proof that streams is checked while it is read.
type Phase uint8

// The phases, in their order.
const (
	ReadingFormula Phase = iota // Done counts bytes, before decompression
	ReadingProof                // likewise
	FindingHints                // Done counts lemmas, of Total
	Confirming                  // likewise, as the kernel checks the hints
)

func (p Phase) String() string {
	return name([]string{"reading the formula", "reading the proof", "finding hints", "confirming"}, p)
}

// Progress says how far a check has got. Total is 0 if it is not known.
type Progress struct {
	Phase       Phase
	Done, Total int64
}

// A reporter keeps the promises that Options.Progress makes.
type reporter struct {
	mu     sync.Mutex
	report func(Progress)
}

func (r *reporter) send(p Progress) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.report != nil {
		r.report(p)
	}
}

func (r *reporter) stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report = nil
}

// watch returns a reader that reports its progress, and fails once ctx ends.
func (r *run) watch(ctx context.Context, file io.Reader, phase Phase) io.Reader {
	var done int64
	return readerFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		n, err := file.Read(p)
		done += int64(n)
		r.reporter.send(Progress{Phase: phase, Done: done})
		return n, err
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
