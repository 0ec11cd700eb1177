package solve

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/output"
)

// Builtin is package cdcl. Its proofs are LRAT, with no RAT lemma.
var Builtin Solver = builtin{}

type builtin struct{}

func (builtin) Name() string { return "builtin" }

func (b builtin) Search(ctx context.Context, formula dimacs.Formula, path string) (bool, error) {
	return b.stream(ctx, formula, path, path)
}

func (builtin) stream(ctx context.Context, formula dimacs.Formula, proofPath, modelPath string) (bool, error) {
	var model Model
	err := output.Create(proofPath, func(w io.Writer) (err error) {
		model, err = Unchecked(ctx, formula, w, true)
		return err
	})
	if err != nil || model == nil {
		return false, err
	}
	return true, output.Create(modelPath, func(w io.Writer) error {
		_, err := io.WriteString(w, "s SATISFIABLE\n")
		return cmp.Or(err, model.Write(w, int32(len(model)-1)))
	})
}

// Unchecked runs the built-in solver, and writes its proof in binary, as LRAT or as DRAT.
// The model is nil if it finds none. Nothing is checked, so by itself it suits only making
// proofs to measure a checker on.
func Unchecked(ctx context.Context, formula dimacs.Formula, w io.Writer, lrat bool) (Model, error) {
	// The solver spends memory on unused variables too, so it gets a formula with no gaps.
	used := format.CompactionOf(format.Lits(slices.Concat(formula...)))
	proof := cdcl.NewWriter(w, lrat, used)
	solver := cdcl.Solver{Proof: proof}
	for _, clause := range formula {
		solver.Add(format.Numbers(nil, used.ShrinkAll(nil, format.Lits(clause))))
	}
	satisfiable, err := solver.Solve(ctx)
	if err := cmp.Or(err, proof.Flush()); err != nil || !satisfiable {
		return nil, err
	}
	model := make(Model, formula.Variables()+1)
	for i, variable := range used {
		model[variable] = solver.Value(int32(i + 1))
	}
	return model, nil
}
