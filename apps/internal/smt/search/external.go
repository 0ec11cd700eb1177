package search

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/codec/model"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/process"
)

// A SATSolver writes a model or a refutation to the file at the path, and says which.
type SATSolver interface {
	Name() string
	Search(ctx context.Context, formula dimacs.Formula, path string) (satisfiable bool, err error)
}

// IsBlasted reports whether a skeleton has bit-vectors and no theory, so that it is all for a SAT solver.
func IsBlasted(skeleton *certificate.Skeleton) bool {
	has := func(test func(*term.Node) bool) bool {
		return slices.ContainsFunc(skeleton.Order(), func(t term.Term) bool { return test(skeleton.Terms.At(t)) })
	}
	return !has(func(n *term.Node) bool { return n.Sort > term.Bool || n.Op == term.Apply && len(n.Args) > 0 }) &&
		has(func(n *term.Node) bool { return n.Sort.Width() > 0 })
}

// Delegate has a SAT solver decide such a skeleton under some assumptions. It returns a model or,
// if there is none, what refute makes of the solver's proof.
func Delegate(ctx context.Context, solver SATSolver, skeleton *certificate.Skeleton, assumptions []term.Term, refute func(certificate.Refutation) error) (term.Tables, error) {
	dir, err := os.MkdirTemp(process.Scratch(ctx), "lratify-smt-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "answer")
	satisfiable, err := solver.Search(ctx, skeleton.Formula(assumptions), path)
	if err != nil {
		return nil, err
	}
	if !satisfiable {
		proof, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer proof.Close()
		return nil, refute(certificate.Refutation{Proof: proof})
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	trues := map[int32]bool{}
	if err := model.Read(wire.NewScanner("the model", bytes.NewReader(text)), func(value model.Value) error {
		trues[value.Literal] = true
		return nil
	}); err != nil {
		return nil, err
	}
	tables := term.Tables{}
	for _, t := range skeleton.Order() {
		if n := skeleton.Terms.At(t); n.Op == term.Apply {
			tables[n.Function] = new(term.Table)
			tables[n.Function].Add(term.Entry{Value: bitsValue(skeleton, t, func(literal int32) bool { return trues[literal] })})
		}
	}
	return tables, nil
}
