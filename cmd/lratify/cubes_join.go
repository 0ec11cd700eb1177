package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/cubes"
)

func joinCommand() *cobra.Command {
	var t cubesTool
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
			if err := validShards(joiner.Shards); err != nil {
				return err
			}
			t.files.Cubes, t.files.Receipts = args[0], args[1]
			var receipts []string
			if _, absent := os.Stat(t.Path); absent == nil { // the evidence must not replace a receipt
				receipts = cubes.Receipts(args[1])
			}
			return t.runJob(command.Context(), receipts, nil, func(ctx context.Context, job *cubes.Job) (exitCode, error) {
				joiner.Solver, joiner.Jobs = t.solver, int(t.jobs)
				joined, err := job.Join(ctx, joiner)
				if err != nil {
					return 0, err
				}
				if joined.Redo != nil {
					printError(joined.Redo)
				}
				t.record(joined.Records, joined.Trusted)
				if joined.Model != nil {
					t.printModel(joined.Model, job.Variables)
					return exitSatisfiable, nil
				}
				return t.judge(joined.Argument), nil
			})
		},
	}
	command.Flags().IntVar(&joiner.Shards, "shards", 0, shardsUsage)
	command.Flags().BoolVar(&joiner.SkipProofs, "receipts-only", false, "read no proof, and so only attest")
	t.register(command, t.withFormula, t.withSolver, t.withJobs, t.withEvidence)
	return command
}
