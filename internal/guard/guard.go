// Package guard turns panics into errors, so that a bug ends in "no verdict"
// whichever goroutine it strikes.
package guard

import (
	"fmt"
	"runtime/debug"

	"github.com/lratify/lratify/format"
)

// A Panic is a recovered panic.
type Panic struct {
	Message string
	Stack   []byte
}

func (p *Panic) Error() string { return p.Message }

// Run returns f's error, or a *Panic. Code that meets a size limit deep in a
// hot path panics with a *format.LimitError, which Run returns as it is.
func Run(f func() error) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *format.LimitError:
			err = value
		default:
			err = &Panic{Message: fmt.Sprint(value), Stack: debug.Stack()}
		}
	}()
	return f()
}
