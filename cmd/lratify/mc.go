package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/mc"
	"github.com/lratify/lratify/internal/output"
)

type mcTool struct {
	tool
	options      mc.Options
	checkWitness bool
}

func mcCommand() *cobra.Command {
	var t mcTool
	command := &cobra.Command{
		Use:   "mc [flags] MODEL [CEX [WITNESS]]",
		Short: "Model-check an AIGER circuit, with a certified answer",
		Long: `Check whether a bad signal of an AIGER 1.9 circuit can be set. A counterexample,
which a plain simulator has replayed, goes to CEX. A witness circuit, whose
obligations the kernel has refuted, goes to WITNESS: binary for .aig.

With --check-witness, the arguments are MODEL and any tool's witness circuit or
counterexample.

Exit status:
  10  sat             a bad signal can be set
  20  unsat           none can
   3  unknown         the depth or the time has run out, or the solver failed
   0  s VALID         the witness holds
   1  s NOT VERIFIED  it does not; standard error says why
   2                  wrong usage, or a file is unreadable or malformed`,
		Example: "  lratify mc model.aig cex.txt witness.aig\n  lratify mc --check-witness model.aig witness.aig",
		Args:    takes(1, 3, "MODEL and perhaps CEX and WITNESS"),
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case !slices.Contains([]mc.Engine{mc.All, mc.BMC, mc.Induction, mc.Interpolation}, t.options.Engine):
				return errors.New("--engine must be one of all, bmc, ind, itp")
			case t.options.Depth < 0 || t.options.Depth > mc.MaxDepth:
				return fmt.Errorf("--depth must be from 0 to %d", mc.MaxDepth)
			case t.checkWitness && len(args) != 2:
				return errors.New("--check-witness takes MODEL and WITNESS")
			case t.checkWitness && (command.Flags().Changed("engine") || command.Flags().Changed("depth")):
				return errors.New("--check-witness does not search, so it takes no --engine or --depth")
			case t.checkWitness:
				return t.run(command.Context(), args, nil, func(ctx context.Context) (exitCode, error) { return t.validate(ctx, args) })
			}
			t.unknown, args = string(mc.Unknown), append(args, "", "")
			return t.run(command.Context(), args[:1], []output.Output{output.Counterexample.At(args[1]), output.Circuit.At(args[2])}, func(ctx context.Context) (exitCode, error) {
				return t.search(ctx, args[0], args[1], args[2])
			})
		},
	}
	command.Flags().StringVar((*string)(&t.options.Engine), "engine", string(mc.All), "by `name`: bmc, ind (k-induction), itp (interpolation) or all together")
	command.Flags().IntVar(&t.options.Depth, "depth", mc.MaxDepth, "unroll at most `N` steps")
	command.Flags().BoolVar(&t.checkWitness, "check-witness", false, "check a witness circuit or a counterexample")
	t.register(command, t.withSolver, t.withEvidence)
	return command
}

func (t *mcTool) search(ctx context.Context, model, trace, witness string) (exitCode, error) {
	options := t.options
	options.Solver, options.WantWitness, options.PlaceTrace = t.solver, witness != "", t.Place(trace, "cex")
	options.PlaceWitness, options.BinaryWitness = t.PlaceCircuit(witness)
	result, err := mc.Run(ctx, model, options)
	if err != nil {
		return 0, err
	}
	verdict := mc.VerdictOf(result.Case)
	if verdict == mc.Unknown {
		t.comment("no bug to depth %d", options.Depth)
	} else {
		t.comment("found    %s", result.How)
	}
	if result.Vacuous {
		t.comment("the constraints allow no first frame, so any property would hold")
	}
	if result.NoWitness {
		if err := output.RemoveStale(witness); err != nil {
			return 0, err
		}
		fmt.Fprintf(os.Stderr, "%s is not written: an induction over distinct states makes no witness, but --engine itp does\n", witness)
	}
	t.record(result.Records, result.Trusted)
	t.say("%s", verdict)
	return map[mc.Verdict]exitCode{mc.Sat: exitSatisfiable, mc.Unsat: exitUnsatisfiable, mc.Unknown: exitUnknown}[verdict], nil
}

func (t *mcTool) validate(ctx context.Context, paths []string) (exitCode, error) {
	c, err := mc.CheckWitness(ctx, t.solver, paths[0], paths[1])
	if err != nil {
		return 0, err
	}
	t.comment("%s", c.Says)
	t.record(c.Records, c.Trusted)
	t.say("s VALID")
	return exitOK, nil
}
