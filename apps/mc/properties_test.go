package mc_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/mc"
	"github.com/lratify/lratify/apps/solve"
)

// severalProperties returns a circuit with some more bad signals, its file, and the oracle's answer for each.
func severalProperties(t *testing.T, random *rand.Rand) (path string, want []mc.Property) {
	c := randomCircuit(random)
	for range 1 + random.IntN(3) {
		c.bad = append(c.bad, 2*(1+c.inputs+random.IntN(len(c.latches)+len(c.gates))))
	}
	text := c.String()
	for i := range c.bad {
		alone, p := c, mc.Property{Number: i, Name: fmt.Sprint("signal ", i), Verdict: mc.Unsat}
		alone.bad = c.bad[i : i+1]
		if depth := alone.shortestBug(); depth >= 0 {
			p.Verdict, p.Depth = mc.Sat, depth
		}
		text, want = text+fmt.Sprintf("b%d %s\n", i, p.Name), append(want, p)
	}
	return saved(t, text), want
}

func TestEachPropertyAgreesWithExplicitSearch(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(21, 7)), map[string]int{}
	for n := range 80 {
		path, want := severalProperties(t, random)
		engine := pick(random, mc.BMC, mc.Induction, mc.Interpolation, mc.All)
		result, err := mc.Run(t.Context(), path, mc.Options{Engine: engine, Solver: solve.Builtin, Depth: 40, EachProperty: true, PlaceTrace: certify.Nowhere, PlaceWitness: certify.Nowhere})
		if err != nil || len(result.Properties) != len(want) {
			t.Fatalf("circuit %d: %v, %v", n, result.Properties, err)
		}
		result.Close()
		for i, p := range want {
			if p.Verdict == mc.Unsat && engine == mc.BMC {
				p.Verdict = mc.Unknown
			}
			if result.Properties[i] != p {
				t.Errorf("circuit %d, by %s: %v, want %v", n, engine, result.Properties[i], p)
			}
			seen[fmt.Sprint(p.Verdict, " within ", mc.VerdictOf(result.Case))]++
		}
	}
	requireCases(t, seen, "sat within sat", "unsat within sat", "unknown within sat", "unsat within unsat")
}

// What shows one property to hold or to fail must never pass for another with the opposite answer.
func TestOnePropertyAlone(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(21, 8)), map[string]int{}
	for n := range 50 {
		path, want := severalProperties(t, random)
		p, file := pick(random, want...), ""
		keep := func(text []byte) bundle.Input { file = saved(t, string(text)); return certify.Nowhere(text) }
		result, err := mc.Run(t.Context(), path, mc.Options{Engine: mc.All, Solver: solve.Builtin, Depth: 40, WantWitness: true, PlaceTrace: keep, PlaceWitness: keep,
			Property: pick(random, fmt.Sprint(p.Number), fmt.Sprint("b", p.Number), p.Name)})
		if err != nil || mc.VerdictOf(result.Case) != p.Verdict {
			t.Fatalf("circuit %d: %s, want %v: %v", n, mc.VerdictOf(result.Case), p, err)
		}
		result.Close()
		check := func(property string) error {
			result, err := mc.Check(t.Context(), path, file, mc.Options{Solver: solve.Builtin, Property: property})
			if err == nil {
				result.Close()
			}
			return err
		}
		if err := check(p.Name); err != nil {
			t.Errorf("circuit %d, %v: %v", n, p, err)
		}
		for _, other := range want {
			if other.Verdict == p.Verdict {
				continue
			}
			// A counterexample to one property is one to the circuit, but a witness for one is not.
			if !errors.Is(check(other.Name), certify.ErrFalse) || errors.Is(check(""), certify.ErrFalse) != (p.Verdict == mc.Unsat) {
				t.Errorf("circuit %d: the file for %v is misjudged for %v, or for all", n, p, other)
			}
			seen[string(p.Verdict)]++
		}
	}
	requireCases(t, seen, "sat", "unsat")
}
