package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/lisp"
	"github.com/lratify/lratify/apps/thm"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/words"
)

func checkThmCommand() *cobra.Command {
	var t tool
	command := &cobra.Command{
		Use:   "check-thm [flags] FILE.lisp",
		Short: "Check bounded ACL2 conjectures by SAT",
		Long: `Check each (check-thm TERM) of a file of ACL2 definitions. The hypotheses of TERM
must bound its variables. Each gets one of:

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
			return t.run(command.Context(), args, nil, func(ctx context.Context) (exitCode, error) { return t.checkTheorems(ctx, args[0]) })
		},
	}
	t.register(command, withSolver|withEvidence)
	return command
}

func (t *tool) checkTheorems(ctx context.Context, path string) (code exitCode, err error) {
	source, file, err := readInput(path, lisp.Load)
	if err == nil && len(file.Conjectures) == 0 {
		err = &check.InputError{File: nameOf(path), Cause: errors.New("there is no (check-thm TERM) form")}
	}
	if err != nil {
		return 0, err
	}
	var records []evidence.Record
	var trusted []string
	for i, conjecture := range file.Conjectures {
		where := fmt.Sprintf("%s:%d", nameOf(path), conjecture.Line)
		result, err := thm.Check(ctx, t.solver, source, file, i)
		if err != nil {
			return 0, fmt.Errorf("%s: %w", where, err)
		}
		if result.Case != nil {
			records, trusted = append(records, result.Records...), result.Trusted
			if t.evidence == "" {
				result.Close()
			}
		}
		if result.Verdict != thm.True {
			code = exitNotVerified
		}
		// Each answer is printed as it comes, as a later form may take long.
		t.describeTheorem(where, conjecture, result)
		if deliver(os.Stdout, &t.lines, exitOK) != exitOK {
			return exitUnknown, nil
		}
	}
	if t.evidence != "" && records == nil {
		fmt.Fprintf(os.Stderr, "nothing was established, so %s is not written\n", t.evidence)
	}
	t.record(records, trusted)
	return code, nil
}

func (t *tool) describeTheorem(where string, c *lisp.Conjecture, result thm.Result) {
	switch result.Verdict {
	case thm.True:
		t.comment("%s: the kernel refuted the translation", where)
		if result.MayBeVacuous {
			t.comment("it may be vacuous: no values within the limits were seen to meet the hypotheses")
		}
	case thm.Vacuous:
		t.comment("%s: nothing meets the hypotheses", where)
	case thm.False:
		t.comment("%s: evaluation confirms the counterexample", where)
	case thm.Unbounded:
		t.comment("%s: %s", where, unboundedReason(result))
		names := slices.SortedFunc(maps.Keys(result.Expanded), func(a, b lisp.Symbol) int {
			return cmp.Or(cmp.Compare(result.Expanded[b], result.Expanded[a]), cmp.Compare(a, b))
		})
		for _, name := range names {
			t.comment("expanded %7d times: %v", result.Expanded[name], name)
		}
	}
	t.say("s %s", result.Verdict)
	if result.Verdict == thm.False {
		var bindings []string
		for i, variable := range c.Variables {
			bindings = append(bindings, lisp.List(variable.Name, result.Values[i]).String())
		}
		t.say("v (%s)", strings.Join(bindings, " "))
	}
}

func unboundedReason(result thm.Result) string {
	place := "the conjecture"
	if result.Function != "" {
		place = "the function " + result.Function.String()
	}
	variables := "the variable "
	if len(result.Culprits) > 1 {
		variables = "the variables "
	}
	variables += words.Join(result.Culprits, ", ")
	limits := fmt.Sprintf("(tried to a depth of %d, with %d-bit integers)", result.Limits.Depth, result.Limits.Width)
	switch {
	case len(result.Culprits) == 0:
		return fmt.Sprintf("%s does not end, or does more than the limits allow, whatever the variables are %s", place, limits)
	case result.Fraction:
		return fmt.Sprintf("%s needs a bound on %s that rules out fractions too, as integerp and natp do %s", place, variables, limits)
	}
	return fmt.Sprintf("%s needs a bound on %s or, if there is one, a lower one %s", place, variables, limits)
}
