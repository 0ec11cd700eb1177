package refine

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/spec"
)

// SpecInvariant is why a refutation means anything: if the original formula has
// a solution, then so do the live clauses. It tries every assignment, so it is
// only for formulas with few variables.
func SpecInvariant(original, live spec.Formula) error {
	if solution, ok := Solve(original); ok {
		if _, ok := Solve(live); !ok {
			return fmt.Errorf("%v solves the formula, but nothing solves the live clauses %v", solution, live)
		}
	}
	return nil
}

// KernelInvariant is [SpecInvariant] seen through the abstraction, with the
// kernel's flag standing for the empty clause. proofs/coq proves it.
func KernelInvariant(original spec.Formula, kernel *flat.Kernel) error {
	live := FlatToSpec(KernelToFlat(kernel))
	if kernel.Refuted() {
		live = append(live, spec.Clause{})
	}
	return SpecInvariant(original, live)
}

// Solve finds a solution by brute force, or reports that there is none.
func Solve(formula spec.Formula) (spec.Assignment, bool) { return complete(formula, nil) }

// complete picks a clause that the assignment does not satisfy, and tries both
// values of one of its variables.
func complete(formula spec.Formula, assignment spec.Assignment) (spec.Assignment, bool) {
	i := slices.IndexFunc(formula, func(clause spec.Clause) bool { return !spec.Satisfied(clause, assignment) })
	if i < 0 {
		return assignment, true
	}
	for _, l := range formula[i] {
		if !slices.Contains(assignment, -l) {
			if solution, ok := complete(formula, append(assignment, l)); ok {
				return solution, true
			}
			return complete(formula, append(assignment, -l))
		}
	}
	return nil, false
}
