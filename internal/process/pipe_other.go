//go:build !unix

package process

import "errors"

// MakePipe fails, as this system has no named pipes among its files.
func MakePipe(string) error { return errors.New("this system has no named pipes") }
