package trusted

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Inputs and models alternate, and many of the models fail. Each answer must be that of a plain look at every clause.
func TestGroupsOfInputsMissNoClause(t *testing.T) {
	const variables = 6
	random, solved := rand.New(rand.NewPCG(1, 2)), 0
	literal := func(variable int) int32 { return int32(variable) * (1 - 2*random.Int32N(2)) }
	for range 300 {
		var in inputs
		var clauses [][]int32
		for range 30 {
			if random.IntN(4) == 0 {
				clause := []int32{literal(1 + random.IntN(variables)), literal(1 + random.IntN(variables)), literal(1 + random.IntN(variables))}
				in.add(clause)
				clauses = append(clauses, clause)
			}
			var model []int32
			for variable := range variables {
				if random.IntN(8) > 0 {
					model = append(model, literal(variable+1))
				}
			}
			want := 1 + slices.IndexFunc(clauses, func(clause []int32) bool {
				return !slices.ContainsFunc(clause, func(l int32) bool { return slices.Contains(model, l) || slices.Contains(clause, -l) })
			})
			got := 0
			if wrong := in.solve(model, nil); wrong != nil {
				got = wrong.Input
			} else if solved++; len(in.unsatisfied) > 0 || len(in.satisfiers) > len(model) {
				t.Fatalf("the model %v leaves %v to be looked at, and the satisfiers %v", model, in.unsatisfied, in.satisfiers)
			}
			if got != want {
				t.Fatalf("%v under %v: clause %d fails, and not %d", clauses, model, want, got)
			}
		}
	}
	if solved < 2000 {
		t.Errorf("only %d models held", solved)
	}
}
