package search

import (
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/interpolate/internal/slicing"
)

func TestVariants(t *testing.T) {
	for _, c := range []struct {
		f, g string
		want bool
	}{
		{"![X]: (p(f(X)) => q(X))", "![Y]: (q(Y) | ~p(f(Y)))", true},
		{"![X,Y]: (r(X,Y) | f(X) != Y)", "![Y,X]: (Y != f(X) | r(X,Y))", true},
		{"![X,Y]: r(X,Y)", "![X]: r(X,X)", false},
		{"![X]: p(X)", "p(c)", false},
		{"![X]: p(X)", "?[X]: p(X)", false},
		{"![X]: (p(X) | ~q(X))", "![X]: (q(X) | ~p(X))", false},
		{"![X]: ?[Y]: r(X,Y)", "![X]: ?[Y]: r(Y,X)", false},
	} {
		p := sample{{c.f}, {c.g}}.problem(t)
		s, f, g := newSearcher(t.Context(), p), p.Inputs[0].Formula, p.Inputs[1].Formula
		if s.isVariant(f, g) != c.want || s.isVariant(g, f) != c.want {
			t.Errorf("%s and %s: want %v", c.f, c.g, c.want)
		}
	}
}

// Each restatement would cost the final refutation a conflict, and a pass over all the others.
func TestARestatedClauseNeedsNoInstances(t *testing.T) {
	s := sample{{"![X]: (p(X) => q(X))", "p(c)"}, {"~q(c)"}}
	result, err := s.fromProof(t, derivation("a: ![X]: (q(X) | ~p(X)): left0", "b: q(c): a, left1", "c: $false: b, right0"), slicing.Weight)
	if err != nil {
		t.Fatal(err)
	}
	if s.establish(t, result) != "q(c)" || strings.Count(string(result.Instances), ").\n") != 1 {
		t.Errorf("%s%s", result.Interpolant, result.Instances)
	}
}
