package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/mc"
	"github.com/lratify/lratify/internal/output"
)

type mcTool struct {
	tool
	options      mc.Options
	checkWitness bool
	obligations  string
}

func mcCommand() *cobra.Command {
	var t mcTool
	command := &cobra.Command{
		Use:   "mc [flags] MODEL [CEX [WITNESS]]",
		Short: "Model-check a circuit or a system of Horn clauses, with a certified answer",
		Long: `Check whether a bad signal of an AIGER 1.9 circuit can be set. A counterexample,
which a plain simulator has replayed, goes to CEX. A witness circuit, whose
obligations the kernel has refuted, goes to WITNESS: binary for .aig.

MODEL may also be a system of linear Horn clauses in SMT-LIB, over integers and
reals. CEX is then a shortest trace, and WITNESS has k and the lemmas of a
k-induction.

With --check-witness, the arguments are MODEL and a witness or counterexample.

Exit status:
  10  sat, unsafe     a bad signal can be set, or a query can be reached
  20  unsat, safe     none can
   3  unknown         the depth or the time has run out, or the solver failed
   0  s VALID         the witness holds
   1  s NOT VERIFIED  it does not, or a lemma fails; standard error says why
   2                  wrong usage, or a file is unreadable or malformed`,
		Example: "  lratify mc model.aig cex.txt witness.aig\n  lratify mc --check-witness model.aig witness.aig\n  lratify mc system.smt2 --lemmas system.lemmas",
		Args:    takes(1, 3, "MODEL and perhaps CEX and WITNESS"),
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case !slices.Contains([]mc.Engine{mc.All, mc.BMC, mc.Induction, mc.Interpolation, mc.Reachability}, t.options.Engine):
				return errors.New("--engine must be one of all, bmc, ind, itp, pdr")
			case t.options.Depth < 0 || t.options.Depth > mc.MaxDepth:
				return fmt.Errorf("--depth must be from 0 to %d", mc.MaxDepth)
			case t.checkWitness && len(args) != 2:
				return errors.New("--check-witness takes MODEL and WITNESS")
			case t.checkWitness && (command.Flags().Changed("engine") || command.Flags().Changed("depth") || t.options.Lemmas != ""):
				return errors.New("--check-witness does not search, so it takes no --engine, --depth or --lemmas")
			case t.checkWitness:
				return t.run(command.Context(), args, []output.Output{output.Obligations.At(t.obligations)}, func(ctx context.Context) (exitCode, error) { return t.validate(ctx, args) })
			}
			t.unknown, args = string(mc.Unknown), append(args, "", "")
			inputs := slices.DeleteFunc([]string{args[0], t.options.Lemmas}, func(path string) bool { return path == "" })
			outputs := []output.Output{output.Counterexample.At(args[1]), output.Circuit.At(args[2]), output.Obligations.At(t.obligations)}
			return t.run(command.Context(), inputs, outputs, func(ctx context.Context) (exitCode, error) {
				return t.search(ctx, args[0], args[1], args[2])
			})
		},
	}
	command.Flags().StringVar((*string)(&t.options.Engine), "engine", string(mc.All), "by `name`: bmc, ind (k-induction), itp (interpolation), pdr (IC3, for circuits) or all together")
	command.Flags().IntVar(&t.options.Depth, "depth", mc.MaxDepth, "unroll at most `N` steps")
	command.Flags().StringVar(&t.options.Property, "property", "", "check only the circuit's bad signal with this `number` or name")
	command.Flags().StringVar(&t.options.Lemmas, "lemmas", "", "prove the lemmas about a system that `FILE` defines, and then use them")
	command.Flags().StringVar(&t.obligations, "obligations", "", "write what a system's answer rests on to `FILE`, as queries for any SMT solver")
	command.Flags().BoolVar(&t.checkWitness, "check-witness", false, "check a witness or a counterexample")
	t.register(command, t.withSolver, t.withEvidence)
	command.Flag("solver").Usage = "for circuits: " + command.Flag("solver").Usage
	return command
}

// allOptions completes the options that searching and checking share.
func (t *mcTool) allOptions() mc.Options {
	options := t.options
	options.Solver, options.SolverIsNamed, options.WantObligations = t.solver, t.solverName != "", t.obligations != ""
	if t.Path != "" {
		options.PlaceCertificate = t.Place("", "cert")
	}
	return options
}

// keep adds a result's files and records.
func (t *mcTool) keep(result mc.Result) {
	if result.Obligations != nil {
		t.Files = append(t.Files, output.File{Path: t.obligations, Write: output.String(string(result.Obligations))})
	} else if t.obligations != "" {
		t.comment("a counterexample has no obligations, so %s is not written", t.obligations)
	}
	t.record(result.Records, result.Trusted)
}

func asUsage(err error) error {
	if _, misused := errors.AsType[mc.Misuse](err); misused {
		return usageError{err}
	}
	return err
}

func (t *mcTool) search(ctx context.Context, model, trace, witness string) (exitCode, error) {
	options := t.allOptions()
	options.EachProperty, options.WantWitness = !t.quiet, witness != ""
	options.PlaceTrace, options.PlaceInvariant = t.Place(trace, "cex"), t.Place(witness, "witness")
	options.PlaceWitness, options.BinaryWitness = t.PlaceCircuit(witness)
	result, err := mc.Run(ctx, model, options)
	if err != nil {
		return 0, asUsage(err)
	}
	verdict := mc.VerdictOf(result.Case)
	if verdict == mc.Safe { // WITNESS was checked as a circuit's, before the kind of model was known
		if err := output.Check(output.Given(output.Invariant.At(witness)), nil); err != nil {
			return 0, usageError{err}
		}
	}
	if verdict == mc.Unknown {
		t.comment("no bug to depth %d", options.Depth)
	} else {
		t.comment("found    %s", result.How)
	}
	for _, line := range result.Obstacle {
		t.comment("%s", line)
	}
	for _, p := range result.Properties {
		answer := string(p.Verdict)
		if p.Verdict == mc.Sat {
			answer += fmt.Sprint(" at depth ", p.Depth)
		}
		t.comment("property %s: %s", strings.TrimSpace(fmt.Sprint("b", p.Number, " ", p.Name)), answer)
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
	t.keep(result)
	t.say("%s", verdict)
	return map[mc.Verdict]exitCode{mc.Sat: exitSatisfiable, mc.Unsafe: exitSatisfiable,
		mc.Unsat: exitUnsatisfiable, mc.Safe: exitUnsatisfiable, mc.Unknown: exitUnknown}[verdict], nil
}

func (t *mcTool) validate(ctx context.Context, paths []string) (exitCode, error) {
	result, err := mc.Check(ctx, paths[0], paths[1], t.allOptions())
	if err != nil {
		return 0, asUsage(err)
	}
	t.comment("%s", result.Says)
	t.keep(result)
	t.say("s VALID")
	return exitOK, nil
}
