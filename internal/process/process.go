// Package process runs other people's programs, which may hang or leave
// children behind.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// Command returns a command that is killed, with its children where the system
// allows, when the context ends.
func Command(ctx context.Context, args []string) *exec.Cmd {
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Env = Environ(ctx)
	command.WaitDelay = time.Second // a child may hold the output open
	killAsGroup(command)
	return command
}

// Run runs such a command, and then kills any children that it has left.
func Run(command *exec.Cmd) error {
	err := command.Run()
	if command.Process != nil {
		_ = command.Cancel() // mostly there are none
	}
	return err
}

// Go runs the go command in a folder, with more variables in its environment, and returns
// its standard output. The error has all that it printed.
func Go(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Env = dir, append(os.Environ(), env...)
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) } // killing it would orphan its workers
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%v: %w\n%s%s", command, err, exit.Stderr, out)
	}
	return out, err
}
