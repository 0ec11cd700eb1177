package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/cubes"
	"github.com/lratify/lratify/internal/output"
)

func workCommand() *cobra.Command {
	var t cubesTool
	var worker cubes.Worker
	var shard string
	var limit duration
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
  3  s UNKNOWN       the solver failed, a cube ran out of time, time limit, signal or failed write`,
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
			case t.files.Receipts == "":
				return errors.New("work needs -o DIR")
			case worker.Proofs != "" && !strings.Contains(worker.Proofs, "{}"):
				return errors.New("--proofs must have {} where the cube's number goes")
			case worker.Proofs != "" && worker.Pipe:
				return errors.New("--pipe is for a solver, and --proofs runs none")
			}
			if err := output.CheckFolder(t.files.Receipts); err != nil {
				return err
			}
			t.files.Cubes = args[0]
			return t.runJob(command.Context(), nil, nil, func(ctx context.Context, job *cubes.Job) (exitCode, error) {
				worker.Solver, worker.Jobs, worker.Limit = t.solver, int(t.jobs), time.Duration(limit)
				worker.Report = func(cube cubes.Cube, outcome cubes.Outcome) {
					if !t.quiet {
						fmt.Printf("c cube %v: %s\n", cube, outcome)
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
	set.StringVarP(&t.files.Receipts, "output", "o", "", "the `DIR` for the receipts")
	set.StringVar(&shard, "shard", "", "take every n-th cube from the i-th, as `i/n` (default all)")
	set.IntVar(&shards, "shards", 0, "in a Slurm array, there are `N` shards (default the array's size)")
	set.StringVar(&worker.Proofs, "proofs", "", "solve nothing, but read the proofs at `PATH`, with {} for the cube's number")
	set.BoolVar(&worker.Discard, "discard", false, "keep no proof, so that join can only attest")
	set.BoolVar(&worker.Pipe, "pipe", false, "check each proof through a pipe, so that none is written; implies --discard")
	set.Var(&limit, "cube-timeout", "give up on a cube after this long, and go on to the next")
	t.register(command, t.withFormula, t.withSolver, t.withJobs)
	return command
}
