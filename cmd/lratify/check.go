package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/lratify/lratify/check"
)

type checkFlags struct {
	options check.Options
	timeout duration
	json    bool
	quiet   bool
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	command := &cobra.Command{
		Use:   "check [flags] FORMULA [PROOF]",
		Short: "Check that a proof refutes a formula",
		Long: `Check that a DRAT or LRAT proof refutes a DIMACS formula.

PROOF is a file, a named pipe, or standard input ("-" or absent). Its format,
and the compression of either file, are told by content.

Exit status:
  0  s VERIFIED      the formula is unsatisfiable
  1  s NOT VERIFIED  the proof fails; standard error says where and why
  2                  wrong usage, or a file is unreadable or malformed
  3  s UNKNOWN       time limit, size limit, signal, failed write or internal error`,
		Example: `  lratify check formula.cnf proof.drat
  cadical -q formula.cnf - | lratify check formula.cnf`,
		Version: version(),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 1 || len(args) > 2 {
				return fmt.Errorf("check takes FORMULA and perhaps PROOF, not %d arguments", len(args))
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			return flags.run(command.Context(), args[0], append(args, "-")[1])
		},
	}
	set := command.Flags()
	set.SortFlags = false
	set.TextVar(&flags.options.Engine, "engine", check.Fast, "the layer that checks DRAT, by `name`: fast, flat or spec (these two imply --strict)")
	set.BoolVar(&flags.options.Strict, "strict", false, "take DRAT to the letter: every lemma, the first literal as pivot, every deletion")
	set.IntVar(&flags.options.Threads, "threads", 0, "use `N` threads (default all cores)")
	set.TextVar(&flags.options.Format, "format", check.Auto, "the proof's format, by `name`: drat or lrat")
	set.Var(&flags.timeout, "timeout", "give up after this long, such as 90s or 2h")
	set.BoolVar(&flags.json, "json", false, "print one JSON object in place of the lines")
	set.BoolVarP(&flags.quiet, "quiet", "q", false, "print only the s line")
	return command
}

func (f *checkFlags) run(ctx context.Context, formulaPath, proofPath string) error {
	switch {
	case f.options.Threads < 0:
		return errors.New("--threads cannot be negative")
	case formulaPath == "-" && proofPath == "-":
		return errors.New("the formula and the proof cannot both come from standard input")
	case proofPath == "-" && term.IsTerminal(int(os.Stdin.Fd())):
		return errors.New("no PROOF was given, and standard input is a terminal")
	}
	if threads := f.options.Threads; threads > 0 && threads < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(threads) // so that the garbage collector keeps to it too
	}
	if f.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, time.Duration(f.timeout), fmt.Errorf("the time limit of %v was reached", f.timeout.String()))
		defer cancel()
	}
	result, err := f.check(ctx, formulaPath, proofPath)
	return f.report(result, err)
}

func (f *checkFlags) check(ctx context.Context, formulaPath, proofPath string) (check.Result, error) {
	formula, err := openInput(formulaPath)
	if err != nil {
		return check.Result{}, err
	}
	proof, err := openInput(proofPath)
	if err != nil {
		return check.Result{}, err
	}
	options := f.options
	options.FormulaName, options.ProofName = formula.name, proof.name
	if !f.quiet && term.IsTerminal(int(os.Stderr.Fd())) {
		bar := newBar(formula.size, proof.size)
		defer bar.clear()
		options.Progress = bar.update
	}
	return check.Run(ctx, formula, proof, options)
}
