package thm

import (
	"cmp"
	"context"
	"iter"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/parallel"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/internal/guard"
)

// lookahead is how many answers may wait for an earlier one. Each has a proof on the disk.
const lookahead = 64

type outcome struct {
	Result
	err error
}

// CheckAll is [Check] for each conjecture, with so many at once, or for 0 one for each core. It yields
// the answers in the order of the file, and stops after the first that is an error.
func CheckAll(ctx context.Context, solver solve.Solver, source bundle.Input, file *File, jobs int) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		jobs := cmp.Or(jobs, parallel.Cores())
		begun, running := make(chan chan outcome, jobs+lookahead), make(chan struct{}, jobs)
		go func() {
			defer close(begun)
			for form := range file.Conjectures {
				done := make(chan outcome, 1)
				begun <- done
				running <- struct{}{}
				if ctx.Err() != nil {
					done <- outcome{err: context.Cause(ctx)}
					return
				}
				go func() {
					var o outcome
					o.err = guard.Run(func() (err error) {
						o.Result, err = Check(ctx, solver, source, file, form)
						return err
					})
					done <- o
					<-running
				}()
			}
		}()
		defer func() {
			cancel()
			for done := range begun { // so that no solver and no file is left behind
				if o := <-done; o.Case != nil {
					o.Close()
				}
			}
		}()
		for done := range begun {
			if o := <-done; !yield(o.Result, o.err) || o.err != nil {
				return
			}
		}
	}
}
