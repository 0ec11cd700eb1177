package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/cubes"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/memory"
	"github.com/lratify/lratify/internal/output"
)

func cubesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "cubes",
		Short: "Check a formula cube by cube, on many machines",
		Long: `Check a formula that has been split into cubes. Any number of workers write
receipts to a shared folder, and join puts them together. CUBES is iCNF or, with
--formula, a file of cubes alone, as march_cu writes it.`,
		Example: `  lratify cubes split formula.cnf -o formula.icnf --depth 6
  lratify cubes work formula.icnf -o receipts --shard 1/2
  lratify cubes work formula.icnf -o receipts --shard 2/2
  lratify cubes join formula.icnf receipts`,
		Args: cobra.NoArgs,
		RunE: printUsage,
	}
	command.AddCommand(splitCommand(), workCommand(), statusCommand(), resplitCommand(), joinCommand(), cubeFormulaCommand())
	return command
}

func splitCommand() *cobra.Command {
	var t tool
	var out string
	var depth int
	command := &cobra.Command{
		Use:   "split [flags] FORMULA",
		Short: "Make simple cubes",
		Long: `Write a DIMACS formula as iCNF, with a cube for each assignment to a few of its
busiest variables. The exit status is 0, or 2 or 3 as for check.`,
		Args: takes(1, 1, "FORMULA"),
		RunE: func(command *cobra.Command, args []string) error {
			if depth < 0 || depth > cubes.MaxDepth {
				return fmt.Errorf("--depth must be from 0 to %d", cubes.MaxDepth)
			}
			return t.run(command.Context(), args, []output.Output{output.Formula.At(out)}, func(context.Context) (exitCode, error) {
				formula, err := readFormula(args[0], t.lenientHeader)
				if err != nil {
					return 0, err
				}
				problem := cubes.Split(formula.Clauses, depth)
				t.Files = append(t.Files, output.File{Path: out, Write: problem.Write})
				t.comment("cubes    %d", len(problem.Cubes))
				return exitOK, nil
			})
		},
	}
	command.Flags().StringVarP(&out, "output", "o", "-", "the `FILE` to write")
	command.Flags().IntVar(&depth, "depth", 4, "split on `N` variables, for 2^N cubes")
	t.register(command, t.withLenientHeader)
	return command
}

func cubeFormulaCommand() *cobra.Command {
	var t cubesTool
	var out string
	command := &cobra.Command{
		Use:   "formula [flags] CUBES N|cover",
		Short: "Write the formula of one cube, or of the cover",
		Long: `Write the DIMACS formula that a proof of cube N must refute: the clauses, and then
the cube's literals as units. For "cover", write the negations of all the cubes,
which have no solution if those cover every assignment. With --receipts, the parts
of a cube that was split again stand for it, and have names such as 7.2.

The exit status is 0, or 2 or 3 as for check.`,
		Args: takes(2, 2, "CUBES and N, or cover"),
		RunE: func(command *cobra.Command, args []string) error {
			t.files.Cubes = args[0]
			return t.runJob(command.Context(), nil, []output.Output{output.Formula.At(out)}, func(ctx context.Context, job *cubes.Job) (_ exitCode, err error) {
				var formula dimacs.Formula
				if args[1] == "cover" {
					formula, err = job.Cover(ctx)
				} else {
					var cube cubes.Cube
					cube, err = job.Find(args[1])
					formula = job.Under(cube)
				}
				t.Files = append(t.Files, output.File{Path: out, Write: formula.Write})
				return exitOK, err
			})
		},
	}
	command.Flags().StringVarP(&out, "output", "o", "-", "the `FILE` to write")
	command.Flags().StringVar(&t.files.Receipts, "receipts", "", "the `DIR` of the receipts, which says how cubes were split again")
	t.register(command, t.withFormula)
	return command
}

// A cubesTool is a command that works on the files of a job.
type cubesTool struct {
	tool
	files cubes.Files
}

func (t *cubesTool) withFormula(command *cobra.Command) {
	formulaFlag(command, &t.files.Formula, "the cubes are of this DIMACS `FILE`, and so the claim is about it")
	command.Flags().BoolVar(&t.files.LenientHeader, "lenient-header", false, lenientHeaderUsage)
}

// runJob is run, with the job opened. The inputs are those beside its own.
func (t *cubesTool) runJob(ctx context.Context, inputs []string, outputs []output.Output, work func(context.Context, *cubes.Job) (exitCode, error)) error {
	memory.RelaxCollector()
	return t.run(ctx, append(inputs, t.files.Cubes, t.files.Formula), outputs, func(ctx context.Context) (code exitCode, _ error) {
		job, err := cubes.Open(t.files)
		if err == nil {
			code, err = work(ctx, job)
		}
		if _, misuse := errors.AsType[cubes.Misuse](err); misuse {
			err = usageError{err}
		}
		return code, err
	})
}
