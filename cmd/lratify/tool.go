package main

// This file has what the commands that stand on the checker have in common.

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/guard"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/words"
)

// A tool is one run of such a command. Its lines are held back until its files are
// written, unless it delivers them itself as it goes.
type tool struct {
	job
	quiet         bool
	lenientHeader bool
	jobs          jobCount
	lines         bytes.Buffer

	// unknown is the line for no verdict.
	unknown string
}

// register gives a command the flags that the functions add, and then --timeout and --quiet.
func (t *tool) register(command *cobra.Command, flags ...func(*cobra.Command)) {
	command.Flags().SortFlags = false
	for _, add := range flags {
		add(command)
	}
	t.timeout.register(command)
	command.Flags().BoolVarP(&t.quiet, "quiet", "q", false, `print no "c" lines`)
	t.unknown = "s UNKNOWN"
}

func (t *tool) withSolver(command *cobra.Command) {
	t.solves = true
	command.Flags().StringVar(&t.solverName, "solver", "", "cadical, kissat, builtin or another `program` (default the first of these that is found)")
}

func (t *tool) withLenientHeader(command *cobra.Command) {
	command.Flags().BoolVar(&t.lenientHeader, "lenient-header", false, lenientHeaderUsage)
}

func (t *tool) withJobs(command *cobra.Command) {
	command.Flags().VarP(&t.jobs, "jobs", "j", "work on `N` proofs at once (default one for each core)")
}

// A jobCount is 0 if it has not been given.
type jobCount int

func (n *jobCount) Set(text string) error {
	const most = 1 << 12
	count, err := strconv.Atoi(text)
	if *n = jobCount(count); err != nil || count < 1 || count > most {
		return fmt.Errorf("must be from 1 to %d", most)
	}
	return nil
}

func (n *jobCount) String() string { return strconv.Itoa(int(*n)) }
func (*jobCount) Type() string     { return "int" }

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

// run executes the job, and prints the lines only if its files have been written.
func (t *tool) run(ctx context.Context, inputs []string, outputs []output.Output, work func(context.Context) (exitCode, error)) error {
	var code exitCode
	return t.execute(ctx, inputs, outputs, func(ctx context.Context) (err error) {
		code, err = guard.Await(withGrace(ctx), func() (exitCode, error) { return work(ctx) })
		return cmp.Or(err, context.Cause(ctx))
	}, func(_ context.Context, err error) exitCode {
		if err != nil {
			return t.fail(err)
		}
		return deliver(t.stdout, &t.lines, code)
	})
}

// fail prints none of the lines, as they may hold a verdict.
func (t *tool) fail(err error) exitCode {
	printError(err)
	_, code := conclude(check.Result{}, err)
	_, rejected := errors.AsType[*check.Rejection](err)
	if errors.Is(err, evidence.ErrFalse) || rejected {
		code = exitNotVerified
		fmt.Fprintln(t.stdout, "s", check.NotVerified)
	} else if code == exitUnknown {
		fmt.Fprintln(t.stdout, t.unknown)
	}
	return code // even if the line was not written, as the cause may be that very stream
}

// record adds the records to the files, and says what they trust beyond the kernel.
func (t *tool) record(records []evidence.Record, trusted []string) {
	t.Record(records...)
	for _, part := range trusted {
		t.comment("trusted  %s", part)
	}
}
