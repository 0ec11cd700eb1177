package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
)

func solveCommand() *cobra.Command {
	var t tool
	command := &cobra.Command{
		Use:   "solve [flags] FORMULA",
		Short: "Solve a formula, and check the answer",
		Long: `Solve a DIMACS formula, and answer only what has been checked: a model, or a
refutation that the kernel accepts.

Exit status:
  10  s SATISFIABLE    with the model on "v" lines
  20  s UNSATISFIABLE
   2                   wrong usage, or the formula is unreadable or malformed
   3  s UNKNOWN        the solver lied, crashed or ran out of time`,
		Example: "  lratify solve formula.cnf --evidence formula.json",
		Args:    takes(1, 1, "FORMULA"),
		RunE: func(command *cobra.Command, args []string) error {
			return t.run(command.Context(), args, nil, func(ctx context.Context) (exitCode, error) { return t.solve(ctx, args[0]) })
		},
	}
	t.register(command, t.withSolver, t.withEvidence, t.withLenientHeader)
	return command
}

func (t *tool) solve(ctx context.Context, path string) (exitCode, error) {
	formula, err := readFormula(path, t.lenientHeader)
	if err != nil {
		return 0, err
	}
	answer, err := solve.Formula(ctx, t.solver, formula.Clauses, solve.Options{Text: formula.Data, LenientHeader: t.lenientHeader})
	if err != nil {
		return 0, err
	}
	t.RecordCheck(answer.Verdict, check.Options{LenientHeader: t.lenientHeader}, formula.File, answer.File)
	t.comment("solver   %s", t.solver.Name())
	if !answer.Satisfiable {
		t.comment("checked  %d lemmas, by the kernel", answer.Stats.Checked)
		t.say("s UNSATISFIABLE")
		return exitUnsatisfiable, nil
	}
	t.comment("checked  %d clauses, against the model", answer.Stats.Clauses)
	t.printModel(answer.Model, formula.Variables())
	return exitSatisfiable, nil
}
