package interpolate

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/format/dimacs"
)

const variables = 9 // A has 1 to 6, and B 4 to 9

func randomHalf(random *rand.Rand, first int32) dimacs.Formula {
	formula := make(dimacs.Formula, 9+random.IntN(14))
	for i := range formula {
		for range 2 + random.IntN(2) + random.IntN(4)/3 {
			formula[i] = append(formula[i], (first+random.Int32N(6))*(1-2*random.Int32N(2)))
		}
	}
	return formula
}

func sourceOf(a, b dimacs.Formula) Source {
	return Source{Files: []bundle.Input{certify.Nowhere(a.Bytes()), certify.Nowhere(b.Bytes())}}
}

// assignments yields the truth of each literal under every assignment.
func assignments(yield func(func(int32) bool) bool) {
	for bits := 0; bits < 1<<variables && yield(func(l int32) bool { return (bits>>(max(l, -l)-1)&1 == 1) == (l > 0) }); bits++ {
	}
}

func satisfies(isTrue func(int32) bool, formula dimacs.Formula) bool {
	return !slices.ContainsFunc(formula, func(clause []int32) bool { return !slices.ContainsFunc(clause, isTrue) })
}

func interpolates(a, b dimacs.Formula, g *aig.Graph, root aig.Lit) bool {
	inputs, _ := g.Cone(root)
	scopes := NewSplit(a, b).scopes()
	for isTrue := range assignments {
		holds := g.Simulate(func(v int32) bool { return v <= variables && isTrue(v) }).IsTrue(root)
		if satisfies(isTrue, a) && !holds || satisfies(isTrue, b) && holds {
			return false
		}
	}
	return !slices.ContainsFunc(inputs, func(v int) bool { return scopes[v] != shared })
}

func TestRandomSplitsAgainstBruteForce(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(9, 9)), map[string]int{}
	totals := map[string]Candidate{} // over the local proofs
	for seen["interpolant"] < 500 {
		a, b := randomHalf(random, 1), randomHalf(random, 4)
		common, alone := false, [2]bool{}
		for isTrue := range assignments {
			inA, inB := satisfies(isTrue, a), satisfies(isTrue, b)
			common, alone[0], alone[1] = common || inA && inB, alone[0] || inA, alone[1] || inB
		}
		if (common || alone != [2]bool{true, true}) && random.IntN(30) > 0 {
			continue // most splits are of these dull kinds
		}
		result, err := Run(t.Context(), sourceOf(a, b), Options{Solver: solve.Builtin, Place: certify.Nowhere, Binary: random.IntN(2) == 0})
		if err != nil || common != (result.Model != nil) {
			t.Fatalf("%v and %v: %+v, %v", a, b, result, err)
		}
		if result.Close(); common {
			seen["common model"]++
			continue
		}
		seen["interpolant"]++
		seen[result.Chosen.Name]++
		if !interpolates(a, b, result.Circuit.Graph, result.Circuit.Outputs[0]) || result.Gates > result.Chosen.Gates {
			t.Fatalf("%v and %v: %+v has been simplified wrongly", a, b, result.Chosen)
		}
		for _, c := range result.Candidates {
			g := aig.New(variables)
			if !interpolates(a, b, g, c.build(g)) || c.Gates < result.Chosen.Gates {
				t.Fatalf("%v and %v: %+v is wrong, or smaller than %+v", a, b, c, result.Chosen)
			}
			if sum := totals[c.Name]; result.Candidates[len(result.Candidates)-1].Digest {
				totals[c.Name] = Candidate{Gates: sum.Gates + c.Gates, Clauses: sum.Clauses + c.Clauses, Literals: sum.Literals + c.Literals}
			}
		}
		if result.Candidates[len(result.Candidates)-1].Digest {
			seen["local"]++
			totals["kept"] = Candidate{Gates: totals["kept"].Gates + result.Gates}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(totals)) {
		t.Logf("%d local proofs, %s: %d gates, %d clauses, %d literals", seen["local"], name, totals[name].Gates, totals[name].Clauses, totals[name].Literals)
	}
	if totals["digest, fewest literals"].Literals >= totals["digest, plain"].Literals {
		t.Error("minimisation saves nothing")
	}
	for _, name := range []string{"common model", "McMillan", "dual", "digest, plain"} {
		if seen[name] == 0 {
			t.Errorf("no case of %q in %v", name, seen)
		}
	}
}

func sizeOf(d digest) Size {
	var variables []int
	for i, crosses := range d.crosses {
		if crosses {
			variables = append(variables, d.variables(i)...)
		}
	}
	slices.Sort(variables)
	return Size{Formulas: d.weigh(byClauses), Weight: d.weigh(byLiterals), Symbols: len(slices.Compact(variables))}
}

// TestLightestSlicing tries every slicing of the proofs that have only a few free steps.
func TestLightestSlicing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	improved := map[Measure]int{}
	for tries := 0; min(improved[Formulas], improved[Weight], improved[Symbols]) < 3; tries++ {
		if tries == 100_000 {
			t.Fatalf("the plain slicing was beaten too seldom: %v", improved)
		}
		split := NewSplit(randomHalf(random, 1), randomHalf(random, 4))
		answer, err := solve.Formula(t.Context(), solve.Builtin, split.Formula, solve.Options{Resolution: true})
		if err != nil {
			t.Fatal(err)
		}
		if answer.Satisfiable {
			answer.Close()
			continue
		}
		r, err := NewRefutation(split, answer.Proof)
		if answer.Close(); err != nil {
			t.Fatal(err)
		}
		forced := r.forcedSides()
		var free []int
		for i, side := range forced {
			if side == 0 {
				free = append(free, i)
			}
		}
		if len(free) == 0 || len(free) > 10 {
			continue
		}
		candidates, err := r.Candidates(t.Context(), Symbols)
		if err != nil {
			t.Fatal(err)
		}
		for _, measure := range []Measure{Formulas, Weight, Symbols} {
			weigh := func(sides []Side) int { return sizeOf(r.digest(sides)).By(measure) }
			least := weigh(plainSlicing(forced))
			for choice := range 1 << len(free) {
				sides := plainSlicing(forced)
				for bit, step := range free {
					sides[step] = []Side{A, B}[choice>>bit&1]
				}
				least = min(least, weigh(sides))
			}
			if got := weigh(choose(candidates, measure).construction.(digest).sides); got != least {
				t.Fatalf("%v: the chosen digest has %d by %s, and the best %d", split, got, measure, least)
			}
			if least < weigh(plainSlicing(forced)) {
				improved[measure]++
			}
		}
	}
}

func TestCorruptedInterpolantIsCaught(t *testing.T) {
	source := sourceOf(dimacs.Formula{{1}, {-1, 2}, {-1, 3}}, dimacs.Formula{{-2, 4}, {-3, -4}})
	for circuit, fails := range map[string]string{
		"aag 3 2 0 1 1\n2\n4\n6\n6 2 4\ni0 2\ni1 3\n":        "",
		"aag 3 2 0 1 1\n2\n4\n6\n6 2 5\ni0 2\ni1 3\n":        "A",
		"aag 1 1 0 1 0\n2\n2\ni0 2\n":                        "B",
		"aag 1 1 0 1 0\n2\n2\ni0 1\n":                        "malformed",
		"aag 2 1 1 1 0\n2\n4 2\n4\ni0 2\n":                   "malformed",
		"aag 3 2 0 1 1 0 1\n2\n4\n6\n2\n6 2 4\ni0 2\ni1 3\n": "malformed",
	} {
		c, err := source.open(interpolant, certify.Nowhere([]byte(circuit)))
		got := "malformed"
		if err == nil {
			err, got = c.Discharge(t.Context(), solve.Builtin), ""
			c.Close()
		}
		if unmet, ok := errors.AsType[*certify.Unmet](err); ok {
			got = unmet.Name
		}
		if got != fails || got == "" && err != nil {
			t.Errorf("%q: got %q (%v), want %q", circuit, got, err, fails)
		}
	}
}
