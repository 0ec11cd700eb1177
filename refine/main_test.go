package refine_test

import (
	"runtime/debug"
	"testing"
)

// go test runs the files in the order of their names. They are numbered so that
// the quick, broad tests come first, which is what -failfast wants.

func TestMain(m *testing.M) {
	debug.SetGCPercent(800) // The heap is tiny, and nearly all of it is old snapshots.
	m.Run()
}
