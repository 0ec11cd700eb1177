package interpolate

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/family"
)

// refutationOf returns nil if A and B have a common model.
func refutationOf(t *testing.T, a, b dimacs.Formula) *Refutation {
	t.Helper()
	result := new(Result)
	r, err := result.refute(t.Context(), sourceOf(a, b), NewSplit(a, b), Options{Solver: solve.Builtin})
	if err != nil {
		t.Fatal(err)
	}
	if r == nil {
		result.Close()
	}
	return r
}

// A run certifies only the candidate that it keeps, so some constructions would seldom be tried.
func TestEveryCandidateIsCertifiedWithNoSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for digests := 0; digests < 120; {
		a, b := randomHalf(random, 1), randomHalf(random, 4)
		r := refutationOf(t, a, b)
		if r == nil {
			continue
		}
		candidates, err := r.Candidates(t.Context(), Symbols)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range candidates {
			result := &Result{Chosen: c}
			if err := result.certify(t.Context(), sourceOf(a, b), NewSplit(a, b), r, Options{Place: certify.Nowhere}); err != nil {
				t.Fatalf("%v and %v: %s: %v", a, b, c.Name, err)
			}
			if result.Close(); c.Digest && c.Gates > 0 {
				digests++
			}
		}
	}
}

// The kernel's memory grows with the certificates, so they must stay in proportion to the proof.
func TestMultipliersGiveSmallCircuitsAndCertificates(t *testing.T) {
	const bytesPerHint = 400
	for bits := 3; bits <= 5; bits++ {
		formula := family.Commute(bits)
		a, b := formula[:len(formula)/2], formula[len(formula)/2:]
		hints := refutationOf(t, a, b).hints()
		result, err := Run(t.Context(), sourceOf(a, b), Options{Solver: solve.Builtin, Place: certify.Nowhere})
		if err != nil {
			t.Fatal(err)
		}
		defer result.Close()
		if 4*result.Gates > 3*result.Chosen.Gates {
			t.Errorf("%d bits: %d gates are left of %d", bits, result.Gates, result.Chosen.Gates)
		}
		for _, part := range result.Records[1:] {
			file, err := os.Stat(part.Support.Path)
			if err != nil {
				t.Fatal(err)
			}
			if file.Size() > int64(bytesPerHint*hints) {
				t.Errorf("%d bits: part %s takes %d bytes for %d hints", bits, part.Part, file.Size(), hints)
			}
		}
	}
}

// A is one unit clause, which is its digest, while the dual goes through all of B's chain of implications.
func TestAHopelessCandidateIsGivenUp(t *testing.T) {
	const links = smallCircuit
	r := &Refutation{scopes: slices.Repeat([]Side{shared}, links+2)}
	x := func(i int) aig.Lit { return aig.FromNumber(int32(i + 1)) }
	r.steps = append(r.steps, step{clause: []aig.Lit{x(0)}, side: A})
	for i := range links {
		r.steps = append(r.steps,
			step{clause: []aig.Lit{x(i).Not(), x(i + 1)}, side: B},
			step{clause: []aig.Lit{x(i + 1)}, antecedents: []int{2*i + 1, 2 * i}, pivots: []Side{0, shared}})
	}
	r.steps = append(r.steps,
		step{clause: []aig.Lit{x(links).Not()}, side: B},
		step{antecedents: []int{2*links + 1, 2 * links}, pivots: []Side{0, shared}})
	candidates, err := r.Candidates(t.Context(), "")
	if err != nil || len(candidates) != 4 || slices.ContainsFunc(candidates, func(c Candidate) bool { return c.Name == "dual" }) {
		t.Errorf("there are %d candidates, which should be all but the dual: %v", len(candidates), err)
	}
}

func TestCheckAgreesWithBruteForce(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(5, 5)), map[bool]int{}
	for seen[true] < 20 || seen[false] < 20 {
		a, b := randomHalf(random, 1), randomHalf(random, 4)
		r := refutationOf(t, a, b)
		if r == nil {
			continue
		}
		// The change may weaken the interpolant too far, bring in a local variable, or do no harm.
		literal := func() aig.Lit { return aig.Lit(2*3 + random.IntN(2*5)) }
		root := r.Graph.Or(r.McMillan(), r.Graph.And(literal(), literal()))
		checked, err := Check(t.Context(), sourceOf(a, b), certify.Nowhere(circuitOf(r.Graph, root).Bytes(false)), solve.Builtin)
		if err == nil {
			checked.Close()
		}
		want := interpolates(a, b, r.Graph, root)
		if seen[want]++; want && err != nil || !want && !errors.Is(err, certify.ErrFalse) {
			t.Fatalf("%v and %v: brute force says %v, and Check %v", a, b, want, err)
		}
	}
}
