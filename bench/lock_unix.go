//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"syscall"
)

// lock keeps other benchmarks out of a folder, as they would overwrite each other's inputs. It ends with the process at the latest.
func lock(dir string) (unlock func(), err error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if errors.Is(syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		folder.Close()
		return nil, fmt.Errorf("another benchmark is running in %s", dir)
	}
	return func() {
		_ = syscall.Flock(int(folder.Fd()), syscall.LOCK_UN) // closing is not enough while a child is being started
		folder.Close()
	}, nil
}
