//go:build !unix

package process

import "os/exec"

func killAsGroup(*exec.Cmd) {}
