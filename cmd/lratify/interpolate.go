package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/interpolate"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/memory"
	"github.com/lratify/lratify/internal/output"
)

type interpolateTool struct {
	tool
	out, text, candidate string
	minimise             measureFlag
	cut                  int64
	hasCut               bool
}

type measureFlag interpolate.Measure

func (m *measureFlag) String() string { return string(*m) }
func (*measureFlag) Type() string     { return "MEASURE" }

func (m *measureFlag) Set(text string) error {
	switch interpolate.Measure(text) {
	case interpolate.Formulas, interpolate.Weight, interpolate.Quantifiers, interpolate.Symbols:
		*m = measureFlag(text)
		return nil
	}
	return errors.New("the measures are formulas, weight, quantifiers and symbols")
}

func interpolateCommand() *cobra.Command {
	var t interpolateTool
	command := &cobra.Command{
		Use:   "interpolate [flags] PROBLEM [PROOF] -o FILE",
		Short: "Make a certified Craig interpolant",
		Long: `Write a formula I such that A implies I, I contradicts B, and I uses only the
symbols that they share. Both implications are checked first. PROBLEM is one of:

  A.cnf B.cnf        PROOF refutes A's clauses followed by B's. I is a circuit.
  FILE.gcnf --cut N  The same, in one file.
  FILE.smt2          An SMT-LIB script with (get-interpolants A B ...).
  FILE.p             TPTP, with Vampire's left and right. PROOF is TSTP.

Without PROOF, the solver finds one or, for TPTP, eprover does.

Exit status:
  0  s INTERPOLANT
  1  s SATISFIABLE   A and B have a common model
  1  s NOT VERIFIED  PROOF fails, or the file of --check does
  2                  wrong usage, or a file is unreadable or malformed
  3  s UNKNOWN       a limit, a signal, a failed solver or write, or a proof
                     from which no interpolant can be made`,
		Example: `  lratify interpolate a.cnf b.cnf -o i.aag
  lratify interpolate problem.smt2 -o i.smt2
  lratify interpolate problem.p --minimise weight -o i.p
  lratify interpolate problem.smt2 --check i.smt2`,
		Args: takes(1, 3, "a problem, or A and B, and perhaps PROOF"),
		RunE: func(command *cobra.Command, args []string) error {
			t.hasCut = command.Flags().Changed("cut")
			switch writes := t.out != "" || t.text != ""; {
			case t.candidate == "" && !writes:
				return errors.New("interpolate needs -o FILE, --formula FILE or --check FILE")
			case t.candidate != "" && (writes || t.minimise != ""):
				return errors.New("--check makes no interpolant, so it takes none of -o, --formula and --minimise")
			}
			inputs := args
			if t.candidate != "" {
				inputs = append(slices.Clone(args), t.candidate)
			}
			return t.run(command.Context(), inputs, []output.Output{output.Interpolant.At(t.out), output.Text.At(t.text)}, func(ctx context.Context) (exitCode, error) {
				return t.interpolate(ctx, args[0], args[1:])
			})
		},
	}
	command.Flags().StringVarP(&t.out, "output", "o", "", "write the interpolant to `FILE`; a circuit is binary AIGER for .aig, and otherwise ASCII")
	command.Flags().StringVar(&t.text, "formula", "", "write a circuit to `FILE` as a readable formula")
	command.Flags().StringVar(&t.candidate, "check", "", "check the interpolant in `FILE`, from any tool")
	command.Flags().Var(&t.minimise, "minimise", "make the digest least in formulas, weight, quantifiers or symbols")
	command.Flags().Int64Var(&t.cut, "cut", 0, "read one GCNF file, whose groups up to `N` are A")
	t.register(command, t.withLenientHeader, t.withSolver, t.withEvidence)
	return command
}

func (t *interpolateTool) interpolate(ctx context.Context, path string, rest []string) (exitCode, error) {
	problem, err := interpolate.Load(path, t.layout())
	if err != nil {
		return 0, withAdvice(err, new(input.File))
	}
	var misuse string
	switch isDIMACS := problem.Language == interpolate.DIMACS; {
	case isDIMACS && (t.hasCut && len(rest) > 1 || !t.hasCut && len(rest) == 0):
		misuse = "interpolate takes A and B, or with --cut one GCNF file, and perhaps PROOF"
	case isDIMACS:
		return t.propositional(ctx, problem, rest)
	case t.hasCut || t.text != "" || t.lenientHeader || t.solverName != "":
		misuse = "--cut, --formula, --lenient-header and --solver are for DIMACS, which " + problem.Name() + " is not"
	case problem.Language == interpolate.SMTLIB && len(rest) > 0:
		misuse = "a problem in SMT-LIB is one file, and takes no PROOF"
	case len(rest) > 1 || len(rest) > 0 && t.candidate != "":
		misuse = "a problem in TPTP is one file, with perhaps a PROOF if there is no --check"
	default:
		return t.inLogic(ctx, problem, rest)
	}
	return 0, usageError{errors.New(misuse)}
}

// inLogic is for a problem in SMT-LIB or TPTP.
func (t *interpolateTool) inLogic(ctx context.Context, problem interpolate.Problem, proof []string) (exitCode, error) {
	memory.RelaxCollector()
	options := interpolate.ProblemOptions{Minimise: interpolate.Measure(t.minimise), Place: t.Place(t.out, "interpolant")}
	if t.Path != "" {
		options.PlaceCertificate = t.Place("", "cert")
	}
	if len(proof) > 0 {
		file, err := evidence.LoadText(proof[0])
		if options.Proof = &file; err != nil {
			return 0, err
		}
	}
	result, err := t.runOrCheck(ctx, problem, options)
	if err != nil {
		return 0, err
	}
	for _, remark := range result.Remarks {
		t.comment("%s", remark)
	}
	for _, size := range result.Digests {
		t.comment("digest %d formulas, weight %d, %d quantifiers", size.Formulas, size.Weight, size.Quantifiers)
	}
	if t.record(result.Records, result.Trusted); result.Satisfiable {
		fmt.Fprintln(os.Stderr, noInterpolant)
		t.say("s %v", check.Satisfiable)
		return exitNotVerified, nil
	}
	t.say("s INTERPOLANT")
	return exitOK, nil
}

const noInterpolant = "A and B have a common model, so there is no interpolant"

func (t *interpolateTool) runOrCheck(ctx context.Context, problem interpolate.Problem, options interpolate.ProblemOptions) (interpolate.ProblemResult, error) {
	if t.candidate == "" {
		return problem.Run(ctx, options)
	}
	candidate, err := evidence.LoadText(t.candidate)
	if err != nil {
		return interpolate.ProblemResult{}, err
	}
	return problem.Check(ctx, candidate, options)
}
