package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/thm"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/memory"
)

func checkThmCommand() *cobra.Command {
	var t tool
	command := &cobra.Command{
		Use:   "check-thm [flags] FILE.lisp",
		Short: "Check bounded ACL2 conjectures by SAT",
		Long: `Check each (defthm NAME TERM), (thm TERM) or (check-thm TERM) of a file of ACL2
definitions. The hypotheses of TERM must bound its variables. Each gets one of:

  s TRUE       the kernel has refuted its translation
  s FALSE      with values, on a "v" line, that evaluation has confirmed
  s VACUOUS    nothing meets the hypotheses
  s UNBOUNDED  a variable needs a bound

Exit status:
  0             all are true
  1             some is not
  2             wrong usage, or the file is unreadable or outside the language
  3  s UNKNOWN  the solver failed, time limit, signal or failed write`,
		Example: "  lratify check-thm examples/theorems/sort.lisp",
		Args:    takes(1, 1, "FILE"),
		RunE: func(command *cobra.Command, args []string) error {
			memory.RelaxCollector()
			return t.run(command.Context(), args, nil, func(ctx context.Context) (exitCode, error) { return t.checkTheorems(ctx, args[0]) })
		},
	}
	t.register(command, t.withSolver, t.withJobs, t.withEvidence)
	return command
}

func (t *tool) checkTheorems(ctx context.Context, path string) (code exitCode, err error) {
	source, file, err := thm.Open(path)
	if err != nil {
		return 0, err
	}
	var records []evidence.Record
	var trusted []string
	solver, form := t.solver, 0
	if t.solverName == "" {
		solver = thm.AfterBuiltin(solver)
	}
	for result, err := range thm.CheckAll(ctx, solver, source, file, int(t.jobs)) {
		conjecture := file.Conjectures[form]
		form++
		where := fmt.Sprintf("%s:%d", input.Name(path), conjecture.Line)
		if err != nil {
			return 0, fmt.Errorf("%s: %w", where, err)
		}
		if result.Case != nil {
			records, trusted = append(records, result.Records...), result.Trusted
			if t.Path == "" {
				result.Close()
			}
		}
		if result.Verdict != thm.True {
			code = exitNotVerified
		}
		// Each answer is printed as it comes, as a later form may take long.
		for _, line := range result.Reasons(where) {
			t.comment("%s", line)
		}
		t.say("s %s", result.Verdict)
		if result.Verdict == thm.False {
			t.say("v %s", result.Bindings(conjecture))
		}
		if deliver(os.Stdout, &t.lines, exitOK) != exitOK {
			return exitUnknown, nil
		}
	}
	if t.Path != "" && records == nil {
		fmt.Fprintf(os.Stderr, "nothing was established, so %s is not written\n", t.Path)
	}
	t.record(records, trusted)
	return code, nil
}
