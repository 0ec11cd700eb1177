//go:build peers

package main

import (
	"testing"

	"github.com/lratify/lratify/internal/needs"
)

// TestPeers runs the scripts that need other checkers.
func TestPeers(t *testing.T) {
	for _, program := range []string{"drat-trim", "lrat-check", "cake_lpr", "kissat"} {
		needs.Program(t, program)
	}
	runScripts(t, "testdata/peers")
}
