package main

// This file has what the commands that stand on the checker have in common.

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/guard"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/words"
)

// A tool is one run of such a command. Its lines are held back until its files are
// written, unless it delivers them itself as it goes.
type tool struct {
	evidence   evidencePath
	timeout    duration
	solverName string
	quiet      bool

	solves bool
	solver solve.Solver
	files  []output.File
	lines  bytes.Buffer

	// unknown is the line for no verdict.
	unknown string
}

// flags says which of the common flags a command has, beside --timeout and --quiet.
type flags uint8

const (
	withSolver flags = 1 << iota
	withEvidence
)

func (t *tool) register(command *cobra.Command, with flags) {
	command.Flags().SortFlags = false
	t.solves = with&withSolver != 0
	if t.solves {
		command.Flags().StringVar(&t.solverName, "solver", "", "cadical, kissat, builtin or another `program` (default the first of these that is found)")
	}
	if with&withEvidence != 0 {
		t.evidence.register(command)
	}
	t.timeout.register(command)
	command.Flags().BoolVarP(&t.quiet, "quiet", "q", false, `print no "c" lines`)
	t.unknown = "s UNKNOWN"
}

// takes checks the number of arguments.
func takes(fewest, most int, what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < fewest || len(args) > most {
			return fmt.Errorf("%s takes %s, not %s", strings.TrimPrefix(command.CommandPath(), "lratify "), what, words.Count(len(args), "argument"))
		}
		return nil
	}
}

func (t *tool) comment(text string, args ...any) {
	if !t.quiet {
		t.say("c %s", words.OneLine(fmt.Sprintf(text, args...)))
	}
}

func (t *tool) say(text string, args ...any) { fmt.Fprintf(&t.lines, text+"\n", args...) }

// A usageError is a fault in the command line that shows only once the work has begun.
type usageError struct{ error }

// A refusal says that what was to be checked does not hold.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// run does the work, writes its files and then prints its lines.
func (t *tool) run(ctx context.Context, inputs []string, outputs []output.Output, work func(context.Context) (exitCode, error)) (err error) {
	outputs = output.Given(append(outputs, t.evidence.output())...)
	defer output.Abandon(outputs)
	if err := errors.Join(checkStdin(inputs...), t.evidence.check(), output.Check(outputs, inputs)); err != nil {
		return err
	}
	if t.solves {
		if t.solver, err = solve.Find(t.solverName); err != nil {
			return err
		}
		scratch, err := enterScratch()
		if err != nil {
			return t.fail(linesBeside(outputs), err)
		}
		defer os.RemoveAll(scratch)
	}
	if code, done := supervised(outputs, func(err error) exitCode { return t.fail(linesBeside(outputs), err) }); done {
		return code
	}
	ctx, cancel := t.timeout.limit(ctx)
	defer cancel()
	code, err := await(ctx, work)
	if err == nil {
		err = output.Write(ctx, false, t.files...)
	}
	if err == nil {
		return deliver(linesBeside(outputs), &t.lines, code)
	}
	if _, wrong := errors.AsType[usageError](err); wrong {
		return err
	}
	return t.fail(linesBeside(outputs), err)
}

// enterScratch makes a folder for all temporary files from now on, a solver's too, so
// that they can be removed at once, even from under work that is still running.
func enterScratch() (string, error) {
	dir, err := os.MkdirTemp("", "lratify-")
	if err != nil {
		return "", fmt.Errorf("cannot make a temporary folder in %s ($TMPDIR): %w", os.TempDir(), withoutPath(err))
	}
	return dir, errors.Join(os.Setenv("TMPDIR", dir), os.Setenv("TMP", dir)) // Unix reads one, and Windows the other
}

// await returns once the work does or, if that is slow to notice, soon after the context ends.
func await(ctx context.Context, work func(context.Context) (exitCode, error)) (exitCode, error) {
	var code exitCode
	done := make(chan error, 1)
	go func() {
		done <- guard.Run(func() (err error) {
			code, err = work(ctx)
			return err
		})
	}()
	select {
	case err := <-done:
		return code, err
	case <-afterGrace(ctx):
		return exitUnknown, context.Cause(ctx)
	}
}

// fail prints none of the lines, as they may hold a verdict.
func (t *tool) fail(w io.Writer, err error) exitCode {
	if crash, ok := errors.AsType[*guard.Panic](err); ok {
		err = &check.InternalError{Message: crash.Message}
	}
	printError(err)
	_, code := conclude(check.Result{}, err)
	_, rejected := errors.AsType[*check.Rejection](err)
	line := new(bytes.Buffer)
	if _, refused := errors.AsType[refusal](err); refused || rejected {
		code = exitNotVerified
		fmt.Fprintln(line, "s", check.NotVerified)
	} else if code == exitUnknown {
		fmt.Fprintln(line, t.unknown)
	}
	_, _ = line.WriteTo(w) // the exit code says as much, and the cause may be this very stream
	return code
}

// readInput parses a file and keeps its bytes, so that what is hashed is what is
// checked. It reads no further than the parser's first fault.
func readInput[T any](path string, parse func(name string, file io.Reader) (T, error)) (_ evidence.Input, parsed T, err error) {
	in, err := openInput(path)
	if err != nil {
		return evidence.Input{}, parsed, err
	}
	var data bytes.Buffer
	if parsed, err = parse(in.name, io.TeeReader(in, &data)); err != nil {
		return evidence.Input{}, parsed, err
	}
	if _, err := data.ReadFrom(in); err != nil {
		return evidence.Input{}, parsed, &check.InputError{File: in.name, Cause: err}
	}
	return evidence.Input{File: evidence.NewFile("", path, evidence.Sum(data.Bytes())), Data: data.Bytes()}, parsed, nil
}

// A formulaFile is a DIMACS file, and the number of variables that its header gives.
type formulaFile struct {
	evidence.Input
	clauses  dimacs.Formula
	declared int
}

func readFormula(path string, lenientHeader bool) (f formulaFile, err error) {
	f.Input, f.clauses, err = readInput(path, func(name string, file io.Reader) (clauses dimacs.Formula, err error) {
		clauses, f.declared, err = check.ReadFormula(name, file, lenientHeader)
		return clauses, err
	})
	return f, err
}

// record adds the records to the files, and says what they trust beyond the kernel.
func (t *tool) record(records []evidence.Record, trusted []string) {
	t.files = append(t.files, t.evidence.files(records)...)
	for _, part := range trusted {
		t.comment("trusted  %s", part)
	}
}
