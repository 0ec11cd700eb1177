// Package memory turns running out of memory into an error.
//
// A Go program cannot do that by itself. When an allocation is refused, the runtime
// prints a crash dump and exits with 2, and in a cgroup the system kills the process.
// So under a limit the command runs as a child, and its parent reports how it ended.
package memory

// An Exit says how a supervised command ended.
type Exit struct {
	Code    int   // if it ended by itself
	Crash   error // or else why it did not
	Process int
}
