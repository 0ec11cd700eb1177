package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/certify"
	"github.com/lratify/lratify/apps/cubes"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/interpolate"
	"github.com/lratify/lratify/apps/mc"
	"github.com/lratify/lratify/apps/replay"
	"github.com/lratify/lratify/apps/thm"
)

// kinds lists every claim that a command makes.
var kinds = slices.Concat(
	[]certify.Kind{certify.Unsatisfiable, certify.Satisfiable, certify.Derivation, cubes.Unsatisfiable, cubes.Satisfiable},
	interpolate.Kinds, mc.Kinds, thm.Kinds())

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
				var records []evidence.Record
				for _, path := range paths {
					if info, err := os.Stat(path); path == "-" || err == nil && !info.Mode().IsRegular() {
						return 0, usageError{fmt.Errorf("%s: replay takes regular files, as a record names other files by paths from its own", nameOf(path))}
					}
					more, err := evidence.Read(path)
					if records = append(records, more...); err != nil {
						return 0, err
					}
				}
				argument, err := replay.Replayer{Kinds: kinds}.Run(ctx, records)
				if err != nil {
					return 0, err
				}
				return t.judge(argument), nil
			})
		},
	}
	t.register(command, 0)
	return command
}
