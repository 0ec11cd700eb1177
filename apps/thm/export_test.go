package thm

import (
	"context"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/thm/internal/lisp"
)

// At reports which claims about a file's first conjecture one translation would establish.
func At(ctx context.Context, file *lisp.File, limits Limits) (proved, vacuous bool) {
	t := translate(file, file.Conjectures[0], limits, (&pruner{ctx: ctx, budget: pruning}).possible)
	impossible := func(root aig.Lit) bool {
		var solver cdcl.Solver
		for _, clause := range t.Formula(root) {
			solver.Add(clause)
		}
		found, _ := solver.Solve(ctx)
		return !found
	}
	vacuous = impossible(t.mayBeMet())
	return impossible(t.mayFail()), vacuous
}
