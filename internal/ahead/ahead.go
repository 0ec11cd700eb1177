// Package ahead runs the producer of a stream of steps on its own goroutine, a
// bounded way ahead of the consumer.
//
// When the consumer stops early the producer is told to, but is not waited
// for: it may be blocked in a read from a pipe.
package ahead

import (
	"iter"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/guard"
)

const (
	batches  = 3
	maxSteps = 1 << 11 // in one batch
)

// A batch is handed over once its size reaches most, or reaches least while the consumer
// is waiting. So batches are large just when the consumer is the slower side.
const (
	least    = 1 << 13
	most     = 1 << 17
	stepSize = 32 // what a step counts for, apart from its lists
)

// A parcel belongs to one side at a time, and changes hands through a channel.
type parcel struct {
	Batch
	err error
}

// Steps returns the same stream, produced ahead.
func Steps(steps format.Steps) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		var step format.Step
		for batch, err := range Batches(steps) {
			for i := range batch.Len() {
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
func Batches(steps format.Steps) iter.Seq2[*Batch, error] {
	return func(yield func(*Batch, error) bool) {
		// Both channels have room for every parcel, so sends never block.
		filled, spare := make(chan *parcel, batches), make(chan *parcel, batches)
		for range batches {
			spare <- new(parcel)
		}
		defer close(spare)
		go produce(steps, spare, filled)
		for p := range filled {
			if !yield(&p.Batch, p.err) {
				return
			}
			spare <- p
		}
	}
}

func produce(steps format.Steps, spare <-chan *parcel, filled chan<- *parcel) {
	defer close(filled)
	p := <-spare
	err := guard.Run(func() error {
		for step, err := range steps {
			if err != nil {
				return err
			}
			p.add(step)
			if size := p.size(); size >= most || p.Len() == maxSteps || size >= least && len(spare) == batches-1 {
				filled <- p
				if p = <-spare; p == nil {
					break
				}
				p.reset()
			}
		}
		return nil
	})
	if p != nil {
		p.err = err
		filled <- p
	}
}
