package main

import (
	"os"
	"syscall"

	"github.com/shirou/gopsutil/v4/process"
)

// adoptOrphans keeps every descendant below this process, even one that leaves its group, as under timeout or setsid.
func adoptOrphans() error {
	const setChildSubreaper = 36
	if _, _, errno := syscall.RawSyscall(syscall.SYS_PRCTL, setChildSubreaper, 1, 0); errno != 0 {
		return os.NewSyscallError("prctl", errno)
	}
	return nil
}

// killOrphans returns once no descendant is left. The children of each one that it kills are adopted in turn.
func killOrphans() {
	for {
		if _, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); err == syscall.ECHILD {
			return
		}
		children, _ := (&process.Process{Pid: int32(os.Getpid())}).Children()
		for _, child := range children {
			if syscall.Kill(int(child.Pid), syscall.SIGKILL) != nil {
				return // it belongs to another user
			}
			_, _ = syscall.Wait4(int(child.Pid), nil, 0, nil)
		}
	}
}
