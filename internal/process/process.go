// Package process runs other people's programs, which may hang or leave
// children behind.
package process

import (
	"context"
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
