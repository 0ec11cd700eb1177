// Package ahead runs the producer of a stream of steps on its own goroutine, a
// bounded way ahead of the consumer.
//
// When the consumer stops early the producer is told to, but is not waited
// for: it may be blocked in a read from a pipe.
package ahead

import (
	"iter"
	"sync/atomic"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/guard"
)

const (
	batches  = 4
	maxSteps = 1 << 11 // in one batch
)

// A batch is handed over once its size reaches most, or reaches least while the consumer
// is waiting. So batches are large just when the consumer is the slower side.
const (
	least    = 1 << 15
	most     = 1 << 17
	stepSize = 32 // what a step counts for, apart from its lists
)

// A parcel belongs to one side at a time, and changes hands through a channel.
type parcel struct {
	Batch
	err error
	_   [cacheLine]byte // keeps one side's writes away from the parcel that the other is reading
}

const cacheLine = 64

// A Pipe carries batches from the producer to the consumer.
type Pipe struct {
	// Both channels have room for every parcel, so sends never block.
	filled, spare chan *parcel
	waiting       atomic.Bool // the consumer has nothing to do
	used          *parcel     // the consumer's previous parcel, which Recycle has yet to give back
}

// Steps returns the same stream, produced ahead.
func Steps(steps format.Steps) format.Steps { return Previewed(steps, nil) }

// Previewed is [Steps], and shows the consumer the Slots of some steps before it yields
// those. The consumer can then load what it will need, so that the cache misses overlap.
func Previewed(steps format.Steps, preview func([]format.Slot)) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		const window = 64
		var pipe Pipe
		var step format.Step
		var slots []format.Slot
		for batch, err := range pipe.Batches(steps) {
			pipe.Recycle()
			for i := range batch.Len() {
				if preview != nil && i%window == 0 {
					slots = batch.appendSlots(slots[:0], i, min(i+window, batch.Len()))
					preview(slots)
				}
				if batch.Unpack(i, &step); !yield(&step, nil) {
					return
				}
			}
			if err != nil {
				yield(nil, err)
			}
		}
	}
}

// Batches is [Steps], with many steps at a time. An error comes after the batch
// beside it, and is the last thing yielded.
func (p *Pipe) Batches(steps format.Steps) iter.Seq2[*Batch, error] {
	return func(yield func(*Batch, error) bool) {
		p.filled, p.spare = make(chan *parcel, batches), make(chan *parcel, batches)
		for range batches {
			p.spare <- new(parcel)
		}
		defer close(p.spare)
		p.waiting.Store(true)
		startApart(func() { p.produce(steps) })
		for next := range p.filled {
			if p.waiting.Store(false); !yield(&next.Batch, next.err) {
				return
			}
			p.Recycle()
			p.used = next
			p.waiting.Store(true)
		}
	}
}

// Recycle gives the previous batch back, and so wakes a producer that has filled all the
// others. The consumer should call it just when it has no more work for a second core.
func (p *Pipe) Recycle() {
	if p.used != nil {
		p.spare <- p.used
		p.used = nil
	}
}

func (p *Pipe) produce(steps format.Steps) {
	defer close(p.filled)
	next := <-p.spare
	err := guard.Run(func() error {
		for step, err := range steps {
			if err != nil {
				return err
			}
			next.add(step)
			if size := next.size(); size >= most || next.Len() == maxSteps || step.Kind == format.Pause || size >= least && p.waiting.Load() && len(p.filled) == 0 {
				p.filled <- next
				if next = <-p.spare; next == nil {
					break
				}
				next.reset()
			}
		}
		return nil
	})
	if next != nil {
		next.err = err
		p.filled <- next
	}
}

// startApart is the go statement, but waits a moment for another processor to take the goroutine.
// Each processor allocates from memory of its own. On the caller's, the goroutine would get its
// loop variables in the same cache lines as the caller's, and then each would slow the other
// at every step, so much that two cores could be slower than one.
func startApart(f func()) {
	const spins = 1 << 19
	var started atomic.Bool
	go func() {
		started.Store(true)
		f()
	}()
	for spin := 0; spin < spins && !started.Load(); spin++ {
	}
}
