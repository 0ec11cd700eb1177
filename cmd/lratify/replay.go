package main

import (
	"context"
	"errors"
	"math"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/evidence"
)

func replayCommand() *cobra.Command {
	var t tool
	command := &cobra.Command{
		Use:   "replay [flags] FILE...",
		Short: "Check records of evidence again",
		Long: `Check the records that --evidence wrote, chain their premises to their
conclusions, and print the argument. Each claim is rechecked, attested (what was
checked is gone) or assumed (another tool says so). No other program is run.

Exit status:
  0  s VERIFIED      every claim was rechecked, and says that a formula is unsatisfiable
  0  s RECHECKED     every claim was rechecked, and some says something else
  4  s ATTESTED      the argument rests on an attested or assumed claim
  1  s NOT VERIFIED  a file has changed, a record is missing, or a claim fails
  2                  wrong usage, or a record is unreadable or malformed
  3  s UNKNOWN       time limit, size limit, signal or internal error`,
		Example: "  lratify check formula.cnf proof.drat --evidence record.json\n  lratify replay record.json",
		Args:    takes(1, math.MaxInt, "one FILE or more"),
		RunE: func(command *cobra.Command, paths []string) error {
			return t.run(command.Context(), nil, nil, func(ctx context.Context) (exitCode, error) {
				argument, err := evidence.Replay(ctx, paths...)
				if errors.Is(err, evidence.ErrStream) {
					err = usageError{err}
				}
				if err != nil {
					return 0, err
				}
				return t.judge(argument), nil
			})
		},
	}
	t.register(command)
	return command
}
