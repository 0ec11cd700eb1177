package tptp

// These tests compare the package with truth in a world of two elements, which is defined here apart from it.

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/smt"
)

// A world has a bit for each entry in the tables of the symbols c, f, p and r.
type world uint16

const worlds = 1 << 9

func (w world) at(entry int) int { return int(w >> entry & 1) }

// An expression is a term or a formula, with its value: an element, or 1 for true.
type expression struct {
	text  string
	value func(w world, variables map[string]int) int
}

type generator struct{ *rand.Rand }

func (g generator) pick(texts ...string) string { return texts[g.IntN(len(texts))] }

func (g generator) term(scope []string) expression {
	switch n := g.IntN(6); {
	case n == 0:
		t := g.term(scope)
		return expression{"f(" + t.text + ")", func(w world, v map[string]int) int { return w.at(1 + t.value(w, v)) }}
	case n == 1 || len(scope) == 0:
		return expression{"c", func(w world, _ map[string]int) int { return w.at(0) }}
	}
	name := g.pick(scope...)
	return expression{name, func(_ world, v map[string]int) int { return v[name] }}
}

// Bit 2x+y of a truth table is the value for x and y.
var truthTables = map[string]int{"&": 0b1000, "|": 0b1110, "=>": 0b1011, "<=": 0b1101, "<=>": 0b1001, "<~>": 0b0110, "~|": 0b0001, "~&": 0b0111, "=": 0b1001, "!=": 0b0110}

func join(x expression, operator string, y expression) expression {
	return expression{fmt.Sprintf("(%s %s %s)", x.text, operator, y.text), func(w world, v map[string]int) int {
		return truthTables[operator] >> (2*x.value(w, v) + y.value(w, v)) & 1
	}}
}

// quantified often binds a name that is bound already.
func (g generator) quantified(scope []string, depth int) expression {
	name, quantifier := g.pick("X", "Y"), g.pick("!", "?")
	body := g.formula(append(slices.Clone(scope), name), depth-1)
	return expression{fmt.Sprintf("%s[%s]: %s", quantifier, name, body.text), func(w world, v map[string]int) int {
		inner, count := maps.Clone(v), 0
		for element := range 2 {
			inner[name] = element
			count += body.value(w, inner)
		}
		if quantifier == "!" {
			return count / 2
		}
		return min(count, 1)
	}}
}

func (g generator) formula(scope []string, depth int) expression {
	switch n := g.IntN(6); {
	case depth > 0 && n < 3:
		return g.quantified(scope, depth)
	case depth > 0 && n < 5:
		return join(g.formula(scope, depth-1), g.pick("&", "|", "=>", "<=", "<=>", "<~>", "~|", "~&"), g.formula(scope, depth-1))
	case depth > 0:
		f := g.formula(scope, depth-1)
		return expression{"~ " + f.text, func(w world, v map[string]int) int { return 1 - f.value(w, v) }}
	case n < 2:
		return join(g.term(scope), g.pick("=", "!="), g.term(scope))
	case n < 4:
		t := g.term(scope)
		return expression{"p(" + t.text + ")", func(w world, v map[string]int) int { return w.at(3 + t.value(w, v)) }}
	}
	s, t := g.term(scope), g.term(scope)
	return expression{"r(" + s.text + "," + t.text + ")", func(w world, v map[string]int) int { return w.at(5 + 2*s.value(w, v) + t.value(w, v)) }}
}

// diagram returns a formula that is true in just one world, up to the order of its elements.
func (w world) diagram() string {
	text := fmt.Sprintf("e0 != e1 & c = e%d", w.at(0))
	for x := range 2 {
		text += fmt.Sprintf(" & f(e%d) = e%d & %sp(e%d)", x, w.at(1+x), "~"[w.at(3+x):], x)
		for y := range 2 {
			text += fmt.Sprintf(" & %sr(e%d,e%d)", "~"[w.at(5+2*x+y):], x, y)
		}
	}
	return text
}

func hasModel(t *testing.T, formulas ...*Node) bool {
	t.Helper()
	found, err := HasModel(t.Context(), formulas, 2)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestRandomFormulasKeepTheirTruth(t *testing.T) {
	for seed := range uint64(400) {
		g, s := generator{rand.New(rand.NewPCG(seed, 0))}, NewStore()
		e, w := g.formula(nil, 4), world(g.IntN(worlds))
		f := mustRead(t, s, e.text)
		requireSane(t, s, e.text, []*Node{f}, nil)
		if got, want := hasModel(t, f, mustRead(t, s, w.diagram())), e.value(w, map[string]int{}) == 1; got != want {
			t.Errorf("%s is %v where %s", e.text, want, w.diagram())
		}
	}
}

// rules returns a few lines of a file of instances, which may break any of the conditions.
func (g generator) rules() string {
	scope := []string{"X", "Y"}[:g.IntN(3)]
	parameters := g.pick("(X)", "(X,Y)", "(Y,X)", "(X,X)", "(c)", "")
	arguments := func() string {
		return strings.NewReplacer("X", g.pick("e0", "e1"), "Y", g.pick("e0", "e1", "k")).Replace(parameters)
	}
	switch g.IntN(3) {
	case 0:
		return fmt.Sprintf("instance(left, %s, %s).\n", g.quantified(nil, 3).text, g.pick("e0", "f(e1)", "k", "k(e0)", "X"))
	case 1:
		name := g.pick("k", "k", "c", "f")
		return fmt.Sprintf("skolem(left, %s%s, %s).\nwitness(left, %[1]s%[4]s).\nwitness(left, %[1]s%[5]s).\n", name, parameters, g.quantified(scope, 2).text, arguments(), arguments())
	}
	name := g.pick("d", "d", "p", "r")
	return fmt.Sprintf("define(left, %s%s, %s).\nunfold(left, %[1]s%[4]s).\nunfold(left, %[1]s%[5]s).\n", name, parameters, g.formula(scope, 2).text, arguments(), arguments())
}

// requireModelIsKept asks that a world extends to the facts of a file, if that is accepted, and that they have a model in QF_UF.
func requireModelIsKept(t *testing.T, w world, file string) (accepted bool) {
	s := NewStore()
	sides, err := s.Extend(map[Side][]*Node{A: {mustRead(t, s, w.diagram())}}, "instances", strings.NewReader(file))
	if err != nil {
		return false
	}
	found, err := HasModel(t.Context(), sides[A], 2)
	g := NewGrounding()
	solver := smt.Solver{Terms: g.Terms}
	answer, failure := solver.Solve(t.Context(), smt.Query{Facts: g.All(sides[A])})
	if err == nil && !found || failure == nil && !answer.Satisfiable {
		t.Fatalf("%s is refuted by\n%s", w.diagram(), file)
	}
	return true
}

func TestRandomInstancesKeepAModel(t *testing.T) {
	counts := map[string]int{}
	for seed := range uint64(150) {
		g := generator{rand.New(rand.NewPCG(seed, 1))}
		w, file := world(g.IntN(worlds)), ""
		for range 10 {
			if more := g.rules(); requireModelIsKept(t, w, file+more) {
				file += more
				counts[more[:strings.Index(more, "(")]]++
			}
		}
	}
	if min(counts["instance"], counts["skolem"], counts["define"]) < 50 {
		t.Errorf("too few rules were accepted: %v", counts)
	}
}

func FuzzInstances(f *testing.F) {
	f.Add(uint16(0b011001010), "skolem(left, k(X), ?[Y]: r(X,Y)). witness(left, k(e0)). instance(left, ![X]: ?[Y]: r(X,Y), k(c)).")
	f.Add(uint16(0b110010101), "define(left, d(X), ~p(f(X))). unfold(left, d(e1)). skolem(left, k, ![X]: d(X)). witness(left, k).")
	f.Fuzz(func(t *testing.T, w uint16, file string) { requireModelIsKept(t, world(w), file) })
}
