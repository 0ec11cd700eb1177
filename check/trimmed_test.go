package check_test

import (
	"strings"
	"testing"

	"github.com/lratify/lratify/check"
)

// Each proof infers 4 from the fact 3, gives 4 another reason, takes 3 back, and
// then has a lemma that is RAT on -3 only because 3 is gone.
func TestTrimmedProofLetsAFactBeOverturned(t *testing.T) {
	for name, proof := range map[string]string{
		"a unit clause":    "3 0\n4 -3 0\n3 -2 0\n4 0\nd -3 4 0\nd 3 0\n-3 -4 0\n0\n",
		"an inferred fact": "6 0\n3 -6 0\n4 -3 0\n3 -2 0\n4 0\nd -3 4 0\nd 3 -6 0\n-3 -4 0\n0\n",
		"by way of a fact": "3 0\n5 -3 0\n4 -5 0\n3 -2 0\n4 0\nd 4 -5 0\nd 5 -3 0\nd 3 0\n-3 -4 0\n0\n",
	} {
		for _, strict := range []bool{false, true} {
			result, err := run(t, square, proof, check.Options{Strict: strict, Trim: true})
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			defer result.Proof.Close()
			var trimmed strings.Builder
			if err := result.Proof.WriteDRAT(&trimmed, false); err != nil {
				t.Fatal(err)
			}
			again, err := run(t, square, trimmed.String(), check.Options{Strict: true, Engine: check.Spec})
			if err != nil || again.Stats.Lemmas != int64(result.Proof.Size) {
				t.Errorf("%s: %d lemmas of %d in %q: %v", name, again.Stats.Lemmas, result.Proof.Size, &trimmed, err)
			}
		}
	}
}

// lsr-check refuses a pair that sends a literal other than the pivot to itself, and a variable that it has not met.
func TestHintedOutputHasNoIdleMappings(t *testing.T) {
	const formula = "p cnf 3 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n"
	for _, c := range []struct{ proof, want string }{
		{"5 3 3 3 1 2 2 1 4 4 7 2 0 -1 1 -2 3 -3 2 -4 4 0\n6 -3 1 0 1 2 0\n7 0 5 6 3 4 0\n", "5 3 3 3 1 2 2 1 0 "},
		{"5 3 3 7 3 1 1 0 0\n6 -3 1 0 1 2 0\n7 0 5 6 3 4 0\n", "5 3 0 0\n"},
		{"5 1 1 1 1 1 2 2 0 -5 1 2 0\n6 0 5 3 4 0\n", "5 1 1 1 1 1 0 -5 1 2 0\n"},
	} {
		result, err := run(t, formula, c.proof, check.Options{Trim: true})
		if err != nil {
			t.Fatalf("%q: %v", c.proof, err)
		}
		defer result.Proof.Close()
		var hinted strings.Builder
		if err := result.Proof.WriteLRAT(&hinted, false); err != nil {
			t.Fatal(err)
		}
		if _, err := run(t, formula, hinted.String(), check.Options{}); err != nil || !strings.HasPrefix(hinted.String(), c.want) {
			t.Errorf("%q gives %q, want %q first: %v", c.proof, &hinted, c.want, err)
		}
	}
}
