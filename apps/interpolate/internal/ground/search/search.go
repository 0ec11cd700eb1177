// Package search makes the interpolants that an SMT-LIB script asks for.
//
// Trust: none.
package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/smt/search/interpolant"
	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/smtlib"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/apps/interpolate/internal/ground"
	"github.com/lratify/lratify/apps/interpolate/internal/slicing"
)

// Answers are what the search has found for a script's queries, up to the first whose parts have a common model.
type Answers struct {
	Text    []byte // the interpolants, or else that model
	Digests []slicing.Size
	ModelOf int // the number of that query, or 0
}

// Run answers each query of a problem.
func Run(ctx context.Context, problem bundle.Input, measure slicing.Measure) (found Answers, err error) {
	if err := ground.Read(problem, func(ground.Query) error { return nil }); err != nil { // before any search, which may be long
		return found, err
	}
	err = ground.Read(problem, func(q ground.Query) error { return found.answer(ctx, q, measure) })
	return found, err
}

func (found *Answers) answer(ctx context.Context, q ground.Query, measure slicing.Measure) error {
	if found.ModelOf > 0 {
		return nil
	}
	var parts [][]term.Term
	for _, part := range q.Parts {
		parts = append(parts, part.Formulas)
	}
	formulas, model, err := interpolant.Sequence(ctx, q.Terms, parts, func(r *interpolant.Refutation) (term.Term, error) {
		return least(ctx, q.Terms, r, measure)
	})
	if formulas == nil && err == nil {
		found.Text, found.ModelOf = []byte(smtlib.ModelText(q.Terms, q.Functions(), model)+"\n"), q.Number
	}
	for _, formula := range formulas {
		if operator, hidden := q.HiddenOperator(formula); hidden {
			return fmt.Errorf("the interpolant needs the operator %s, but %s gives that name to a symbol of its own; rename the symbol", operator, q.File)
		}
		found.Text = append(found.Text, smtlib.TermText(q.Terms, formula, nameOf)+"\n"...)
		found.Digests = append(found.Digests, sizeOf(q.Terms, formula))
	}
	return err
}

// nameOf puts bars around a name that, alone on a line, would be read as a solver's reply.
func nameOf(f *term.Function) string {
	if ground.IsReply(f.Name) {
		return "|" + f.Name + "|"
	}
	return sexpr.Name(f.Name)
}

// least puts the atoms that may go on either side all on B's, and all on A's, and returns the smaller result.
func least(ctx context.Context, terms *term.Store, r *interpolant.Refutation, measure slicing.Measure) (term.Term, error) {
	var candidates []term.Term
	var failure error
	for _, build := range []func(context.Context) (term.Term, error){r.Strong, r.Weak} {
		if formula, err := build(ctx); err == nil {
			candidates = append(candidates, r.Shrink(ctx, formula))
		} else {
			failure = err
		}
	}
	if candidates == nil {
		return 0, failure
	}
	return slices.MinFunc(candidates, func(a, b term.Term) int {
		x, y := sizeOf(terms, a), sizeOf(terms, b)
		return cmp.Or(cmp.Compare(x.By(measure), y.By(measure)), cmp.Compare(x.Weight, y.Weight))
	}), nil
}

// sizeOf counts a formula's distinct atoms, and for its weight the symbols that it is written with, if a part that is shared is written once.
func sizeOf(terms *term.Store, formula term.Term) slicing.Size {
	size, seen := slicing.Size{Weight: 1, Symbols: len(terms.Functions(formula))}, map[term.Term]bool{}
	terms.Walk(formula, func(t term.Term) bool { return seen[t] }, func(t term.Term) {
		n := terms.At(t)
		seen[t], size.Weight = true, size.Weight+len(n.Args)
		if n.Sort == term.Bool && (n.Op == term.Apply || n.Op == term.LessEqual || n.Op == term.Equal && terms.Sort(n.Args[0]) != term.Bool) {
			size.Formulas++
		}
	})
	return size
}
