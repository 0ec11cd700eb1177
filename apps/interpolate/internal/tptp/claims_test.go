package tptp

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
)

func file(text string) bundle.Input { return certify.Nowhere([]byte(text)) }

func problem(a, b string) bundle.Input {
	return file(fmt.Sprintf("vampire(left_formula). fof(a, axiom, %s). vampire(right_formula). fof(b, axiom, %s).", a, b))
}

// Each A but the first few has a model, and its instances would refute it if one condition were not checked.
func TestNearMisses(t *testing.T) {
	const (
		twoThings = "?[X]: p(X) & ?[X]: ~p(X)"
		another   = "![X]: ?[Y]: X != Y"
		fails     = `the obligation "A" fails`
	)
	for name, c := range map[string]struct{ a, b, candidate, instances, fault string }{
		"an instance": {a: "![X]: p(X) & ~p(a)", instances: "instance(left, ![Y]: p(Y), a)."},
		"a witness":   {a: "?[X]: X != X", instances: "skolem(left, k, ?[X]: X != X). witness(left, k)."},
		"a definition": {a: "![X]: p(X) & ~p(a)",
			instances: "define(left, d(X), p(X)). unfold(left, d(a)). instance(left, ![X]: p(X), a)."},
		"the other side's constant as a witness": {a: "?[X]: X != X", b: "p(k)", instances: "skolem(left, k, ?[X]: X != X). witness(left, k)."},

		"an example for any term":            {a: "?[X]: p(X) & ~p(a)", instances: "instance(left, ?[X]: p(X), a).", fault: fails},
		"a rule from one case":               {a: "~![X]: p(X) & p(a)", instances: "instance(left, ![X]: p(X), a).", fault: fails},
		"a counterexample with none to find": {a: "![X]: p(X)", instances: "skolem(left, k, ![X]: p(X)). witness(left, k). instance(left, ![X]: p(X), k).", fault: fails},
		"two quantifiers as one atom":        {a: "![X]: ?[Y]: r(X,Y) & ~![Y]: ?[X]: r(X,Y)", fault: fails},
		"two arities as one symbol":          {a: "p(f) & ~p(f(f)) & ~p", fault: fails},
		"the other side's formulas":          {a: "p", b: "~p", fault: fails},
		"the other side's meaning": {a: twoThings, fault: "has not been introduced",
			instances: "skolem(right, k, ?[X]: p(X)). witness(left, k)."},
		"the other side's facts": {a: twoThings, fault: fails,
			instances: "skolem(right, k, ?[X]: p(X)). witness(right, k). skolem(left, k, ?[X]: ~p(X)). witness(left, k)."},
		"a witness that the problem has": {a: "?[X]: p(X) & ~p(a)", instances: "skolem(left, a, ?[X]: p(X)). witness(left, a).", fault: "a is not new"},
		"a witness that the candidate has": {a: "p(a) | ~p(a)", b: "?[X]: ~p(X) & a = a", candidate: "p(a) | ~p(a)",
			instances: "skolem(right, a, ?[X]: ~p(X)).", fault: "a is not new"},
		"one witness for two formulas": {a: twoThings, fault: "k is not new",
			instances: "skolem(left, k, ?[X]: p(X)). witness(left, k). skolem(left, k, ?[X]: ~p(X)). witness(left, k)."},
		"a witness in its own formula": {a: another, fault: "k is not new",
			instances: "skolem(left, k, ?[Y]: k != Y). witness(left, k). instance(left, " + another + ", k)."},
		"witnesses in each other's formulas": {a: another + " & ![X]: ?[Y]: X = Y", fault: "l is not new",
			instances: "skolem(left, k, ?[Y]: l != Y). skolem(left, l, ?[Y]: k = Y). witness(left, k). witness(left, l)."},
		"a constant for a function":     {a: another, instances: "skolem(left, k, ?[Y]: X != Y). witness(left, k).", fault: "all that are free"},
		"a parameter twice":             {a: another, instances: "skolem(left, k(X,X), ?[Y]: X != Y).", fault: "distinct variables"},
		"a term as a parameter":         {a: another, instances: "skolem(left, k(f(X)), ?[Y]: X != Y).", fault: "distinct variables"},
		"a variable as a witness":       {a: another, instances: "skolem(left, X, ?[Y]: X != Y).", fault: "distinct variables"},
		"a witness of no quantifier":    {a: "p", instances: "skolem(left, k, ~p). witness(left, k).", fault: "starts with a quantifier"},
		"an instance of no quantifier":  {a: "p", instances: "instance(left, ~p, a).", fault: "starts with a quantifier"},
		"a free variable":               {a: another, instances: "instance(left, " + another + ", Y).", fault: "no quantifier binds Y"},
		"the liar":                      {a: "p", instances: "define(left, d, ~d). unfold(left, d).", fault: "d is not new"},
		"a definition of an old symbol": {a: "p", instances: "define(left, p, $false). unfold(left, p).", fault: "p is not new"},
		"a definition of equality":      {a: "p", instances: "define(left, X = Y, $false).", fault: "distinct variables"},
		"an axiom":                      {a: "p", instances: "axiom(left, $false).", fault: "is not a rule"},

		"a candidate that B allows":  {a: "p", b: "p", candidate: "p", fault: `the obligation "B" fails`},
		"a candidate with A's own":   {a: "p & q", b: "~p", candidate: "p & q", fault: "q is not shared: only A has it"},
		"a candidate with a witness": {a: "?[X]: p(X)", b: "![X]: ~p(X)", candidate: "p(k)", fault: "k is not shared: neither side has it"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := EstablishInterpolant(t.Context(), problem(c.a, cmp.Or(c.b, "$true")), file(cmp.Or(c.candidate, "$false")), file(c.instances), nil)
			if (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) {
				t.Errorf("got %v, want %q", err, c.fault)
			}
		})
	}
}

func TestModelsAreClosedUnderFunctions(t *testing.T) {
	cycle := problem("![X]: f(f(f(X))) = X", "![X]: f(X) != X")
	if _, err := EstablishModel(t.Context(), cycle, 2); !errors.Is(err, certify.ErrFalse) {
		t.Errorf("two elements: %v", err)
	}
	if _, err := EstablishModel(t.Context(), cycle, 3); err != nil {
		t.Errorf("three elements: %v", err)
	}
	if _, err := EstablishModel(t.Context(), problem("p", "~p"), 0); err == nil {
		t.Error("an empty domain was accepted")
	}
	// The part that is not written out must not be taken for false, which would make this true.
	if _, err := EstablishModel(t.Context(), problem("p", "~![A,B,C,D,E,F,G,H]: p"), MaxElements); !errors.Is(err, ErrTooLarge) {
		t.Errorf("too many instances: %v", err)
	}
}
