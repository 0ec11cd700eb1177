package thm

import (
	"context"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/thm/internal/lisp"
)

// At reports which claims about a file's first conjecture one translation would establish.
func At(ctx context.Context, file *lisp.File, limits Limits) (proved, vacuous bool) {
	return Misled(ctx, file, limits, func() bool { return false })
}

// Misled is At with a pruner that also rules out a path whenever it is told to, as a forged plan may.
func Misled(ctx context.Context, file *lisp.File, limits Limits, lie func() bool) (proved, vacuous bool) {
	honest := &pruner{ctx: ctx, budget: pruning}
	t := translate(file, file.Conjectures[0], limits, func(g *aig.Graph, taken aig.Lit) bool { return !lie() && honest.possible(g, taken) })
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
