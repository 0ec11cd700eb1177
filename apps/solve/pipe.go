package solve

// This file checks a proof as the solver writes it. It is trusted as solve.go is.

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/process"
)

// A streamer is a Solver that can write its proof to one path, and its model to another.
type streamer interface {
	stream(ctx context.Context, formula dimacs.Formula, proof, model string) (satisfiable bool, err error)
}

// throughPipe runs the solver with a named pipe for its proof. A refutation has then been checked, and has no path. A model has not.
func (a *Answer) throughPipe(ctx context.Context, solver Solver, formula dimacs.Formula, options Options) error {
	source, ok := solver.(streamer)
	if !ok {
		return &Error{solver.Name(), "cannot write its proof to a pipe"}
	}
	pipe := filepath.Join(a.dir, "proof")
	if err := process.MakePipe(pipe); err != nil {
		return err
	}
	// While this end is open nobody waits to open the other, and the proof does not end, whatever the solver does with its own.
	writer, err := os.OpenFile(pipe, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer writer.Close()
	reader, err := os.Open(pipe)
	if err != nil {
		return err
	}
	defer reader.Close()

	checking, stop := context.WithCancel(ctx)
	defer stop()
	refutation, checked := Answer{File: bundle.File{Role: "proof"}, dir: a.dir}, make(chan error, 1)
	go func() {
		proof := bundle.NewDigester(reader)
		refusal := refutation.check(checking, solver.Name(), proof, formula, options)
		digest, err := proof.Finish(context.WithoutCancel(ctx)) // even after a fault, or the solver would wait for ever
		refutation.File.Digest = digest
		checked <- cmp.Or(refusal, err)
	}()
	if a.Satisfiable, err = source.stream(ctx, formula, pipe, a.File.Path); err != nil || a.Satisfiable {
		return err
	}
	_ = writer.Close() // nothing was written to it
	select {
	case err = <-checked:
		*a = refutation
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
