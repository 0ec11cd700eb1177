package thm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/format/dimacs"
)

// The built-in solver has its try on a formula of up to so many clauses, for so many propagations.
const firstTryClauses, firstTryBudget = 50_000, 300_000

// AfterBuiltin returns a solver that gives the built-in one a short try first,
// as most translations take less time than starting a program.
func AfterBuiltin(solver solve.Solver) solve.Solver {
	if solver == solve.Builtin {
		return solver
	}
	return afterBuiltin{solver}
}

type afterBuiltin struct{ solve.Solver }

func (a afterBuiltin) Search(ctx context.Context, formula dimacs.Formula, path string) (bool, error) {
	if len(formula) > firstTryClauses {
		return a.Solver.Search(ctx, formula, path)
	}
	var answer bytes.Buffer
	proof := cdcl.NewWriter(&answer, true, nil)
	solver := cdcl.Solver{Proof: proof, Budget: firstTryBudget}
	for _, clause := range formula {
		solver.Add(clause)
	}
	satisfiable, err := solver.Solve(ctx)
	if errors.Is(err, cdcl.ErrOutOfBudget) {
		return a.Solver.Search(ctx, formula, path)
	}
	if err = cmp.Or(err, proof.Flush()); err == nil && satisfiable {
		variables := formula.Variables()
		model := make(solve.Model, variables+1)
		for v := range variables {
			model[v+1] = solver.Value(v + 1)
		}
		answer.Reset()
		answer.WriteString("s SATISFIABLE\n")
		err = model.Write(&answer, variables)
	}
	if err != nil {
		return false, err
	}
	return satisfiable, os.WriteFile(path, answer.Bytes(), 0o600)
}
