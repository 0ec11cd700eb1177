// Package memory tunes the garbage collector, and turns running out of memory into an error.
//
// A Go program cannot do the latter by itself. When an allocation is refused, the runtime
// prints a crash dump and exits with 2, and in a cgroup the system kills the process.
// So under a limit the command runs as a child, and its parent reports how it ended.
package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

// An Exit says how a supervised command ended.
type Exit struct {
	Code    int   // if it ended by itself
	Crash   error // or else why it did not
	Process int
}

// TuneCollector puts off the first garbage collection until the heap has 24 MiB.
// Loading a formula keeps nearly all that it allocates, and would otherwise spend
// a third of its time in collections. After that it keeps the heap tight, which
// is cheap, as the large arrays hold no pointers.
func TuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(600) // of the runtime's least heap, 4 MiB
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		if relaxed.Load() {
			debug.SetGCPercent(200)
		} else {
			debug.SetGCPercent(50)
		}
	}, struct{}{})
}

var relaxed atomic.Bool

// RelaxCollector makes [TuneCollector] let the heap treble between collections. It suits a command
// whose heap is full of pointers, and must come before the first collection.
func RelaxCollector() { relaxed.Store(true) }
