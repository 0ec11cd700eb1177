package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/lratify/lratify/internal/memory"
	"github.com/lratify/lratify/internal/output"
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

// supervised runs the command as a child if memory is limited, and reports whether
// it has. noVerdict prints the answer for a child that has crashed.
func supervised(outputs []output.Output, noVerdict func(error) exitCode) (exitCode, bool) {
	exit := memory.Supervise(stopSignals...)
	switch {
	case exit == nil:
		return 0, false
	case exit.Crash == nil:
		return exitCode(exit.Code), true
	}
	output.RemoveDrafts(outputs, exit.Process)
	return noVerdict(exit.Crash), true
}
