package search

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/interpolate/internal/slicing"
	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
	"github.com/lratify/lratify/internal/needs"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the seed of the first random problem")
	problems  = flag.Int("problems", 8, "how many unsatisfiable random problems to try")
)

// askE returns eprover's refutation of some annotated formulas, or "".
func askE(t *testing.T, text string) string {
	command := exec.CommandContext(t.Context(), needs.Program(t, "eprover"), "--auto", "--silent", "--proof-object", "--tstp-format", "--cpu-limit=2")
	command.Stdin = strings.NewReader(text)
	if out, _ := command.Output(); strings.Contains(string(out), "CNFRefutation") {
		return string(out)
	}
	return ""
}

// agreeWithE interpolates with our run of eprover, and with its proof of the formulas as they are written. It reports
// whether the second was local. E must confirm each interpolant, and so must the check of a candidate.
func agreeWithE(t *testing.T, s sample, measure slicing.Measure) (local bool) {
	t.Helper()
	confirm := func(result Result) {
		t.Helper()
		f := s.establish(t, result)
		if askE(t, s.side(tptp.A)+"fof(i, axiom, ~("+f+")).") == "" || askE(t, s.side(tptp.B)+"fof(i, axiom, "+f+").") == "" {
			t.Errorf("E does not confirm %s for\n%v", f, s)
		}
		if err := s.check(t, f); err != nil {
			t.Errorf("the candidate %s: %v, for\n%v", f, err, s)
		}
	}
	result, err := WithProver(t.Context(), s.problem(t), measure)
	if err != nil {
		t.Errorf("%v, for\n%v", err, s)
		return false
	}
	confirm(result)
	proof := askE(t, s.side(tptp.A)+s.side(tptp.B))
	result, err = s.fromProof(t, proof, measure)
	if _, nonLocal := errors.AsType[*NonLocalError](err); nonLocal {
		return false
	} else if err != nil {
		t.Errorf("%v, for\n%v%s", err, s, proof)
		return false
	}
	confirm(result)
	return true
}

func TestProblemsAgreeWithE(t *testing.T) {
	for name, s := range map[string]sample{
		"Skolem functions on both sides": {
			{"![X]: ?[Y]: (a(X,Y) & r(X,Y))"},
			{"![X]: ?[Y]: s(X,Y)", "![X,Y,Z]: ((s(X,Y) & r(Y,Z)) => b(X))", "?[X]: ~b(X)"}},
		"functions that alternate": {
			{"![X]: (p(X) => q(f(X)))", "p(a)", "![X]: (r(X) => s(f(X)))"},
			{"![X]: (q(X) => r(g(X)))", "![X]: ~s(X)"}},
		"an injection is not constant": {
			{"![X]: g(f(X)) = X"},
			{"b1 != b2", "![X,Y]: f(X) = f(Y)"}},
		"a group in which squares are one": {
			{"![X,Y,Z]: m(m(X,Y),Z) = m(X,m(Y,Z))", "![X]: m(e,X) = X", "![X]: m(i(X),X) = e", "![X]: m(X,X) = e"},
			{"~![X,Y]: m(X,Y) = m(Y,X)"}},
		"subsets": {
			{"![X,Y]: (sub(X,Y) <=> ![Z]: (in(Z,X) => in(Z,Y)))", "![X,Y,Z]: (in(Z,cap(X,Y)) <=> (in(Z,X) & in(Z,Y)))"},
			{"~![X,Y]: ?[Z]: (sub(Z,X) & sub(Z,Y) & sub(cap(X,Y),Z))"}},
		"definitions": {
			{"(a1&a2&a3&p)|(b1&b2&b3&p)|(c1&c2&c3&![X]:m(X))|(d1&d2&d3&p)"},
			{"~p", "?[X]: ~m(X)"}},
		"a clause that looks like a definition": randomSample(rand.New(rand.NewPCG(1858, 0)), 2),
		"quoted names": {
			{`'it\'s'('a b')`, `![X]: ('it\'s'(X) => 'P). fof(x'(X))`},
			{`![X]: ~'P). fof(x'(X)`}},
		"one side is false": {{"![X]: p(X)", "~p(a)"}, {"q"}},
	} {
		t.Run(name, func(t *testing.T) { agreeWithE(t, s, slicing.Weight) })
	}
}

// A generator makes formulas over the shared symbols and one side's own.
type generator struct {
	*rand.Rand
	own string
}

func (g generator) term(variables []string, depth int) string {
	switch n := g.IntN(10); {
	case n < 6 && len(variables) > 0:
		return variables[g.IntN(len(variables))]
	case n >= 8 && depth > 0:
		return []string{"f", "f" + g.own}[g.IntN(2)] + "(" + g.term(variables, depth-1) + ")"
	}
	return []string{"c", "c" + g.own, "d" + g.own}[g.IntN(3)]
}

func (g generator) formula(variables []string, depth int) string {
	term := func() string { return g.term(variables, 2) }
	switch n := g.IntN(10); {
	case depth > 0 && n < 4:
		v := fmt.Sprint("X", len(variables))
		return fmt.Sprintf("%c[%s]: (%s)", "!!?"[g.IntN(3)], v, g.formula(append(slices.Clone(variables), v), depth-1))
	case depth > 0 && n < 9:
		connective := []string{"&", "&", "|", "|", "=>", "<=", "<=>", "<~>", "~|", "~&"}[g.IntN(10)]
		return fmt.Sprintf("(%s) %s (%s)", g.formula(variables, depth-1), connective, g.formula(variables, depth-1))
	}
	atoms := []string{"p(" + term() + ")", "p(" + term() + ")", "r(" + term() + "," + term() + ")", "p" + g.own + "(" + term() + ")", term() + " = " + term()}
	return []string{"", "~"}[g.IntN(2)] + "(" + atoms[g.IntN(len(atoms))] + ")"
}

// rule returns an implication from one link of a chain to the next.
func (g generator) rule(link int) string {
	pick := func(texts ...string) string { return texts[g.IntN(len(texts))] }
	term := func() string { return pick("X", "Y", "Z", "Z", "f"+g.own+"(X)", "f"+g.own+"(Y)", "f(Z)", "c"+g.own) }
	return fmt.Sprintf("![X,Y]: (q%d(X,Y) => %s[Z]: (q%d(%s,%s) & %s))", link, pick("?", "?", "!"), link+1, term(), term(), g.formula([]string{"X", "Y", "Z"}, 0))
}

// randomSample returns one of three families: any formulas, a chain that goes from side to side, or a deep formula and its negation.
func randomSample(random *rand.Rand, family int) (s sample) {
	sides := []generator{{random, "a"}, {random, "b"}}
	switch family {
	case 0:
		for i := range 4 + random.IntN(5) {
			s[i%2] = append(s[i%2], sides[i%2].formula(nil, 2+random.IntN(3)))
		}
	case 1:
		links := 2 + random.IntN(4)
		for i := range links {
			s[i%2] = append(s[i%2], sides[i%2].rule(i))
		}
		s[1] = append(s[1], "![X]: q0(X,fb(X))")
		s[0] = append(s[0], fmt.Sprintf("![X,Y]: (q%d(X,Y) => (X = Y & ~q%[1]d(Y,X)))", links))
	default:
		f := generator{random, ""}.formula(nil, 5)
		s = sample{{"pa(ca) & (" + f + ")"}, {"pb(cb)", "pb(cb) => ~(" + f + ")"}}
	}
	return s
}

func TestRandomProblemsAgreeWithE(t *testing.T) {
	needs.Program(t, "eprover")
	tried, local := 0, 0
	for seed := *firstSeed; tried < *problems; seed++ {
		s := randomSample(rand.New(rand.NewPCG(seed, 0)), tried%3)
		// Only a contradiction that needs both sides is of interest.
		p := s.problem(t)
		hasModel := func(side tptp.Side) bool { return modelSize(t.Context(), p.Formulas(side), slight) > 0 }
		if hasModel(tptp.Shared) || !hasModel(tptp.A) || !hasModel(tptp.B) || askE(t, s.side(tptp.A)+s.side(tptp.B)) == "" {
			continue
		}
		tried++
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if agreeWithE(t, s, measures[tried%len(measures)]) {
				local++
			}
		})
	}
	t.Logf("of E's own proofs of %d problems, %d could be made local", tried, local)
}

// Debian's eprover aborts on this chain in its automatic mode.
func TestLongChain(t *testing.T) {
	needs.Program(t, "eprover")
	const links = 2000
	s := sample{{"p0(a)"}, {fmt.Sprintf("![X]: ~p%d(X)", links)}}
	for i := range links {
		s[0] = append(s[0], fmt.Sprintf("![X]: (p%d(X) => p%d(X))", i, i+1))
	}
	p := s.problem(t)
	p.Inputs[links+1].IsGoal = true
	result, err := WithProver(t.Context(), p, slicing.Weight)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := s.establish(t, result), fmt.Sprintf("?[X1]: p%d(X1)", links); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMissingProver(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := WithProver(t.Context(), sample{{"p"}, {"~p"}}.problem(t), "")
	if err == nil || errors.Is(err, certify.ErrFalse) || !strings.Contains(err.Error(), "eprover is not on the PATH") {
		t.Errorf("got %v", err)
	}
}
