package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/check"
)

// dratTrimName is the command's name, and that by which the binary may be called.
const dratTrimName = "drat-trim"

// A dratTrim is one run of the command that stands in for drat-trim.
type dratTrim struct {
	job
	formula, proof string
	options        check.Options
	outputs        outputs
	active         string

	deleteProof, shrink, bar bool
	silent, stopAtWarning    bool

	warnings int // so far
}

func dratTrimCommand() *cobra.Command {
	d := &dratTrim{job: job{timeout: duration(40000 * time.Second)}}
	command := &cobra.Command{
		Use:   dratTrimName + " FORMULA [PROOF] [flags]",
		Short: "Check a proof, with drat-trim's command line and output",
		Long: `Check a proof, with drat-trim's flags, "s" lines and statistics. The binary does
the same when it is called by the name drat-trim.

It differs on purpose in two ways: only a success exits 0, and -D deletes the
proof only once it is verified, and the outputs and the verdict are written.`,
		Example: "  lratify drat-trim formula.cnf proof.drat -i -C -D -L proof.lrat",
		Args:    takes(1, 2, "FORMULA and perhaps PROOF"),
		RunE: func(command *cobra.Command, args []string) error {
			if d.timeout == 0 {
				return errors.New("-t must be more than 0")
			}
			d.formula, d.proof = args[0], append(args, "-")[1]
			return d.run(command.Context())
		},
	}
	set := command.Flags()
	set.SortFlags = false
	set.StringVarP(&d.outputs.core, "core", "c", "", "write the unsatisfiable core to `FILE`")
	set.StringVarP(&d.active, "active", "a", "", "write the clauses that are live where the check ends to `FILE`")
	set.StringVarP(&d.outputs.trimmed, "trimmed", "l", "", "write the needed lemmas to `FILE`, as DRAT")
	set.StringVarP(&d.outputs.lrat, "lrat", "L", "", "write them to `FILE` as LRAT")
	set.StringVarP(&d.outputs.trace, "trace", "r", "", "write them to `FILE` as a TraceCheck resolution proof")
	set.BoolVarP(&d.outputs.binary, "binary", "C", false, "write -l and -L in binary")
	set.BoolVarP(&d.deleteProof, "delete", "D", false, "delete PROOF once it is verified")
	set.BoolVarP(&d.options.Derivation, "forward", "f", false, "check every lemma, forward")
	set.BoolVarP(&d.options.Derivation, "satisfiable", "S", false, "the same as -f, since s VERIFIED only ever means unsatisfiable")
	set.BoolVarP(&d.options.RUPOnly, "rup", "U", false, rupUsage)
	set.BoolVarP(&d.options.IgnoreDeletions, "plain", "p", false, "ignore deletions")
	set.BoolVarP(&d.shrink, "optimize", "O", false, "trim again and again, for as long as the proof shrinks")
	set.VarP(&d.timeout, "timeout", "t", "give up after this many seconds")
	set.BoolVarP(&d.silent, "no-warnings", "w", false, "print no warnings")
	set.BoolVarP(&d.stopAtWarning, "stop-at-warning", "W", false, "exit with 80 at the first warning")
	set.BoolVarP(&d.bar, "bar", "b", false, "show a progress bar, on a terminal")
	set.BoolVar(&d.options.LenientHeader, "lenient-header", false, lenientHeaderUsage)
	d.withEvidence(command)
	set.BoolP("binary-input", "i", false, "no effect: the encoding is told by content")
	set.BoolP("text-input", "I", false, "no effect, likewise")
	set.BoolP("no-core-first", "u", false, "no effect: needed clauses are always tried first")
	set.BoolP("no-reduce", "R", false, "no effect: lemmas always keep their literals")
	set.BoolP("backforce", "B", false, "no effect: a proof with no conflict is never verified, and -f checks its lemmas")
	set.BoolP("verbose", "v", false, "no effect: a failure always says all that is known")
	return command
}
