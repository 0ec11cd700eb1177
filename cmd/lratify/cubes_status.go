package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/cubes"
	"github.com/lratify/lratify/internal/words"
)

func statusCommand() *cobra.Command {
	var t cubesTool
	var all bool
	var shards int
	command := &cobra.Command{
		Use:   "status [flags] CUBES DIR",
		Short: "Show what is done, failed and left",
		Long: `Count the cubes by what DIR says of them, and show the spread of their times and
the hardest. No proof is read, so this gives no verdict. The exit status is 0,
1 if DIR has receipts for other cubes, or 2 or 3 as for check.`,
		Args: takes(2, 2, "CUBES and DIR"),
		RunE: func(command *cobra.Command, args []string) error {
			if err := validShards(shards); err != nil {
				return err
			}
			t.files.Cubes, t.files.Receipts = args[0], args[1]
			return t.runJob(command.Context(), nil, nil, func(ctx context.Context, job *cubes.Job) (exitCode, error) {
				status, err := job.Status(ctx, int(t.jobs))
				if all {
					t.listCubes(status)
				} else {
					t.summarise(status, shards)
				}
				return exitOK, err
			})
		},
	}
	command.Flags().BoolVar(&all, "all", false, "print a line for each cube: its name, state and seconds, with tabs between")
	command.Flags().IntVar(&shards, "shards", 0, shardsUsage)
	t.register(command, t.withFormula, t.withJobs)
	return command
}

const shardsUsage = "there are `N` shards (default what the receipts say)"

func validShards(count int) error {
	if count < 0 || count > cubes.MaxShards {
		return fmt.Errorf("--shards must be from 1 to %d", cubes.MaxShards)
	}
	return nil
}

func (t *cubesTool) listCubes(status cubes.Status) {
	for _, p := range status.Cubes {
		seconds := ""
		if p.Timed {
			seconds = fmt.Sprintf("%.3f", p.Time.Seconds())
		}
		t.say("%v\t%s\t%s", p.Cube, p.State, seconds)
	}
}

// shown is how many of the hardest cubes are named, and how many failures.
const shown = 5

func (t *cubesTool) summarise(status cubes.Status, shards int) {
	row := func(heading, text string, args ...any) {
		t.say("%-12s %s", heading, words.OneLine(fmt.Sprintf(text, args...)))
	}
	if status.Splits == 0 {
		row("cubes", "%d", len(status.Cubes))
	} else {
		row("cubes", "%d, after %s", len(status.Cubes), words.Count(status.Splits, "further split"))
	}
	row(string(cubes.Done), "%d", len(status.In(cubes.Done)))
	for _, state := range []cubes.State{cubes.Solved, cubes.OutOfTime, cubes.Failed, cubes.Left} {
		if in := status.In(state); len(in) > 0 {
			row(string(state), "%d: %s", len(in), cubes.List(in))
		} else if state != cubes.Solved {
			row(string(state), "0")
		}
	}
	if done := status.ByTime(cubes.Done); len(done) > 0 {
		var total time.Duration
		for _, p := range done {
			total += p.Time
		}
		row("times", "least %v, median %v, 90%% within %v, 99%% within %v, most %v; in all %v",
			done[len(done)-1].Time, done[len(done)/2].Time, done[len(done)/10].Time, done[len(done)/100].Time, done[0].Time, total)
	}
	hardest := append(status.ByTime(cubes.OutOfTime), status.ByTime(cubes.Done)...)
	for _, p := range hardest[:min(shown, len(hardest))] {
		row("hardest", "cube %v: %s after %v", p.Cube, p.State, p.Time)
	}
	failures := 0
	for _, p := range status.Cubes {
		if p.State == cubes.Failed && failures < shown {
			failures++
			row("failure", "cube %v: %s", p.Cube, p.Reason)
		}
	}
	if len(status.In(cubes.Solved)) > 0 {
		row("shards", "none need run, as join needs only the model")
	} else if open, count := status.In(cubes.OutOfTime, cubes.Failed, cubes.Left), cmp.Or(shards, status.Shards()); len(open) > 0 && count > 0 {
		row("shards", "unfinished, of %d: %s", count, cubes.ShardsOf(open, count))
	}
}
