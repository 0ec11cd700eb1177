package trusted

import (
	"sync"
	"sync/atomic"

	"github.com/lratify/lratify/flat"
)

// share is how many lemmas a thread takes at a time.
const share = 8

// spacing leaves a worker unused between any two, so that they share no cache line.
const spacing = 2

// Stage is [flat.Kernel.Stage].
func (k *Kernel) Stage(slot flat.Slot, clause []flat.Lit) bool {
	k.changed = true
	return k.checker.Stage(slot, clause)
}

// Commit confirms each staged lemma by its hints, on up to the given number of threads,
// and then calls [flat.Kernel.Commit].
//
// This is the only place where the kernel runs on several threads. The theorem for
// threads asks three things of it: each thread has a worker of its own, each lemma
// goes to only one thread, and no other method is called until all have returned.
func (k *Kernel) Commit(hints [][]flat.Slot, threads int) int {
	var taken atomic.Int64
	confirm := func(worker int) {
		for {
			first := int(taken.Add(share)) - share
			if first >= len(hints) {
				return
			}
			for lemma := first; lemma < min(first+share, len(hints)); lemma++ {
				k.checker.Confirm(worker, lemma, hints[lemma])
			}
		}
	}
	var others sync.WaitGroup
	for thread := 1; thread < min(threads, flat.MaxWorkers/spacing); thread++ {
		others.Go(func() { confirm(thread * spacing) })
	}
	confirm(0)
	others.Wait()
	return k.checker.Commit()
}
