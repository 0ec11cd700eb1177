package main

// This file is trusted: it gives the right files to package solve, and turns its answers into the exit code.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/guard"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/memory"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/words"
)

type smtFlags struct {
	tool
	certificate string
	check       bool
}

func smtCommand() *cobra.Command {
	var f smtFlags
	command := &cobra.Command{
		Use:   "smt [flags] SCRIPT",
		Short: "Solve an SMT-LIB script, and check every answer",
		Long: `Answer an SMT-LIB 2 script in QF_UF, QF_LRA, QF_LIA, QF_IDL, QF_RDL, QF_UFLRA,
QF_UFLIA or QF_BV, command by command. SCRIPT may be "-". Each sat is a model
that has been evaluated, and each unsat a refutation that has been checked.

Exit status, by the last answer:
  10  sat
  20  unsat
   0               there was no query
   2  (error ...)  wrong usage, or the script is malformed or unsupported
   3  unknown      a limit, a signal, or the search's answer failed its check

With --check, the arguments are SCRIPT and FILE, and there is no search:
   0  s VERIFIED      FILE is a certificate, and the script is unsatisfiable
  10  s SATISFIABLE   FILE is a model, from any solver, and it holds
   1  s NOT VERIFIED  it fails`,
		Example: `  lratify smt examples/smt/schedule.smt2 --certificate schedule.cert
  lratify smt --check examples/smt/schedule.smt2 schedule.cert`,
		Args: func(command *cobra.Command, args []string) error {
			if f.check {
				return takes(2, 2, "SCRIPT and FILE with --check")(command, args)
			}
			return takes(1, 1, "SCRIPT")(command, args)
		},
		RunE: func(command *cobra.Command, args []string) error {
			memory.RelaxCollector()
			if !f.check {
				return f.answer(command.Context(), args[0])
			}
			if f.solves = false; f.certificate != "" || f.solverName != "" {
				return errors.New("--check does no search, so it takes neither --certificate nor --solver")
			}
			return f.run(command.Context(), args, nil, func(ctx context.Context) (exitCode, error) { return f.checkFile(ctx, args[0], args[1]) })
		},
	}
	f.register(command, func(command *cobra.Command) {
		command.Flags().StringVar(&f.certificate, "certificate", "", "write the certificate, or the model, of a script of one query to `FILE`")
		command.Flags().BoolVar(&f.check, "check", false, "check a certificate or a model")
	}, f.withSolver, f.withEvidence)
	command.Flag("solver").Usage = "for bit-vectors: " + command.Flag("solver").Usage
	command.Flag("quiet").Usage = "print no remarks"
	return command
}

// remark writes to standard error, so that a client sees only SMT-LIB.
func (f *smtFlags) remark(text string) {
	if !f.quiet {
		fmt.Fprintln(os.Stderr, ";", words.OneLine(text))
	}
}

func (f *smtFlags) answer(ctx context.Context, path string) error {
	var result solve.ScriptResult
	respond := func(response string) error {
		if _, err := fmt.Fprintln(f.stdout, response); err != nil {
			return &output.Error{Path: "-", Cause: input.Cause(err)}
		}
		return nil
	}
	return f.execute(ctx, []string{path}, []output.Output{output.Certificate.At(f.certificate)}, func(ctx context.Context) error {
		script, err := input.Open(path)
		if err != nil {
			return err
		}
		options := solve.ScriptOptions{Respond: respond, Remark: f.remark, SAT: f.solver, Always: f.solverName != ""}
		result, err = guard.Await(withGrace(ctx), func() (solve.ScriptResult, error) { return f.Script(ctx, script, f.certificate, options) })
		return err
	}, func(_ context.Context, err error) exitCode {
		if _, code := conclude(check.Result{}, err); code == exitBadInput {
			_ = respond(solve.ErrorResponse(err)) // the exit code says it too
			return code
		} else if err != nil {
			fmt.Fprintln(os.Stderr, ";", words.OneLine(err.Error()))
			_ = respond(string(solve.Unknown))
			return code
		}
		for _, line := range f.checked(result) {
			f.remark(line)
		}
		if len(result.Certificates) == 0 && (f.certificate != "" || f.Path != "") {
			f.remark("nothing was established, so no file is written")
		}
		return map[solve.Status]exitCode{solve.Sat: exitSatisfiable, solve.Unsat: exitUnsatisfiable, solve.Unknown: exitUnknown}[result.Last]
	})
}

// checked says what has been checked, and by what.
func (f *smtFlags) checked(result solve.ScriptResult) (lines []string) {
	if result.Proofs > 0 {
		lines = append(lines, fmt.Sprintf("checked  %s of the theories, and %s by the kernel", words.Count(result.Lemmas, "lemma"), words.Count(result.Steps, "step")),
			"trusted  "+solve.ScriptTrusts(solve.Unsat))
	}
	if result.Models > 0 {
		lines = append(lines, "checked  "+words.Count(result.Models, "model"), "trusted  "+solve.ScriptTrusts(solve.Sat))
	}
	return lines
}

func (f *smtFlags) checkFile(ctx context.Context, scriptPath, path string) (exitCode, error) {
	script, scriptErr := input.Open(scriptPath)
	file, fileErr := input.Open(path)
	if err := cmp.Or(scriptErr, fileErr); err != nil {
		return 0, err
	}
	result, err := f.CheckScript(ctx, script, file)
	for _, line := range f.checked(result) {
		f.comment("%s", line)
	}
	switch {
	case solve.IsRefused(err):
		printError(err)
		f.say("s %v", check.NotVerified)
		return exitNotVerified, nil
	case err != nil:
		return 0, err
	case result.Last == solve.Sat:
		f.say("s %v", check.Satisfiable)
		return exitSatisfiable, nil
	case result.Last == solve.Unsat:
		f.say("s %v", check.Verified)
		return exitOK, nil
	}
	return 0, &check.InternalError{Message: "the check gave no answer"}
}
