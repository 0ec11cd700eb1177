package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"
)

// A duration is a flag's value such as 90s or 2h. A bare number counts seconds,
// as it does for solvers. 0 sets no limit.
type duration time.Duration

func (d *duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	value, err := time.ParseDuration(text)
	if err != nil || value < 0 {
		return errors.New("must be a length of time, such as 90s or 2h")
	}
	*d = duration(value)
	return nil
}

func (d *duration) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

func (*duration) Type() string { return "duration" }

// register makes d the command's --timeout.
func (d *duration) register(command *cobra.Command) {
	command.Flags().Var(d, "timeout", "give up after this long, such as 90s or 2h")
}

// limit returns a context that ends when the time is up.
func (d *duration) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if *d == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, time.Duration(*d), timeUp(*d))
}

// timeUp is the cause for a time limit that has been reached.
type timeUp time.Duration

func (t timeUp) Error() string {
	return fmt.Sprintf("the time limit of %v was reached", time.Duration(t))
}

func (timeUp) Unwrap() error { return context.DeadlineExceeded }

// withGrace returns a context that ends a little after the given one: late enough for
// work that watches the given one to stop its solver, and say how far it got.
func withGrace(ctx context.Context) context.Context {
	late, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() { time.AfterFunc(700*time.Millisecond, func() { cancel(context.Cause(ctx)) }) })
	return late
}
