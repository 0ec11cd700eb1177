package solve_test

import (
	"bytes"
	"math/rand/v2"
	"os/exec"
	"slices"
	"testing"

	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/needs"
)

func TestAgreesWithCaDiCaL(t *testing.T) {
	cadical := needs.Program(t, "cadical")
	t.Setenv("PATH", "")
	solver, err := solve.Find("")
	if err != nil || solver != solve.Builtin {
		t.Fatalf("with an empty PATH, found %v: %v", solver, err)
	}
	random, satisfiable := rand.New(rand.NewPCG(8, 8)), 0
	for range 1000 {
		variables := 3 + random.Int32N(70)
		formula := make(dimacs.Formula, variables*43/10)
		for i := range formula {
			for range 3 {
				formula[i] = append(formula[i], (1+random.Int32N(variables))*(1-2*random.Int32N(2)))
			}
		}
		peer := exec.Command(cadical, "-q")
		peer.Stdin = bytes.NewReader(formula.Bytes())
		_ = peer.Run() // its exit code is its answer
		answer, err := solve.Formula(t.Context(), solver, formula, solve.Options{})
		if err != nil {
			t.Fatal(err)
		}
		answer.Close()
		if want := map[bool]int{true: 10, false: 20}[answer.Satisfiable]; peer.ProcessState.ExitCode() != want {
			t.Fatalf("%v: we say %d, and cadical %v", formula, want, peer.ProcessState)
		}
		if answer.Satisfiable {
			satisfiable++
			if slices.ContainsFunc(formula, func(clause []int32) bool { return !slices.ContainsFunc(clause, answer.Model.Value) }) {
				t.Fatalf("%v: the model %v fails", formula, answer.Model)
			}
		}
	}
	if satisfiable < 200 || satisfiable > 800 {
		t.Errorf("%d of 1000 are satisfiable", satisfiable)
	}
}
