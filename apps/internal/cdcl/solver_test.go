package cdcl_test

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/family"
)

// solve confirms the answer: a solution by trying it, and the lack of one by
// checking the proof, with the assumptions as units.
func solve(t *testing.T, formula family.Formula, assumptions []int32) bool {
	t.Helper()
	var cnf, proof bytes.Buffer
	writer := cdcl.NewWriter(&proof, true, nil)
	solver := cdcl.Solver{Proof: writer}
	for _, clause := range formula {
		solver.Add(clause)
	}
	satisfiable, err := solver.Solve(t.Context(), assumptions...)
	if err := errors.Join(err, writer.Flush(), formula.Write(&cnf)); err != nil {
		t.Fatal(err)
	}
	result, err := check.Run(t.Context(), &cnf, &proof, check.Options{Derivation: true, Format: check.LRAT})
	if err != nil {
		t.Fatalf("%v under %v: %v", formula, assumptions, err)
	}
	if !satisfiable && len(assumptions) == 0 && result.Verdict != check.Verified {
		t.Fatalf("%v is not refuted", formula)
	}
	for _, l := range assumptions {
		formula = append(slices.Clip(formula), []int32{l})
	}
	if !satisfiable && len(assumptions) > 0 && solve(t, formula, nil) {
		t.Fatalf("%v: the assumptions %v do not fail", formula, assumptions)
	}
	for _, clause := range formula {
		if satisfiable && !slices.ContainsFunc(clause, solver.Value) {
			t.Fatalf("%v: %v is false", formula, clause)
		}
	}
	return satisfiable
}

func TestRandomFormulas(t *testing.T) {
	random, answers := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	for range 1500 {
		variables := 1 + random.Int32N(40)
		literals := func(n int) (literals []int32) {
			for range n {
				literals = append(literals, (1+random.Int32N(variables))*(1-2*random.Int32N(2)))
			}
			return literals
		}
		var formula family.Formula
		for range random.Int32N(5 * variables) {
			formula = append(formula, literals([]int{3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 2, 1}[random.IntN(15+random.IntN(2))]))
		}
		answers[solve(t, formula, literals(random.IntN(2)*random.IntN(6)))]++
	}
	if answers[true] < 300 || answers[false] < 300 {
		t.Errorf("answers: %v", answers)
	}
}

// These take enough conflicts for restarts and reductions.
func TestFamiliesAreUnsatisfiable(t *testing.T) {
	pigeons, _ := family.Pigeonhole(7)
	for _, formula := range []family.Formula{pigeons, family.Random(170), family.Miter(5), {{1}, {}}} {
		if solve(t, formula, nil) {
			t.Errorf("a formula of %d clauses has a solution", len(formula))
		}
	}
}

func TestClausesBetweenCalls(t *testing.T) {
	var solver cdcl.Solver
	solver.Add([]int32{1, 2, 3})
	solutions := 0
	for ; ; solutions++ {
		if satisfiable, _ := solver.Solve(t.Context(), -4); !satisfiable {
			break
		}
		var other []int32
		for _, l := range []int32{1, -1, 2, -2, 3, -3} {
			if !solver.Value(l) {
				other = append(other, l)
			}
		}
		solver.Add(append(other, 4))
	}
	if satisfiable, _ := solver.Solve(t.Context()); solutions != 7 || !satisfiable {
		t.Errorf("%d solutions, and then %v", solutions, satisfiable)
	}
}

func TestContextEndsTheSearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := new(cdcl.Solver).Solve(ctx); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
