// Package parallel spreads independent pieces of work over the cores.
package parallel

import (
	"context"
	"os"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/lratify/lratify/internal/guard"
)

// Cores returns how many this process has been given. Slurm may give it fewer than the system lets it use.
func Cores() int {
	cores := runtime.GOMAXPROCS(0)
	for _, variable := range []string{"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"} {
		if given, _ := strconv.Atoi(os.Getenv(variable)); given > 0 {
			cores = min(cores, given)
		}
	}
	return cores
}

// Each calls do for each number below count, on so many goroutines, or for 0 on one for each core. The calls begin
// in order, and none begins after an error. So the error that is returned, that of the lowest number, is always the same.
func Each(ctx context.Context, jobs, count int, do func(i int) error) error {
	if jobs == 0 && count > 1 {
		jobs = Cores()
	}
	var (
		next    atomic.Int64
		running sync.WaitGroup
		mu      sync.Mutex
		lowest  = count
		failure error
	)
	work := func() {
		for i := int(next.Add(1) - 1); i < count && ctx.Err() == nil; i = int(next.Add(1) - 1) {
			if err := guard.Run(func() error { return do(i) }); err != nil {
				next.Store(int64(count))
				mu.Lock()
				if i < lowest {
					lowest, failure = i, err
				}
				mu.Unlock()
			}
		}
	}
	for range min(jobs, count) - 1 {
		running.Go(work)
	}
	work()
	if running.Wait(); failure != nil {
		return failure
	}
	return context.Cause(ctx)
}

// Threads returns how many each of so many checks may use, if the jobs are to be kept busy but not crowded.
func Threads(jobs, checks int) int {
	if jobs == 0 {
		jobs = Cores()
	}
	return max(1, jobs/max(1, checks))
}
