package refine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/spec"
)

// This file has the checks that only tests make. The others also serve the
// explain command, which runs a Lockstep.

// Propagate has every layer propagate the assumptions and undo them. It returns
// the literals that were true, unless there was a conflict: layers may reach
// that by different ways.
func (l *Lockstep) Propagate(assumptions spec.Assignment) (implied spec.Assignment, conflict bool, err error) {
	if l.refuted {
		return nil, false, ErrEnded
	}
	implied = spec.Propagate(l.formula, assumptions)
	if conflict = spec.Conflict(l.formula, implied); conflict {
		implied = nil
	}
	agrees := func(propagate func([]format.Lit) ([]format.Lit, bool)) error {
		lits, found := propagate(format.Lits(assumptions))
		if got := Literals(lits); found != conflict || !sameSet(got, implied) {
			return fmt.Errorf("propagation gives %v, conflict %t; spec gives %v, conflict %t", got, found, implied, conflict)
		}
		return nil
	}
	return implied, conflict, cmp.Or(in("scan", agrees(l.scan.Propagate)), in("fast", agrees(l.fast.Propagate)), l.compare())
}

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
