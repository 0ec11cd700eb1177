package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/cubes"
	"github.com/lratify/lratify/internal/output"
)

func cubesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "cubes",
		Short: "Check a formula cube by cube, on many machines",
		Long: `Check a formula that has been split into cubes, as iCNF. Any number of workers
write receipts to a shared folder, and join puts them together.`,
		Example: `  lratify cubes split formula.cnf -o formula.icnf --depth 6
  lratify cubes work formula.icnf -o receipts --shard 1/2
  lratify cubes work formula.icnf -o receipts --shard 2/2
  lratify cubes join formula.icnf receipts`,
		Args: cobra.NoArgs,
		RunE: printUsage,
	}
	command.AddCommand(splitCommand(), workCommand(), joinCommand(), cubeFormulaCommand())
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
	var t tool
	var out string
	command := &cobra.Command{
		Use:   "formula [flags] CUBES N",
		Short: "Write the formula of one cube",
		Long: `Write the DIMACS formula that a proof of cube N must refute: the clauses, and then
the cube's literals as units. The exit status is 0, or 2 or 3 as for check.`,
		Args: takes(2, 2, "CUBES and N"),
		RunE: func(command *cobra.Command, args []string) error {
			return t.run(command.Context(), args[:1], []output.Output{output.Formula.At(out)}, func(context.Context) (exitCode, error) {
				job, err := cubes.Open(args[0], "")
				if err != nil {
					return 0, err
				}
				cube, err := strconv.Atoi(args[1])
				if err != nil || cube < 1 || cube > len(job.Cubes) {
					return 0, usageError{fmt.Errorf("the cube's number must be from 1 to %d", len(job.Cubes))}
				}
				t.Files = append(t.Files, output.File{Path: out, Write: job.Under(cube).Write})
				return exitOK, nil
			})
		},
	}
	command.Flags().StringVarP(&out, "output", "o", "-", "the `FILE` to write")
	t.register(command)
	return command
}

func workCommand() *cobra.Command {
	var t tool
	var worker cubes.Worker
	var dir, shard string
	var shards int
	command := &cobra.Command{
		Use:   "work [flags] CUBES -o DIR",
		Short: "Solve and check a shard of the cubes",
		Long: `Solve each cube of a shard, or read its proof, check that, and write a receipt to
DIR. A rerun skips what is done. In a Slurm job array the shard is the task's.

Exit status:
  0                  the shard is done, or one of its cubes has a model
  1  s NOT VERIFIED  a given proof fails, or DIR has receipts for other cubes
  2                  wrong usage, or a file is unreadable or malformed
  3  s UNKNOWN       the solver failed, time limit, signal or failed write`,
		Args: takes(1, 1, "CUBES"),
		RunE: func(command *cobra.Command, args []string) (err error) {
			if worker.Shard, err = cubes.SlurmShard(os.Getenv, shards); shard != "" {
				worker.Shard, err = cubes.ParseShard(shard)
			}
			switch {
			case shards < 0 || shards > 0 && shard != "":
				return errors.New("--shards must be positive, and does not go with --shard")
			case err != nil:
				return err
			case dir == "":
				return errors.New("work needs -o DIR")
			case worker.Proofs != "" && !strings.Contains(worker.Proofs, "{}"):
				return errors.New("--proofs must have {} where the cube's number goes")
			}
			if err := output.CheckFolder(dir); err != nil {
				return err
			}
			return t.run(command.Context(), args, nil, func(ctx context.Context) (exitCode, error) {
				job, err := cubes.Open(args[0], dir)
				if err != nil {
					return 0, err
				}
				worker.Solver, worker.Report = t.solver, func(cube int, outcome string) {
					if !t.quiet {
						fmt.Printf("c cube %d: %s\n", cube, outcome)
					}
				}
				satisfiable, err := job.Work(ctx, worker)
				if satisfiable {
					t.comment("shard %v stops here, as join needs no more", worker.Shard)
				} else {
					t.comment("shard %v is done", worker.Shard)
				}
				return exitOK, err
			})
		},
	}
	set := command.Flags()
	set.StringVarP(&dir, "output", "o", "", "the `DIR` for the receipts")
	set.StringVar(&shard, "shard", "", "take every n-th cube from the i-th, as `i/n` (default all)")
	set.IntVar(&shards, "shards", 0, "in a Slurm array, there are `N` shards (default the array's size)")
	set.StringVar(&worker.Proofs, "proofs", "", "solve nothing, but read the proofs at `PATH`, with {} for the cube's number")
	set.BoolVar(&worker.Discard, "discard", false, "keep no proof, so that join can only attest")
	t.register(command, t.withSolver)
	return command
}

func joinCommand() *cobra.Command {
	var t tool
	var joiner cubes.Joiner
	command := &cobra.Command{
		Use:   "join [flags] CUBES DIR",
		Short: "Put the receipts together",
		Long: `Give a verdict from every cube's receipt in DIR, and a refutation that shows that
the cubes cover everything. The kept proofs are checked again.

Exit status:
   0  s VERIFIED      the formula is unsatisfiable
  10  s SATISFIABLE   a cube has a model, which is on the "v" lines
   4  s ATTESTED      the receipts say that it is unsatisfiable, but not every proof was read
   1  s NOT VERIFIED  receipts are missing or wrong, or the cubes leave something out
   2                  wrong usage, or a file is unreadable or malformed
   3  s UNKNOWN       the solver failed, time limit, signal or failed write`,
		Args: takes(2, 2, "CUBES and DIR"),
		RunE: func(command *cobra.Command, args []string) error {
			if joiner.Shards < 0 || joiner.Shards > cubes.MaxShards {
				return fmt.Errorf("--shards must be from 1 to %d", cubes.MaxShards)
			}
			inputs := []string{args[0]}
			if t.Path != "" { // the evidence must not replace a receipt
				inputs = append(cubes.Receipts(args[1]), args[0])
			}
			return t.run(command.Context(), inputs, nil, func(ctx context.Context) (exitCode, error) {
				job, err := cubes.Open(args[0], args[1])
				if err != nil {
					return 0, err
				}
				joiner.Solver = t.solver
				joined, err := job.Join(ctx, joiner)
				if err != nil {
					return 0, err
				}
				if joined.Redo != nil {
					printError(joined.Redo)
				}
				t.record(joined.Records, joined.Trusted)
				if joined.Model != nil {
					t.printModel(joined.Model, job.Formula.Variables())
					return exitSatisfiable, nil
				}
				return t.judge(joined.Argument), nil
			})
		},
	}
	command.Flags().IntVar(&joiner.Shards, "shards", 0, "there are `N` shards (default what the receipts say)")
	command.Flags().BoolVar(&joiner.SkipProofs, "receipts-only", false, "read no proof, and so only attest")
	t.register(command, t.withSolver, t.withEvidence)
	return command
}
