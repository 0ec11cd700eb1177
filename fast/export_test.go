package fast

import (
	"context"

	"github.com/lratify/lratify/format"
)

// SteeredIncremental is [Incremental], but asks before each step whether it is to fall inside a window.
// The function is told whether the engine has one open.
func SteeredIncremental(ctx context.Context, steps format.Steps, options Options, inWindow func(step *format.Step, open bool) bool) format.Steps {
	return format.Stream(func(sink format.Sink, more func() bool) error {
		e := newIncremental(sink, options)
		return e.run(ctx, func(yield func(*format.Step, error) bool) {
			for step, err := range steps {
				switch open := e.window != nil; {
				case err != nil || inWindow(step, open) == open || e.refuted:
				case !open:
					e.openWindow()
				case !yield(&format.Step{Kind: format.Pause}, nil):
					return
				}
				if !yield(step, err) {
					return
				}
			}
		}, more)
	})
}
