package refine_test

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/refine"
)

// A batcher is a kernel that takes each run of RUP lemmas as one batch.
type batcher struct {
	kernel flat.Kernel
	hints  [][]flat.Slot // of the staged lemmas
}

// take is refine.Apply, but that a bad lemma may be reported by a later call.
func (b *batcher) take(step *format.Step) error {
	if step.Kind == format.AddRUP && b.kernel.Stage(step.Slot, step.Clause) {
		b.hints = append(b.hints, slices.Clone(step.Hints))
		return nil
	}
	if staged, live := len(b.hints), b.commit(); live < staged {
		return fmt.Errorf("the kernel confirms only %d lemmas of a batch of %d", live, staged)
	}
	return refine.Apply(&b.kernel, step)
}

// commit returns how many of the staged lemmas become live. It confirms the last first,
// so that each is checked before those that it cites.
func (b *batcher) commit() int {
	for lemma, hints := range slices.Backward(b.hints) {
		b.kernel.Confirm(lemma%3, lemma, hints)
	}
	b.hints = nil
	return b.kernel.Commit()
}
