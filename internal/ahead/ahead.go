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
	batches   = 16
	batchSize = 1 << 13 // in numbers: few enough to stay in the cache
	stepSize  = 32      // what a step counts for, apart from its lists
)

// Steps returns the same stream, produced ahead.
func Steps(steps format.Steps) format.Steps {
	return run(steps, func(s *storage, step *format.Step) {
		step.Clause = keep(&s.lits, step.Clause)
	})
}

// Hinted returns the same stream, produced ahead.
func Hinted(steps format.HintedSteps) format.HintedSteps {
	return run(steps, func(s *storage, step *format.Hinted) {
		step.Clause = keep(&s.lits, step.Clause)
		step.Deleted = keep(&s.slots, step.Deleted)
		step.Hints = keep(&s.slots, step.Hints)
		step.Unknown = keep(&s.ids, step.Unknown)
		step.Cases = keep(&s.cases, step.Cases)
		for i, hints := range step.Cases {
			step.Cases[i] = keep(&s.slots, hints)
		}
	})
}

// storage holds the lists of one batch's steps.
type storage struct {
	lits  []format.Lit
	slots []format.Slot
	ids   []format.Absent
	cases [][]format.Slot
}

// keep copies items to the end of store and returns the copy.
func keep[T any](store *[]T, items []T) []T {
	if len(items) == 0 {
		return nil
	}
	start := len(*store)
	*store = append(*store, items...)
	return (*store)[start:len(*store):len(*store)]
}

// A batch belongs to one side at a time, and changes hands through a channel.
type batch[T any] struct {
	steps []T
	storage
	err error
}

func (b *batch[T]) full() bool {
	return stepSize*len(b.steps)+len(b.lits)+len(b.slots) >= batchSize
}

func (b *batch[T]) reset() {
	b.steps, b.lits, b.slots, b.ids, b.cases = b.steps[:0], b.lits[:0], b.slots[:0], b.ids[:0], b.cases[:0]
}

// run does the work. detach makes a step's slices point into the storage.
func run[T any](steps iter.Seq2[*T, error], detach func(*storage, *T)) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		// Both channels have room for every batch, so sends never block.
		filled, spare := make(chan *batch[T], batches), make(chan *batch[T], batches)
		for range batches {
			spare <- new(batch[T])
		}
		defer close(spare)
		go produce(steps, detach, spare, filled)
		for b := range filled {
			for i := range b.steps {
				if !yield(&b.steps[i], nil) {
					return
				}
			}
			if b.err != nil {
				yield(nil, b.err)
				return
			}
			b.reset()
			spare <- b
		}
	}
}

func produce[T any](steps iter.Seq2[*T, error], detach func(*storage, *T), spare <-chan *batch[T], filled chan<- *batch[T]) {
	defer close(filled)
	b := <-spare
	err := guard.Run(func() error {
		for step, err := range steps {
			if err != nil {
				return err
			}
			b.steps = append(b.steps, *step)
			detach(&b.storage, &b.steps[len(b.steps)-1])
			if b.full() {
				filled <- b
				if b = <-spare; b == nil {
					break
				}
			}
		}
		return nil
	})
	if b != nil {
		b.err = err
		filled <- b
	}
}
