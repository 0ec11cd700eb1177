package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/cubes"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/internal/output"
)

func resplitCommand() *cobra.Command {
	var t cubesTool
	var depth, shards int
	var partsPath string
	command := &cobra.Command{
		Use:   "resplit [flags] CUBES DIR [N...]",
		Short: "Split hard cubes again",
		Long: `Split each cube N, or else each that has run out of time. The parts of cube 7 are
7.1, 7.2 and so on, and can be split in turn. They are kept in DIR, where work and
join find them. CUBES does not change, and every receipt stays good.

The exit status is 0, 1 if the given parts do not cover their cube, or 2 or 3 as for check.`,
		Example: `  lratify cubes resplit formula.icnf receipts --depth 6

  lratify cubes formula formula.icnf 7 -o 7.cnf
  march_cu 7.cnf -o 7.cubes
  lratify cubes resplit formula.icnf receipts 7 --parts 7.cubes`,
		Args: takes(2, math.MaxInt, "CUBES and DIR, and perhaps the cubes to split"),
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case depth < 1 || depth > cubes.MaxDepth:
				return fmt.Errorf("--depth must be from 1 to %d", cubes.MaxDepth)
			case partsPath != "" && (len(args) != 3 || command.Flags().Changed("depth")):
				return errors.New("--parts is for one cube N, and does not go with --depth")
			}
			if err := cmp.Or(validShards(shards), output.CheckFolder(args[1])); err != nil {
				return err
			}
			t.files.Cubes, t.files.Receipts = args[0], args[1]
			return t.runJob(command.Context(), []string{partsPath}, nil, func(ctx context.Context, job *cubes.Job) (exitCode, error) {
				partsOf := func(c cubes.Cube) [][]int32 { return job.PartsByDepth(c, depth) }
				if partsPath != "" {
					_, given, err := evidence.Load(partsPath, cubes.Read)
					if err != nil {
						return 0, err
					}
					partsOf = func(cubes.Cube) [][]int32 { return given.Cubes }
				}
				return exitOK, t.resplit(ctx, job, args[2:], partsOf, shards)
			})
		},
	}
	command.Flags().IntVar(&depth, "depth", 4, "split on `N` more variables, for 2^N parts")
	command.Flags().StringVar(&partsPath, "parts", "", "take the parts from the cubes in `FILE`")
	command.Flags().IntVar(&shards, "shards", 0, shardsUsage)
	t.register(command, t.withFormula, t.withSolver, t.withJobs)
	return command
}

func (t *cubesTool) resplit(ctx context.Context, job *cubes.Job, names []string, partsOf func(cubes.Cube) [][]int32, shards int) error {
	var hard []cubes.Cube
	named := map[string]bool{}
	for _, name := range names {
		c, err := job.Find(name)
		if err != nil {
			return err
		}
		if !named[c.String()] {
			named[c.String()], hard = true, append(hard, c)
		}
	}
	if len(names) == 0 {
		status, err := job.Status(ctx, int(t.jobs))
		if err != nil {
			return err
		}
		if hard, shards = status.In(cubes.OutOfTime), cmp.Or(shards, status.Shards()); len(hard) == 0 {
			t.comment("no cube has run out of time")
		}
	}
	parts, err := job.Resplit(ctx, cubes.Resplitter{Parts: partsOf, Solver: t.solver, Jobs: int(t.jobs)}, hard)
	if err != nil {
		return err
	}
	for i, c := range hard {
		t.comment("cube %v: split into %s", c, cubes.List(parts[i]))
	}
	if shards > 0 && len(hard) > 0 {
		t.comment("shards to run, of %d: %s", shards, cubes.ShardsOf(slices.Concat(parts...), shards))
	}
	return nil
}
