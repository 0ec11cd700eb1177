package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector puts off the first garbage collection until the heap has 40 MiB.
// Loading a formula keeps nearly all that it allocates, and would otherwise spend
// a third of its time in collections. After that it keeps the heap tight, which
// is cheap, as the large arrays hold no pointers.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(1000) // of the runtime's least heap, 4 MiB
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 50)
}
