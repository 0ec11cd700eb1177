package process

import "syscall"

// dieWithParent matters because a group of its own does not get our signals.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
