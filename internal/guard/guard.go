// Package guard turns panics into errors, so that a bug ends in "no verdict"
// whichever goroutine it strikes.
package guard

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/lratify/lratify/format"
)

// Run returns f's error or, if f panics, a [*format.InternalError]. Code that meets a size
// limit deep in a hot path panics with a [*format.LimitError], which Run returns as it is.
func Run(f func() error) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *format.LimitError:
			err = value
		default:
			err = &format.InternalError{Message: fmt.Sprint(value), Stack: debug.Stack()}
		}
	}()
	return f()
}

// Await is [Run] in a goroutine, for work that has a result. If the context ends first, Await
// returns its cause at once and leaves f running, so f may block where it cannot see the context.
func Await[T any](ctx context.Context, f func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		done <- Run(func() (err error) {
			result, err = f()
			return err
		})
	}()
	select {
	case <-ctx.Done():
		return none, context.Cause(ctx)
	case err := <-done:
		return result, err
	}
}
