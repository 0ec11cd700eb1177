//go:build !unix

// Package usage reports how much memory a process has used.
package usage

import (
	"os"
	"runtime"
)

// PeakMemory returns how much the Go runtime has taken from the system, in bytes.
func PeakMemory() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.Sys)
}

// PeakMemoryOf returns 0, as this system does not tell.
func PeakMemoryOf(*os.ProcessState) int64 { return 0 }
