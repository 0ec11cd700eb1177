//go:build unix

// Package usage reports how much memory a process has used.
package usage

import (
	"os"
	"runtime"
	"syscall"
)

// PeakMemory returns this process's largest resident size, in bytes.
func PeakMemory() int64 {
	var own syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &own) // if it fails, the peak stays 0
	return peak(&own)
}

// PeakMemoryOf returns the same for a child that has ended, or 0 if it is not known.
func PeakMemoryOf(child *os.ProcessState) int64 { return peak(child.SysUsage().(*syscall.Rusage)) }

func peak(usage *syscall.Rusage) int64 {
	if runtime.GOOS == "darwin" {
		return usage.Maxrss
	}
	return usage.Maxrss << 10
}
