package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/interpolate"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/words"
)

type interpolateTool struct {
	tool
	out, text string
	cut       int64
}

func interpolateCommand() *cobra.Command {
	var t interpolateTool
	command := &cobra.Command{
		Use:   "interpolate [flags] A.cnf B.cnf [PROOF] -o I.aag",
		Short: "Make a certified Craig interpolant",
		Long: `Write a circuit I such that A implies I, I contradicts B, and I uses only the
variables that they share. The kernel confirms both implications first.

PROOF refutes A's clauses followed by B's; without it the solver finds one. With
--cut, one GCNF file stands for A and B. Each input of I is named by its variable.

Exit status:
  0  s INTERPOLANT
  1  s SATISFIABLE   A and B have a common model, which is on the "v" lines
  1  s NOT VERIFIED  PROOF fails
  2                  wrong usage, or a file is unreadable or malformed
  3  s UNKNOWN       the solver failed, time limit, signal or failed write`,
		Example: "  lratify interpolate a.cnf b.cnf -o i.aag\n  lratify interpolate groups.gcnf --cut 2 --formula -",
		Args:    takes(1, 3, "A and B, or with --cut one GCNF file, and perhaps PROOF"),
		RunE: func(command *cobra.Command, args []string) error {
			sides := 2
			if command.Flags().Changed("cut") {
				sides = 1
			}
			switch {
			case len(args) < sides || len(args) > sides+1:
				return errors.New("interpolate takes A and B, or with --cut one GCNF file, and perhaps PROOF")
			case t.out == "" && t.text == "":
				return errors.New("interpolate needs -o FILE or --formula FILE")
			}
			return t.run(command.Context(), args, []output.Output{output.Circuit.At(t.out), output.Text.At(t.text)}, func(ctx context.Context) (exitCode, error) {
				return t.interpolate(ctx, args[:sides], args[sides:])
			})
		},
	}
	command.Flags().StringVarP(&t.out, "output", "o", "", "write the interpolant to `FILE` as AIGER: binary for .aig, and otherwise ASCII")
	command.Flags().StringVar(&t.text, "formula", "", "write it to `FILE` as a readable formula")
	command.Flags().Int64Var(&t.cut, "cut", 0, "read one GCNF file, whose groups up to `N` are A")
	t.register(command, t.withSolver, t.withEvidence)
	return command
}

func (t *interpolateTool) interpolate(ctx context.Context, sides, proof []string) (exitCode, error) {
	source, err := interpolate.Open(sides, t.cut)
	if err != nil {
		return 0, err
	}
	options := interpolate.Options{Solver: t.solver}
	options.Place, options.Binary = t.PlaceCircuit(t.out)
	if len(proof) > 0 {
		in, err := input.Open(proof[0])
		if err != nil {
			return 0, err
		}
		options.Proof, options.ProofName = in, in.Name
	}
	result, err := interpolate.Run(ctx, source, options)
	if err != nil {
		return 0, err
	}
	if result.Model != nil {
		fmt.Fprintln(os.Stderr, "A and B have a common model, so there is no interpolant")
		t.record(result.Records, nil)
		t.printModel(result.Model, int32(len(result.Model)-1))
		return exitNotVerified, nil
	}
	if t.text != "" {
		t.Files = append(t.Files, output.File{Path: t.text, Write: result.WriteText})
	}
	t.describe(result)
	t.record(result.Records, result.Trusted)
	t.say("s INTERPOLANT")
	return exitOK, nil
}

func (t *interpolateTool) describe(result *interpolate.Result) {
	if result.SolvedAgain {
		t.comment("the proof needs RAT, which does not interpolate, so the formula was solved again")
	}
	local := false
	for _, c := range result.Candidates {
		size := words.Count(c.Gates, "gate")
		if c.Digest {
			size, local = fmt.Sprintf("%s, from %s with %s", size, words.Count(c.Clauses, "clause"), words.Count(c.Literals, "literal")), true
		}
		t.comment("%-24s %s", c.Name, size)
	}
	if !local {
		t.comment("the proof is not local, so it has no digest")
	}
	t.comment("kept     %s, over %s", result.Chosen.Name, words.Count(len(result.Circuit.Inputs), "variable"))
}
