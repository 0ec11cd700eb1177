//go:build peers

package main

import (
	"testing"

	"github.com/lratify/lratify/internal/needs"
)

// TestPeersAuditWitnesses audits the checkers of PR and SR.
func TestPeersAuditWitnesses(t *testing.T) {
	for _, program := range []string{"dpr-trim", "lpr-check", "dsr-trim", "lsr-check", "cake_lpr"} {
		needs.Program(t, program)
	}
	runScripts(t, "testdata/peers-audit")
}
