package main

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/cubes"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/internal/memory"
	"github.com/lratify/lratify/internal/output"
)

type replayTool struct {
	tool
	formula, reports, shard string
	shards                  int
}

func replayCommand() *cobra.Command {
	var t replayTool
	command := &cobra.Command{
		Use:   "replay [flags] FILE...",
		Short: "Check records of evidence again",
		Long: `Check the records that --evidence wrote, chain their premises to their
conclusions, and print the argument. Each claim is rechecked, attested (what was
checked is gone) or assumed (another tool says so). No other program is run.
A derivation from F to G, and a refutation of G, make the one claim that F is
unsatisfiable.

Exit status:
  0  s VERIFIED      every claim was rechecked, and says that a formula is unsatisfiable
  0  s RECHECKED     every claim was rechecked, and some says something else
  0                  with --shard, that shard holds
  4  s ATTESTED      the argument rests on an attested or assumed claim, or on reports
  1  s NOT VERIFIED  a file has changed, a record is missing, or a claim fails
  2                  wrong usage, or a record is unreadable or malformed
  3  s UNKNOWN       time limit, size limit, signal or internal error`,
		Example: `  lratify check formula.cnf proof.drat --evidence record.json
  lratify replay record.json
  lratify replay derivation.json cubes.json --formula formula.cnf --evidence all.json`,
		Args: takes(1, math.MaxInt, "one FILE or more"),
		RunE: func(command *cobra.Command, paths []string) error {
			switch {
			case t.reports == "" && (t.shard != "" || t.shards != 0), t.shard != "" && t.shards != 0:
				return errors.New("--shard i/n writes a report and --shards N reads them all, so give one of them, with --reports DIR")
			case t.reports != "" && t.Path != "":
				return errors.New("--evidence does not go with --reports")
			}
			if err := validShards(t.shards); err != nil {
				return err
			}
			memory.RelaxCollector()
			inputs := []string{t.formula}
			if t.Path != "" {
				inputs = append(inputs, paths...)
			}
			return t.run(command.Context(), inputs, nil, func(ctx context.Context) (exitCode, error) { return t.replay(ctx, paths) })
		},
	}
	set := command.Flags()
	formulaFlag(command, &t.formula, "fail unless the argument shows that this very `FILE` is unsatisfiable")
	set.StringVar(&t.Path, "evidence", "", "write the whole argument to `FILE`, as one bundle")
	set.StringVar(&t.shard, "shard", "", "recheck only every n-th proof from the i-th, as `i/n`, and write a report")
	set.StringVar(&t.reports, "reports", "", "the `DIR` for the reports; without --shard, read them in place of the proofs")
	set.IntVar(&t.shards, "shards", 0, "there are `N` shards (default what the reports say)")
	t.register(command, t.withJobs)
	return command
}

func (t *replayTool) open(paths []string) (*evidence.Dossier, error) {
	dossier, err := evidence.Open(paths...)
	switch {
	case errors.Is(err, evidence.ErrStream):
		return nil, usageError{err}
	case err != nil:
		return nil, err
	case t.Path != "" && dossier.HasForeign():
		return nil, usageError{errors.New("--evidence cannot restate another tool's statement; leave that out, and hand it over beside the bundle")}
	}
	if dossier.Jobs = int(t.jobs); t.formula != "" {
		formula, err := evidence.LoadFormula(t.formula, true)
		if dossier.Formula = &formula.Input; err != nil {
			return nil, err
		}
	}
	return dossier, nil
}

func (t *replayTool) replay(ctx context.Context, paths []string) (exitCode, error) {
	dossier, err := t.open(paths)
	if err != nil {
		return 0, err
	}
	var argument evidence.Argument
	switch {
	case t.shard != "":
		return t.replayShard(ctx, dossier)
	case t.reports != "":
		argument, err = dossier.Gather(ctx, t.reports, t.shards)
	default:
		argument, err = dossier.Replay(ctx)
	}
	if err != nil {
		return 0, err
	}
	code := t.judge(argument)
	if code != exitNotVerified {
		t.Record(dossier.Records...)
	}
	return code, nil
}

func (t *replayTool) replayShard(ctx context.Context, dossier *evidence.Dossier) (exitCode, error) {
	shard, err := cubes.ParseShard(t.shard)
	if err = cmp.Or(err, output.CheckFolder(t.reports)); err != nil {
		return 0, usageError{err}
	}
	argument, report, err := dossier.ReplayShard(ctx, shard, t.reports)
	if err != nil {
		return 0, err
	} else if report == nil {
		return t.judge(argument), nil
	}
	t.Files, t.durable = append(t.Files, *report), true
	t.comment("shard %v holds", shard)
	return exitOK, nil
}

// formulaFlag adds --formula. With an empty name, as from a variable that is not set, or with a
// second one, a verdict would be about another file than the user thinks.
func formulaFlag(command *cobra.Command, path *string, usage string) {
	command.Flags().Func("formula", usage, func(name string) error {
		if name == "" || *path != "" {
			return errors.New("it takes the name of a file, and comes once")
		}
		*path = name
		return nil
	})
}
