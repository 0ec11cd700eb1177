package meter_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/lratify/lratify/internal/needs"
	"github.com/lratify/lratify/internal/process"
)

// The tool's child has left its process group. It holds a named pipe open, so reading that ends only when it is dead.
func TestKilledBenchmarkLeavesNoProcess(t *testing.T) {
	needs.Program(t, "setsid")
	parent, dir := buildParent(t), t.TempDir()
	pipe := filepath.Join(dir, "pipe")
	if err := process.MakePipe(pipe); err != nil {
		t.Fatal(err)
	}
	self, _ := os.Executable()
	benchmark := exec.Command(self, "meter", string(parent), filepath.Join(dir, "log"), "sh", "-c", `setsid sh -c 'exec >"$0"; sleep 60; echo survived' "$0" & wait`, pipe)
	if err := benchmark.Start(); err != nil {
		t.Fatal(err)
	}
	held, err := os.Open(pipe)
	_, _ = benchmark.Process.Kill(), benchmark.Wait()
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	if said, err := io.ReadAll(held); err != nil || len(said) > 0 {
		t.Errorf("the child said %q, %v", said, err)
	}
}
