//go:build !linux

package memory

import "os"

// Supervise does nothing, as this system has no limit that it knows of.
func Supervise([]string, ...os.Signal) *Exit { return nil }
