package main

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/memory"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/process"
)

// A job is one run of a command that gives a verdict.
type job struct {
	evidence.Recorder // has the files to write
	timeout           duration
	durable           bool // every file must be on the disk before the verdict is printed

	goal, derived string // the paths of a derivation's goal, and for its live clauses; either may be ""

	solves     bool // the job needs a solver, and a scratch folder for it
	solverName string
	solver     solve.Solver

	stdout *os.File // for the "s" and "c" lines: standard error if an output takes standard output
}

func (j *job) withEvidence(command *cobra.Command) {
	command.Flags().StringVar(&j.Path, "evidence", "", "write a record of the verdict to `FILE`, for lratify replay")
}

// execute is the sequence that all such commands follow. It checks the outputs, runs the
// work within the limits on memory and time, writes the files that the work has asked
// for, and then has report print the outcome and pick the exit code.
func (j *job) execute(ctx context.Context, inputs []string, outputs []output.Output, work func(context.Context) error, report func(context.Context, error) exitCode) (err error) {
	outputs = output.Given(append(outputs, output.Evidence.At(j.Path))...)
	defer output.Abandon(outputs)
	if err := errors.Join(input.CheckStdin(inputs...), j.Validate(), output.Check(outputs, inputs)); err != nil {
		return err
	}
	j.stdout = os.Stdout
	if slices.ContainsFunc(outputs, func(o output.Output) bool { return output.IsStdout(o.Path) }) {
		j.stdout = os.Stderr
	}
	if j.solves {
		if j.solver, err = solve.Find(j.solverName); err != nil {
			return err
		}
		var removeScratch func()
		if ctx, removeScratch, err = process.WithScratch(ctx); err != nil {
			return report(ctx, err)
		}
		defer removeScratch()
	}
	// Under a memory limit a child process does the rest, and this one reports only a crash.
	if exit := memory.Supervise(process.Environ(ctx), stopSignals...); exit != nil {
		if exit.Crash == nil {
			return exitCode(exit.Code)
		}
		output.RemoveDrafts(outputs, exit.Process)
		return report(ctx, exit.Crash)
	}
	ctx, cancel := j.timeout.limit(ctx)
	defer cancel()
	if err = work(ctx); err == nil {
		err = output.Write(ctx, j.durable, j.Files...)
	}
	if _, wrong := errors.AsType[usageError](err); wrong {
		return err
	}
	return report(ctx, err)
}
