package check

import (
	"sync"
	"sync/atomic"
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

// An observer is told how a check goes, from any goroutine. It keeps the promises
// that Options makes about its functions.
type observer struct {
	mu         sync.Mutex
	onProgress func(Progress)
	onWarning  func(Warning)
	stopped    bool

	// rejected is the answer if the check is cut short after the proof has failed.
	rejected atomic.Pointer[outcome]
}

func (o *observer) call(f func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.stopped {
		f()
	}
}

func (o *observer) stop() { o.call(func() { o.stopped = true }) }

func (o *observer) warn(w Warning) { o.call(func() { o.onWarning(w) }) }

func (o *observer) progress(p Progress) {
	if o.onProgress != nil {
		o.call(func() { o.onProgress(p) })
	}
}

// reading returns a function that reports how many bytes have been read in a phase.
func (o *observer) reading(phase Phase) func(int64) {
	return func(bytes int64) { o.progress(Progress{Phase: phase, Done: bytes}) }
}

func (o *observer) noteRejection(result Result, err error) { o.rejected.Store(&outcome{result, err}) }
