package search_test

import (
	"testing"

	"github.com/lratify/lratify/apps/internal/smt/search"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// One of many blocks must be reached, and each has two jobs that do not fit. The budget allows each block a fixed amount of work.
func TestBlocksThatAreOffAreNotSearched(t *testing.T) {
	const blocks = 1000
	terms, solver := term.NewStore(), search.Solver{Budget: 100 * blocks}
	number := func(n int64) term.Term { return terms.Integer(term.Real, n) }
	starts := func(x term.Term) term.Term {
		return terms.And(terms.LessEqual(number(0), x), terms.LessEqual(x, number(1)))
	}
	precedes := func(x, y term.Term) term.Term { return terms.LessEqual(terms.Add(x, number(2)), y) }
	var guards []term.Term
	for range blocks {
		reached, x, y := terms.Variable("reached", term.Bool), terms.Variable("x", term.Real), terms.Variable("y", term.Real)
		solver.Require(terms.Or(terms.Not(reached), terms.And(starts(x), starts(y), terms.Or(precedes(x, y), precedes(y, x)))))
		guards = append(guards, reached)
	}
	solver.Require(terms.Or(guards...))
	if satisfiable, err := solver.Satisfiable(t.Context(), terms); satisfiable || err != nil {
		t.Errorf("satisfiable is %t, and the error %v", satisfiable, err)
	}
}
