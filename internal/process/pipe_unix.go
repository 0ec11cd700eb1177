//go:build unix

package process

import "syscall"

// MakePipe makes a named pipe, which a program can be given in place of a file.
func MakePipe(path string) error { return syscall.Mkfifo(path, 0o600) }
