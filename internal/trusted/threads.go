package trusted

import (
	"runtime"
	"sync/atomic"

	"github.com/lratify/lratify/flat"
)

// shares is how many parts a batch is cut into for each thread. A thread takes one at a time.
const shares = 24

// spins is how often the caller looks whether the other threads are done, before it lets
// other goroutines run. Were it to sleep, it might wake on another core, away from its cache.
const spins = 1 << 16

// spacing leaves a worker unused between any two, so that they share no cache line.
const spacing = 2

// Stage is [flat.Kernel.Stage].
func (k *Kernel) Stage(slot flat.Slot, clause []flat.Lit) bool { return k.checker.Stage(slot, clause) }

// Commit confirms each staged lemma by its hints, on up to the given number of threads,
// and then calls [flat.Kernel.Commit].
//
// This is the only place where the kernel runs on several threads. The theorem for
// threads asks three things of it: each thread has a worker of its own, each lemma
// goes to only one thread, and no other method is called until every Confirm has returned.
func (k *Kernel) Commit(hints [][]flat.Slot, threads int) int {
	threads = max(1, min(threads, flat.MaxWorkers/spacing))
	share := 1 + len(hints)/(shares*threads)
	var taken, done atomic.Int64
	confirm := func(worker int) {
		for {
			first := int(taken.Add(int64(share))) - share
			if first >= len(hints) {
				return // so a thread that starts late does not touch the kernel
			}
			end := min(first+share, len(hints))
			for lemma := first; lemma < end; lemma++ {
				k.checker.Confirm(worker, lemma, hints[lemma])
			}
			done.Add(int64(end - first))
		}
	}
	for thread := 1; thread < threads; thread++ {
		go confirm(thread * spacing)
	}
	confirm(0)
	for spin := 0; int(done.Load()) < len(hints); spin++ {
		if spin >= spins {
			runtime.Gosched()
		}
	}
	return k.checker.Commit()
}
