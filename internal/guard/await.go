package guard

import (
	"context"
)

// Await is [Run] in a goroutine. If the context ends first, Await returns its cause at
// once and leaves f running, so f may block where it cannot see the context.
func Await(ctx context.Context, f func() error) error {
	done := make(chan error, 1)
	go func() { done <- Run(f) }()
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case err := <-done:
		return err
	}
}
