package search

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/interpolate/internal/slicing"
	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

var measures = []slicing.Measure{slicing.Formulas, slicing.Weight, slicing.Quantifiers, slicing.Symbols}

// A sample has A's formulas, which are named left0, left1 and so on, and then B's, from right0.
type sample [2][]string

func (s sample) side(side tptp.Side) (text string) {
	for i, f := range s[side-1] {
		text += fmt.Sprintf("fof(%v%d, axiom, %s).\n", side, i, f)
	}
	return text
}

func (s sample) String() string {
	return "vampire(left_formula).\n" + s.side(tptp.A) + "vampire(right_formula).\n" + s.side(tptp.B)
}

func (s sample) file() bundle.Input { return certify.Nowhere([]byte(s.String())) }

func (s sample) problem(t *testing.T) *tptp.Problem {
	t.Helper()
	p, err := bundle.Parse(s.file(), tptp.ReadProblem)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func (s sample) fromProof(t *testing.T, proof string, measure slicing.Measure) (Result, error) {
	t.Helper()
	p := s.problem(t)
	lines, err := p.ReadProof("proof", strings.NewReader(proof))
	if err != nil {
		t.Fatal(err)
	}
	return FromProof(t.Context(), p, "proof", lines, measure)
}

// establish gives a result to the trusted check, and returns its formula.
func (s sample) establish(t *testing.T, result Result) string {
	t.Helper()
	if _, err := tptp.EstablishInterpolant(t.Context(), s.file(), certify.Nowhere(result.Interpolant), certify.Nowhere(result.Instances), nil); err != nil {
		t.Fatalf("%s%v, for\n%v", result.Interpolant, err, s)
	}
	return strings.TrimSuffix(strings.TrimPrefix(string(result.Interpolant), "fof(interpolant, plain, "), ").\n")
}

func (s sample) check(t *testing.T, candidate string) error {
	t.Helper()
	p := s.problem(t)
	f, err := p.ReadCandidate("candidate", strings.NewReader(candidate))
	if err != nil {
		return err
	}
	instances, err := Justify(t.Context(), p, f)
	if err == nil {
		s.establish(t, Result{Interpolant: []byte(candidate), Instances: instances})
	}
	return err
}

// derivation writes out steps of the form "name: formula: premises".
func derivation(steps ...string) (text string) {
	for _, step := range steps {
		name, rest, _ := strings.Cut(step, ":")
		last := strings.LastIndex(rest, ":")
		text += fmt.Sprintf("fof(%s, plain, %s, inference(rule, [], [%s])).\n", name, rest[:last], rest[last+1:])
	}
	return text
}

func TestProofs(t *testing.T) {
	serial := sample{{"![X]: ?[Y]: (a(Y) & r(X,Y))"}, {"?[X]: ![Y]: ~r(X,Y)"}}
	chain := sample{{"a", "a => p(k)"}, {"![X]: ~p(X)"}}
	for _, c := range []struct {
		name        string
		sample      sample
		proof       string
		want, fault string
		wrong       bool
	}{
		{name: "local", sample: chain, proof: derivation("s: ?[X]: p(X): left0, left1", "end: $false: s, right0"), want: "?[X1]: p(X1)"},
		{name: "out of order", sample: chain, proof: derivation("end: $false: s, right0", "s: ?[X]: p(X): left0, left1"), want: "?[X1]: p(X1)"},
		{name: "constants of both sides", sample: sample{{"![X]: r(a,X)"}, {"![X]: ~r(X,b)"}},
			proof: derivation("s: r(a,b): left0", "u: ~r(a,b): right0", "end: $false: s, u"), want: "![X1]: ?[X2]: r(X2,X1)"},
		{name: "Skolem functions", sample: serial,
			proof: derivation("s: ![X]: r(X,f(X)): left0", "u: ![Y]: ~r(k,Y): right0", "end: $false: s, u"), want: "![X1]: ?[X2]: r(X1,X2)"},
		{name: "a step for each clause of a Skolemisation", sample: sample{{"![X]: ?[Y]: (a(Y) & r(X,Y))", "![X]: (a(X) => p(X))"}, {"![Y]: ~(r(b,Y) & p(Y))"}},
			proof: derivation("s: ![X]: r(X,f(X)): left0", "t: ![X]: a(f(X)): left0", "u: ![X]: p(f(X)): t, left1", "v: ~r(b,f(b)): u, right0", "end: $false: s, v"),
			want:  "![X1]: ?[X2]: (r(X1,X2) & p(X2))"},
		{name: "a later clause with one more Skolem constant", sample: sample{{"?[X,Y]: (p(X) & r(X,Y))"}, {"![X,Y]: ~(p(X) & r(X,Y))"}},
			proof: derivation("s: p(k): left0", "t: r(k,l): left0", "end: $false: s, t, right0"), want: "?[X1]: (p(X1) & ?[X2]: r(X1,X2))"},
		{name: "one Skolem constant for two quantifiers", sample: sample{{"?[X]: p(X) & ?[X]: q(X)"}, {"![X]: ~(p(X) & q(X))"}},
			proof: derivation("s: p(k): left0", "t: q(k): left0", "end: $false: s, t, right0"), fault: "step t is undecided"},
		{name: "a later clause that no Skolem constant satisfies", sample: sample{{"?[X]: p(X)"}, {"![X]: ~(p(X) & q(X))"}},
			proof: derivation("s: p(k): left0", "t: q(k): left0", "end: $false: s, t, right0"), fault: "step t does not follow", wrong: true},
		{name: "only a false choice axiom", sample: chain,
			proof: derivation("c: ?[X]: $true => n != n:", "end: $false: c"), fault: "step end does not follow", wrong: true},
		{name: "a conjecture that is rewritten before it is negated", sample: sample{{"p & q"}, {"~(p & q)"}}, want: "p & q",
			proof: "fof(g, conjecture, p & q). fof(h, conjecture, q & p, inference(reorder, [], [g]))." + derivation("n: ~(q & p): h", "end: $false: left0, n")},
		{name: "a definition", sample: chain,
			proof: derivation("d: ~n <=> ?[X]: p(X):", "s: ~n: d, left0, left1", "end: $false: s, d, right0"), want: "?[X1]: p(X1)"},
		{name: "a definition in one direction", sample: chain,
			proof: derivation("d: ?[X]: p(X) | ~n:", "s: n: d, left0, left1", "end: $false: s, d, right0"), want: "?[X1]: p(X1)"},
		{name: "choice axioms", sample: serial, proof: derivation(
			"c: ![X]: (?[Y]: (a(Y) & r(X,Y)) => (a(f(X)) & r(X,f(X)))):", "s: ![X]: (a(f(X)) & r(X,f(X))): left0, c", "t: ![X]: r(X,f(X)): s",
			"d: ?[X]: ![Y]: ~r(X,Y) => ![Y]: ~r(k,Y):", "u: ![Y]: ~r(k,Y): right0, d", "end: $false: t, u"), want: "![X1]: ?[X2]: r(X1,X2)"},
		{name: "a definition before its Skolem constant", sample: sample{{"?[X]: p(X)"}, {"![X]: ~p(X)"}},
			proof: derivation("end: $false: u, t", "u: ~n: d, right0", "d: n <=> p(k):", "t: n: d, s", "s: p(k): left0"), want: "?[X1]: p(X1)"},
		{name: "a definition before the one that it uses", sample: chain, want: "?[X1]: p(X1)",
			proof: derivation("e: m <=> n:", "d: n <=> ?[X]: p(X):", "s: m: e, d, left0, left1", "end: $false: s, e, d, right0")},
		{name: "an input with no name, turned round", sample: sample{{"![X]: f(X) = a"}, {"f(b) != f(c)"}}, want: "![X1,X2]: f(X1) = f(X2)",
			proof: derivation("s: ![X]: a = f(X):", "end: $false: s, right0")},
		{name: "a false choice axiom", sample: sample{{"?[X]: p(X)"}, {"![X]: ~q(X)"}},
			proof: derivation("c: ?[X]: p(X) => q(k):", "s: q(k): left0, c", "end: $false: s, right0"), fault: "step s does not follow", wrong: true},
		{name: "functions of both sides", sample: sample{{"![X]: r(f(X),X) & a"}, {"![X]: ~r(X,g(c))"}},
			proof: derivation("end: $false: left0, right0"), fault: "proof:1: step end cannot be made local: it joins the function f on A's side with the function g on B's"},
		{name: "a missing premise", sample: chain, proof: derivation("s: p(k): left1", "end: $false: s, right0"), fault: "step s does not follow", wrong: true},
		{name: "a Skolem constant for a function", sample: serial,
			proof: derivation("s: ![X]: r(X,k): left0", "end: $false: s, right0"), fault: "step s does not follow", wrong: true},
		{name: "a Skolem function of something else", sample: serial,
			proof: derivation("s: ![X]: r(f(X),X): left0", "end: $false: s, right0"), fault: "step s does not follow", wrong: true},
		{name: "a Skolem constant that is not new", sample: sample{{"?[X]: p(X)"}, {"?[X]: ~p(X)"}},
			proof: derivation("s: p(k): left0", "u: ~p(k): right0", "end: $false: s, u"), fault: "step u does not follow", wrong: true},
		{name: "a definition of an old symbol", sample: chain, proof: derivation("d: a <=> $false:", "end: $false: d, left0"), fault: "step d has no premises", wrong: true},
		{name: "a cycle", sample: chain, proof: derivation("s: p(k): end", "end: $false: s"), fault: "rests on itself", wrong: true},
		{name: "an unknown premise", sample: chain, proof: derivation("end: $false: s"), fault: "step end cites s", wrong: true},
		{name: "no contradiction", sample: chain, proof: derivation("s: a: left0"), fault: "no step derives $false", wrong: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			result, err := c.sample.fromProof(t, c.proof, "")
			switch {
			case c.fault == "" && err == nil:
				if got := c.sample.establish(t, result); got != c.want {
					t.Errorf("got %s, want %s", got, c.want)
				}
			case c.fault == "" || err == nil || !strings.Contains(err.Error(), c.fault) || errors.Is(err, certify.ErrFalse) != c.wrong:
				t.Errorf("got %v, want %q", err, c.fault)
			}
		})
	}
}

func TestCandidates(t *testing.T) {
	s := sample{{"![X]: ?[Y]: (a(Y) & r(X,Y))"}, {"![Y]: ~r(b,Y)"}}
	for candidate, fault := range map[string]string{
		"![X]: ?[Y]: r(X,Y)":                   "",
		"fof(i, plain, ~?[X]: ![Y]: ~r(X,Y)).": "",
		"?[Y]: r(b,Y)":                         "b is not shared: only B has it",
		"![X]: ?[Y]: (r(X,Y) | r(X))":          "r is not shared: neither side has it",
		"?[Y]: ![X]: r(X,Y)":                   "A does not imply the candidate",
		"?[X,Y]: r(X,Y)":                       "the candidate does not contradict B",
	} {
		if err := s.check(t, candidate); fault == "" && err != nil || fault != "" && (!errors.Is(err, certify.ErrFalse) || !strings.Contains(err.Error(), fault)) {
			t.Errorf("%s: got %v, want %q", candidate, err, fault)
		}
	}
}

// A randomStep is a conjunction of facts from a list.
type randomStep struct {
	facts, premises []int
	side            tptp.Side // if it is forced
}

// The sides share all but the first two facts, and no two have a symbol in common.
var facts = []struct {
	text                         string
	weight, quantifiers, symbols int
}{{"a", 1, 0, 1}, {"b", 1, 0, 1}, {"p", 1, 0, 1}, {"q(c,c,c,c)", 5, 0, 2}, {"![X]: r(X)", 2, 1, 1}, {"![X,Y]: s(X,Y)", 3, 2, 1}, {"?[X]: t(f(X),d)", 4, 1, 3}, {"u(e)", 2, 0, 2}}

func (s randomStep) String() string {
	var texts []string
	for _, fact := range s.facts {
		texts = append(texts, facts[fact].text)
	}
	return strings.Join(texts, " & ")
}

// randomProof returns a local refutation, whose steps each take some of their premises' facts. The last is the contradiction.
func randomProof(random *rand.Rand) (s sample, steps []randomStep, proof string) {
	var lines, names []string
	for i := range 4 {
		step := randomStep{side: tptp.A + tptp.Side(i%2), facts: []int{i % 2}}
		for _, n := range random.Perm(len(facts) - 2)[:3] {
			step.facts = append(step.facts, n+2)
		}
		s[i%2], steps, names = append(s[i%2], step.String()), append(steps, step), append(names, fmt.Sprint(step.side, i/2))
		names[i] = strings.ReplaceAll(names[i], " ", "")
	}
	for len(steps) < 12 {
		step := randomStep{premises: distinct([]int{len(steps) - 1 - random.IntN(3), random.IntN(len(steps))})}
		for _, premise := range step.premises {
			step.facts = append(step.facts, steps[premise].facts...)
		}
		if step.side = sideOfFacts(step.facts); step.side == tptp.Shared {
			continue
		}
		step.facts = slices.DeleteFunc(distinct(step.facts), func(fact int) bool { return random.IntN(3) == 0 || fact < 2 && random.IntN(3) > 0 })
		if len(step.facts) == 0 || slices.Equal(step.facts, steps[step.premises[0]].facts) {
			continue
		}
		names = append(names, fmt.Sprint("s", len(steps)))
		lines = append(lines, fmt.Sprintf("%s: %v: %s, %s", names[len(steps)], step, names[step.premises[0]], names[step.premises[len(step.premises)-1]]))
		steps = append(steps, step)
	}
	last := steps[len(steps)-1]
	side := max(sideOfFacts(last.facts), tptp.A)
	s[side-1] = append(s[side-1], fmt.Sprintf("~(%v) & %s", last, facts[side-1].text))
	lines = append(lines, fmt.Sprintf("end: $false: s%d, %v2", len(steps)-1, side))
	for i := range s { // so that the other symbols are shared
		s[i] = append(s[i], fmt.Sprintf("$true | (%v)", randomStep{facts: []int{2, 3, 4, 5, 6, 7}}))
	}
	return s, append(steps, randomStep{premises: []int{len(steps) - 1}, side: side}), derivation(lines...)
}

func sideOfFacts(list []int) (side tptp.Side) {
	for _, fact := range list {
		if fact < 2 {
			side |= tptp.A + tptp.Side(fact)
		}
	}
	return side
}

// leastByBruteForce tries every slicing of the steps that the contradiction rests on.
func leastByBruteForce(steps []randomStep, measure slicing.Measure) int {
	least := 1 << 30
slicings:
	for choice := range 1 << len(steps) {
		sideOf := func(i int) tptp.Side { return tptp.A + tptp.Side(choice>>i&1) }
		needed, crosses := map[int]bool{len(steps) - 1: true}, map[int]bool{}
		for i, step := range steps {
			if step.side != 0 && step.side != sideOf(i) {
				continue slicings
			}
		}
		for i, step := range slices.Backward(steps) {
			for _, premise := range step.premises {
				if needed[i] {
					if needed[premise] = true; sideOf(premise) != sideOf(i) {
						crosses[premise] = true
					}
				}
			}
		}
		size, seen := slicing.Size{Formulas: len(crosses)}, map[int]bool{}
		for i := range crosses {
			for _, fact := range steps[i].facts {
				if size.Weight, size.Quantifiers = size.Weight+facts[fact].weight, size.Quantifiers+facts[fact].quantifiers; !seen[fact] {
					seen[fact], size.Symbols = true, size.Symbols+facts[fact].symbols
				}
			}
		}
		least = min(least, size.By(measure))
	}
	return least
}

func TestMeasuresMatchBruteForce(t *testing.T) {
	for seed := range uint64(40) {
		s, steps, proof := randomProof(rand.New(rand.NewPCG(seed, 0)))
		for _, measure := range measures {
			result, err := s.fromProof(t, proof, measure)
			if err != nil {
				t.Fatalf("%v, for\n%v%s", err, s, proof)
			}
			s.establish(t, result)
			if got, want := result.Digest.By(measure), leastByBruteForce(steps, measure); got != want {
				t.Errorf("seed %d: the digest has %s %d, and the least is %d", seed, measure, got, want)
			}
		}
	}
}
