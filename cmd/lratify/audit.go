package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/internal/audit"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/process"
	"github.com/lratify/lratify/internal/sample"
)

// exitFindings is the exit code of an audit that found something.
const exitFindings exitCode = 1

// auditFormats names those of [sample.Formats].
const auditFormats = "drat or lrat, or one of frat, dpr, lpr, dsr and lsr"

type auditFlags struct {
	time, limit  duration
	seed, cases  uint64
	format       string
	dir, accepts string
}

func auditCommand() *cobra.Command {
	flags := auditFlags{time: duration(time.Minute), limit: duration(5 * time.Second)}
	command := &cobra.Command{
		Use:   "audit [flags] -o DIR -- COMMAND {cnf} {proof}",
		Short: "Look for false verdicts in any proof checker",
		Long: `Run a checker on generated formulas and proofs, and save what it gets wrong.

COMMAND is run with no shell, with files in place of {cnf} and {proof}. Without
{proof}, the proof comes on standard input. Each finding is shrunk and saved as
DIR/KIND-N, where KIND is one of:

  unsound  it accepts a refutation of a satisfiable formula
  refuses  it refuses a strictly valid proof in plain spelling
  crash    it dies of a signal, a panic or an uncaught exception
  hang     it runs past --run-timeout

Exit status:
  0  no findings
  1  findings
  2  wrong usage, or COMMAND cannot start or accepts nothing
  3  interrupted with no findings, or a failed write`,
		Example: `  lratify audit -o findings -- drat-trim {cnf} {proof}
  lratify audit --format lrat --accepts '^c VERIFIED' -o findings -- lrat-check {cnf} {proof}
  lratify audit --format dpr -o findings -- dpr-trim {cnf} {proof}`,
		RunE: func(command *cobra.Command, args []string) error { return flags.run(command.Context(), args) },
	}
	set := command.Flags()
	set.SortFlags = false
	set.SetInterspersed(false)
	set.StringVarP(&flags.dir, "output", "o", "", "the `DIR` for the findings")
	set.Var(&flags.time, "time", "how long to audit")
	set.Uint64Var(&flags.cases, "cases", 0, "stop early after this `number` of cases")
	set.Uint64Var(&flags.seed, "seed", 1, "the `number` that picks the series of cases")
	set.StringVar(&flags.format, "format", string(sample.DRAT), "the proofs' format, by `name`: "+auditFormats)
	set.StringVar(&flags.accepts, "accepts", audit.Verified.String(), "a regular `expression` for the line that accepts a proof")
	set.Var(&flags.limit, "run-timeout", "how long one run may take")
	return command
}

func (f *auditFlags) run(ctx context.Context, args []string) error {
	accepts, err := regexp.Compile(f.accepts)
	format := sample.Format(f.format)
	switch {
	case err != nil:
		return fmt.Errorf("--accepts: %w", err)
	case !slices.Contains(sample.Formats, format):
		return errors.New("--format must be " + auditFormats)
	case f.dir == "":
		return errors.New("audit needs -o DIR")
	case f.time == 0 || f.limit == 0:
		return errors.New("--time and --run-timeout must be more than 0")
	}
	checker := &audit.Command{Args: args, Accepts: accepts}
	if err := checker.Validate(); err != nil {
		return err
	}
	if err := output.CheckFolder(f.dir); err != nil {
		return err
	}
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return err
	}
	ctx, removeScratch, err := process.WithScratch(ctx)
	if err != nil {
		printError(err)
		return exitUnknown
	}
	defer removeScratch()
	timed, cancel := context.WithTimeout(ctx, time.Duration(f.time))
	defer cancel()
	auditor := audit.Auditor{Checker: checker.Check, Format: format, Seed: f.seed, Limit: time.Duration(f.limit), MaxCases: f.cases}
	found := 0
	for finding, err := range auditor.Findings(timed) {
		switch {
		case err != nil && ctx.Err() != nil && found == 0:
			printError(err)
			return exitUnknown
		case errors.Is(err, audit.ErrEndedEarly):
			return fmt.Errorf("%w: it may need more --time. Its last output was %q", err, checker.Output)
		case errors.Is(err, audit.ErrAcceptsNothing):
			return fmt.Errorf("%w: see to --format and --accepts. Its last output was %q", err, checker.Output)
		case err != nil:
			return err
		}
		folder, err := finding.Save(f.dir, checker)
		if err != nil {
			printError(err)
			return exitUnknown
		}
		found++
		fmt.Printf("%s: %s\n", folder, finding.Summary())
	}
	fmt.Printf("cases: %d, findings: %d\n", auditor.Cases, found)
	switch {
	case found > 0:
		return exitFindings
	case ctx.Err() != nil:
		return exitUnknown
	}
	return nil
}
