package check

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/ahead"
)

// hintsPerThread is the least work for which a thread is worth waking.
const hintsPerThread = 1 << 12

// confirmAhead yields the steps, which another goroutine produces ahead of it. Before it yields a
// run of RUP lemmas, it has the kernel check them together, on up to the given number of threads.
//
// All else is as if there were one thread. The caller offers every lemma, in order, and
// [kernel.lemma] accepts at once those that are in the kernel already. From the first
// that was not confirmed, the rest of the run is checked one by one, and so the first
// bad lemma is the one that is reported.
func confirmAhead(k *kernel, steps format.Steps, threads int) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		runs := runConfirmer{kernel: k, threads: threads}
		var pipe ahead.Pipe
		var step format.Step
		for batch, err := range pipe.Batches(steps) {
			// The step at end is checked alone, and a new run begins after it. A batch with
			// too few hints for two threads has no run.
			end := batch.Len()
			if batch.Hints() >= 2*hintsPerThread {
				end = runs.confirm(batch, 0)
			}
			pipe.Recycle()
			for i := range batch.Len() {
				if i > end {
					end = runs.confirm(batch, i)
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

// A runConfirmer has the kernel check runs of RUP lemmas, each run on several threads.
type runConfirmer struct {
	kernel  *kernel
	threads int
	hints   [][]format.Slot // of the staged lemmas
}

// confirm has the kernel check the run that begins at a step, and returns where it ends.
// A run has RUP lemmas that can be staged, and deletions, which are left for later.
//
// Putting off a deletion is safe only because the steps never cite a clause that they have
// deleted (a reader gives such a hint a slot that holds none), and never free an empty slot,
// which a later lemma of the run might have taken by then.
func (r *runConfirmer) confirm(batch *ahead.Batch, start int) (end int) {
	var step format.Step
	hints, work := r.hints[:0], 0
	for end = start; end < batch.Len(); end++ {
		if batch.Unpack(end, &step); step.Kind == format.Free {
			continue
		}
		if step.Kind != format.AddRUP || !r.kernel.Stage(step.Slot, step.Clause) {
			break
		}
		hints, work = append(hints, step.Hints), work+len(step.Hints)
	}
	r.hints, r.kernel.confirmed = hints, r.kernel.Commit(hints, min(r.threads, work/hintsPerThread))
	return end
}
