package check

import "sync"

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

// A reporter keeps the promises that Options makes about its functions.
type reporter struct {
	mu      sync.Mutex
	report  func(Progress)
	stopped bool
}

func (r *reporter) call(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.stopped {
		f()
	}
}

func (r *reporter) send(p Progress) {
	if r.report != nil {
		r.call(func() { r.report(p) })
	}
}

func (r *reporter) stop() { r.call(func() { r.stopped = true }) }
