package safety_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/solve"
)

func TestNamedMapping(t *testing.T) {
	const (
		circuit = "aag 3 1 2 1 0\n2\n4 4\n6 4\n6\n"
		swapped = "aag 3 0 2 1 1\n2 4\n4 4\n7\n6 3 5\n"
	)
	for symbols, holds := range map[string]bool{
		"l0 second = 6\nl1 first = 4\n":    true,
		"l0 second=6\nl1 first = 4 < 4\n":  true,
		"l0 second = 4\nl1 first = 6\n":    false,
		"l0 second == 6\nl1 first = one\n": false,
	} {
		c, err := safety.Check(t.Context(), solve.Builtin, certify.Nowhere([]byte(circuit)), certify.Nowhere([]byte(swapped+symbols)), true, nil)
		if err == nil {
			c.Close()
		}
		if (err == nil) != holds || errors.Is(err, certify.ErrFalse) == holds {
			t.Errorf("%q: got %v", symbols, err)
		}
	}
}

var onCone = map[string]string{safety.OnCone: "true"}

// Each witness is its model with at most one literal changed.
func TestConeChangesNoObligation(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(2, 5)), map[string]int{}
	for range 80 {
		// These are the next state and reset of four latches, a bad signal and a constraint.
		var lits [10]any
		change := func(i int) {
			if lits[i] = random.IntN(12); i%2 == 1 && i < 8 {
				lits[i] = []int{0, 0, 1, i + 3, random.IntN(i + 3)}[random.IntN(5)]
			}
		}
		for i := range lits {
			change(i)
		}
		if random.IntN(2) == 0 {
			lits[9] = 1
		}
		const layout = "aag 5 1 4 0 0 1 1\n2\n4 %d %d\n6 %d %d\n8 %d %d\n10 %d %d\n%d\n%d\n"
		files := []string{fmt.Sprintf(layout, lits[:]...)}
		change(random.IntN(len(lits)))
		files = append(files, fmt.Sprintf(layout, lits[:]...))
		var failures [2][]string
		for i, parameters := range []map[string]string{nil, onCone} {
			c, err := open(safety.Witnessed, parameters, files...)
			if err != nil {
				t.Fatal(err)
			}
			failures[i] = unmet(t, c)
		}
		if !slices.Equal(failures[0], failures[1]) {
			t.Fatalf("%q: %v fail, but %v on the cone", files, failures[0], failures[1])
		}
		for _, name := range failures[0] {
			seen[name]++
		}
	}
	if len(seen) != 5 {
		t.Errorf("not every obligation was seen to fail: %v", seen)
	}
}

func TestUnusedSignalsAreInNoFormula(t *testing.T) {
	const n = 1000
	circuit := fmt.Sprintf("aig %d %d %d 1 0\n%s%d\n%[5]d\n", 2*n, n, n, strings.Repeat("2\n", n-1), 4*n)
	c, err := open(safety.Witnessed, onCone, circuit, circuit)
	if err != nil {
		t.Fatal(err)
	}
	for _, obligation := range c.Obligations {
		if variables := obligation.Formula().Variables(); variables > 10 {
			t.Errorf("%s has %d variables", obligation.Name, variables)
		}
	}
}
