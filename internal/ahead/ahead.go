// Package ahead runs the producer of a stream of steps on its own goroutine, a
// bounded way ahead of the consumer.
//
// When the consumer stops early the producer is told to, but is not waited
// for: it may be blocked in a read from a pipe.
package ahead

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/guard"
)

const batches = 3

// A batch is handed over once it has the most numbers, or the least if the consumer is
// waiting. So batches are large just when the consumer is the slower side.
const (
	least    = 1 << 13
	most     = 1 << 17
	stepSize = 32 // what a step counts for, apart from its lists
)

// A batch belongs to one side at a time, and changes hands through a channel.
type batch struct {
	format.Store
	err error
}

// Steps returns the same stream, produced ahead.
func Steps(steps format.Steps) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		for steps, err := range Batches(steps) {
			for i := range steps {
				if !yield(&steps[i], nil) {
					return
				}
			}
			if err != nil {
				yield(nil, err)
			}
		}
	}
}

// Batches is [Steps], with up to [format.MaxBatch] steps at a time.
func Batches(steps format.Steps) format.Batches {
	return func(yield func([]format.Step, error) bool) {
		// Both channels have room for every batch, so sends never block.
		filled, spare := make(chan *batch, batches), make(chan *batch, batches)
		for range batches {
			spare <- new(batch)
		}
		defer close(spare)
		go produce(steps, spare, filled)
		for b := range filled {
			if !yield(b.Steps, b.err) {
				return
			}
			b.Reset()
			spare <- b
		}
	}
}

func produce(steps format.Steps, spare <-chan *batch, filled chan<- *batch) {
	defer close(filled)
	b := <-spare
	err := guard.Run(func() error {
		for step, err := range steps {
			if err != nil {
				return err
			}
			b.Add(step)
			size := stepSize*len(b.Steps) + b.Numbers()
			if size >= most || len(b.Steps) == format.MaxBatch || size >= least && len(spare) == batches-1 {
				filled <- b
				if b = <-spare; b == nil {
					break
				}
				b.Reserve(format.MaxBatch, most+least)
			}
		}
		return nil
	})
	if b != nil {
		b.err = err
		filled <- b
	}
}
