package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/version"
	"github.com/lratify/lratify/internal/words"
)

const (
	strictUsage        = "take DRAT to the letter: every lemma, the first literal as pivot, every deletion"
	rupUsage           = "refuse lemmas that are not RUP"
	lenientHeaderUsage = `take the clauses as they are, whatever the "p cnf" line says`
)

// formatUsage is the help for --format. It lists every format of a proof, and perhaps that of a model.
func formatUsage(withModel bool) string {
	var names []string
	for format := check.Auto + 1; format.Valid(); format++ {
		if format != check.Model {
			names = append(names, format.String())
		}
	}
	if withModel {
		names = append(names, check.Model.String())
	}
	return "the proof's format, by `name`: " + words.Series(names, "or")
}

type checkFlags struct {
	job
	options    check.Options
	outputs    outputs
	reproducer output.ReproducerDir
	json       bool
	quiet      bool
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	command := &cobra.Command{
		Use:   "check [flags] FORMULA [PROOF]",
		Short: "Check a solver's proof, or its model",
		Long: `Check that a proof refutes a DIMACS formula, or that a model satisfies it. The
proof may be DRAT, LRAT, DPR, LPR, DSR, LSR, FRAT or TraceCheck.

FORMULA may also be a user's interactions with an incremental solver (ICNF), or
a file of cubes. PROOF is then IDRUP or LIDRUP, and every answer is checked.

PROOF is a file, a named pipe, or standard input ("-" or absent). Its format,
and the compression of either file, are told by content. Outputs are written
only once the proof is verified, and are compressed by their suffix.

Exit status:
   0  s VERIFIED      the formula is unsatisfiable
   0  s DERIVATION    every step is valid, and any goal is satisfiable if the formula is
   0  s VALID         every answer to a query is right
  10  s SATISFIABLE   PROOF is a model, and satisfies the formula
   1  s NOT VERIFIED  the proof or model fails; standard error says where and why
   2                  wrong usage, or a file is unreadable or malformed
   3  s UNKNOWN       time limit, size limit, signal, failed write or internal error`,
		Example: `  lratify check formula.cnf proof.drat
  lratify check formula.cnf proof.drat --core core.cnf --lrat proof.lrat.xz
  cadical -q formula.cnf - | lratify check formula.cnf`,
		Version: version.String(),
		Args:    takes(1, 2, "FORMULA and perhaps PROOF"),
		RunE: func(command *cobra.Command, args []string) error {
			if flags.options.Alone {
				if len(args) > 1 {
					return errors.New("--alone takes just the proof")
				}
				return flags.run(command.Context(), os.DevNull, args[0])
			}
			return flags.run(command.Context(), args[0], append(args, "-")[1])
		},
	}
	set := command.Flags()
	set.SortFlags = false
	set.StringVar(&flags.outputs.core, "core", "", "write the unsatisfiable core to `FILE`")
	set.StringVar(&flags.outputs.trimmed, "trimmed", "", "write the needed lemmas to `FILE`, as DRAT, or DPR or DSR if they need witnesses")
	set.StringVar(&flags.outputs.lrat, "lrat", "", "write them to `FILE` with hints, as LRAT, LPR or LSR")
	set.StringVar(&flags.outputs.trace, "trace", "", "write them to `FILE` as a TraceCheck resolution proof")
	set.BoolVar(&flags.outputs.binary, "binary", false, "write --trimmed and --lrat in binary")
	set.StringVar((*string)(&flags.reproducer), "reproducer", "", "if the check fails, write a small formula and proof that fail alike to `DIR`")
	set.BoolVar(&flags.options.Strict, "strict", false, strictUsage)
	set.BoolVar(&flags.options.RUPOnly, "rup", false, rupUsage)
	set.BoolVar(&flags.options.Derivation, "derivation", false, "check every step, but ask for no refutation")
	set.Func("goal", "as --derivation, and confirm that the clauses of `FILE` are live at the end", func(path string) error {
		if path == "" || flags.goal != "" { // either would pass with a goal unchecked
			return errors.New("it takes the name of a file, and comes once")
		}
		flags.goal = path
		return nil
	})
	set.StringVar(&flags.derived, "derived", "", "as --derivation, and write the clauses that are live at the end to `FILE`")
	set.BoolVar(&flags.options.Alone, "alone", false, "the only file is an IDRUP or LIDRUP proof; take its inputs and queries on trust")
	set.BoolVar(&flags.options.LenientHeader, "lenient-header", false, lenientHeaderUsage)
	set.TextVar(&flags.options.Engine, "engine", check.Fast, "the layer that finds the hints, by `name`: fast, flat or spec (these two imply --strict)")
	set.TextVar(&flags.options.Finder, "finder", check.AutoFinder, "how a backward check finds hints, by `name`: auto, watches or lanes")
	set.IntVar(&flags.options.Threads, "threads", 0, "use up to `N` threads (default all cores)")
	set.TextVar(&flags.options.Format, "format", check.Auto, formatUsage(true))
	flags.withEvidence(command)
	flags.timeout.register(command)
	set.BoolVar(&flags.json, "json", false, "print one JSON object in place of the lines")
	set.BoolVarP(&flags.quiet, "quiet", "q", false, "print only the s line")
	return command
}

func (f *checkFlags) hasGoal() bool { return f.goal != "" || f.derived != "" }

func (f *checkFlags) validate() error {
	switch {
	case f.options.Threads < 0:
		return errors.New("--threads cannot be negative")
	case f.options.Trim && f.options.Engine == check.Spec:
		return errors.New("--engine spec finds no hints, so it cannot write outputs")
	case f.hasGoal() && f.options.Engine == check.Spec:
		return errors.New("--engine spec gives the kernel no steps, so it does not go with --goal or --derived")
	case f.options.Alone && (f.options.Trim || f.options.Derivation || f.Path != ""):
		return errors.New("--alone checks answers to queries that it takes on trust, so it writes no outputs and no evidence")
	case f.options.Trim && f.options.Derivation:
		return errors.New("outputs are cut from a refutation, so they do not go with --derivation, --goal or --derived")
	}
	return nil
}

func (f *checkFlags) run(ctx context.Context, formulaPath, proofPath string) error {
	outputs := f.outputs.given()
	f.options.Trim = len(outputs) > 0
	outputs = output.Given(append(outputs, output.Formula.At(f.derived))...)
	f.options.Derivation = f.options.Derivation || f.hasGoal()
	inputs := []string{formulaPath, proofPath}
	if f.goal != "" {
		inputs = append(inputs, f.goal)
	}
	if err := f.validate(); err != nil {
		output.Abandon(append(outputs, output.Evidence.At(f.Path))) // a program may be waiting at a named pipe
		return err
	}
	if threads := f.options.Threads; threads > 0 && threads < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(threads) // so that the garbage collector keeps to it too
	}
	var result check.Result
	defer func() { result.Proof.Close() }()
	return f.execute(ctx, inputs, append(outputs, f.reproducer.Existing()...), func(ctx context.Context) (err error) {
		result, err = f.checkFiles(ctx, formulaPath, proofPath, f.options, !f.quiet)
		f.Files = append(f.outputs.files(result.Proof), f.Files...)
		return err
	}, func(ctx context.Context, err error) exitCode {
		code := f.report(result, err)
		if rejection, ok := errors.AsType[*check.Rejection](err); ok && f.reproducer != "" && rejection.Reproducer != nil {
			if err := f.reproducer.Write(ctx, rejection.Reproducer.Formula, rejection.Reproducer.Proof); err != nil {
				fmt.Fprintln(os.Stderr, "lratify:", err)
			}
		}
		return code
	})
}
