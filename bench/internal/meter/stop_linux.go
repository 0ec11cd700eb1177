package meter

import (
	"os/exec"
	"syscall"
)

// stopGently has bench/parent asked to stop, even if the benchmark is killed outright. It can then kill all that its command has started.
func stopGently(command *exec.Cmd) {
	command.SysProcAttr.Pdeathsig = syscall.SIGTERM
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
}
