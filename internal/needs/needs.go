// Package needs finds the outside programs that tests run.
package needs

import (
	"os"
	"os/exec"
	"testing"
)

// Program returns the path of a program. If it is missing the test is skipped
// or, under CI=true, fails.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatalf("%s is not on PATH", name)
	}
	if err != nil {
		t.Skipf("%s is not on PATH", name)
	}
	return path
}
