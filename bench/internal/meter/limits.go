package meter

import (
	"context"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// A limitError is the outcome of a command that was stopped at a limit.
type limitError Outcome

func (e limitError) Error() string { return string(e) }

// lookEvery is seldom enough that looking at memory takes under 1% of a core.
const lookEvery = 500 * time.Millisecond

// enforce calls stop once the descendants of a process pass a limit. It watches resident memory,
// as a bound on address space would fail the runtimes that reserve more than they use.
func enforce(ctx context.Context, pid int, limits Limits, stop context.CancelCauseFunc) {
	late, look := time.After(limits.Time), time.Tick(lookEvery)
	for {
		select {
		case <-ctx.Done():
			return
		case <-late:
			stop(limitError(OutOfTime))
		case <-look:
			if residentBelow(&process.Process{Pid: int32(pid)})>>20 > uint64(limits.Memory) {
				stop(limitError(OutOfMemory))
			}
		}
	}
}

// residentBelow sums the memory of a process's descendants. One that has just ended counts for nothing.
func residentBelow(parent *process.Process) (bytes uint64) {
	children, _ := parent.Children()
	for _, child := range children {
		if memory, err := child.MemoryInfo(); err == nil {
			bytes += memory.RSS + residentBelow(child)
		}
	}
	return bytes
}
