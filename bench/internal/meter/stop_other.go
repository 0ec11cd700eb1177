//go:build !linux

package meter

import "os/exec"

// stopGently does nothing, as bench/parent cannot adopt orphans here. Its process group is killed instead.
func stopGently(*exec.Cmd) {}
