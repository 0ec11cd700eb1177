package check

import "github.com/lratify/lratify/format"

// hintsPerThread is the least work for which a thread is worth waking.
const hintsPerThread = 1 << 12

// confirmAhead yields the steps of the batches. Before it yields a run of RUP lemmas,
// it has the kernel check them together, on up to so many threads.
//
// All else is as if there were one thread. The caller offers every lemma, in order, and
// [kernel.lemma] accepts at once those that are in the kernel already. From the first
// that was not confirmed, the rest of the run is checked one by one, and so the first
// bad lemma is the one that is reported.
func confirmAhead(k *kernel, batches format.Batches, threads int) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		b := batcher{kernel: k, threads: threads}
		for steps, err := range batches {
			worthwhile := hintsIn(steps) >= 2*hintsPerThread
			for len(steps) > 0 {
				run := len(steps)
				if worthwhile {
					run = max(1, b.confirm(steps))
				}
				for i := range run {
					if !yield(&steps[i], nil) {
						return
					}
				}
				steps = steps[run:]
			}
			if err != nil {
				yield(nil, err)
			}
		}
	}
}

func hintsIn(steps []format.Step) (hints int) {
	for i := range steps {
		hints += len(steps[i].Hints)
	}
	return hints
}

type batcher struct {
	kernel  *kernel
	threads int
	hints   [][]format.Slot // of the staged lemmas
}

// confirm has the kernel check the run that the steps begin with, and returns its length.
// A run has deletions, which are left for later, and RUP lemmas that can be staged.
func (b *batcher) confirm(steps []format.Step) (run int) {
	b.hints = b.hints[:0]
	for ; run < len(steps); run++ {
		step := &steps[run]
		if step.Kind == format.Free {
			continue
		}
		if step.Kind != format.AddRUP || !b.kernel.Stage(step.Slot, step.Clause) {
			break
		}
		b.hints = append(b.hints, step.Hints)
	}
	b.kernel.confirmed = b.kernel.Commit(b.hints, min(b.threads, hintsIn(steps[:run])/hintsPerThread))
	return run
}
