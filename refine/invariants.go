package refine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/internal/scan"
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

// ScanInvariant returns an error unless the scanning engine has undone all its
// assignments, and knows which slots are free.
func ScanInvariant(s scan.Snapshot) error {
	if len(s.Assigned) > 0 {
		return fmt.Errorf("%v are still assigned", Literals(s.Assigned))
	}
	return eachSlotOnce(len(s.Clauses), "live or free", liveSlots(s.Clauses), s.Free)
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

func liveSlots(clauses [][]flat.Lit) []flat.Slot {
	var live []flat.Slot
	for slot, clause := range clauses {
		if clause != nil {
			live = append(live, flat.Slot(slot))
		}
	}
	return live
}

// eachSlotOnce returns an error unless the lists share out the slots below size.
func eachSlotOnce(size int, listedAs string, lists ...[]flat.Slot) error {
	times := make([]int, size)
	for _, slot := range slices.Concat(lists...) {
		if int(slot) >= size {
			return errors.New("a slot that does not exist is " + listedAs)
		}
		times[slot]++
	}
	if slot := slices.IndexFunc(times, func(n int) bool { return n != 1 }); slot >= 0 {
		return fmt.Errorf("slot %d is %s %d times, not once", slot, listedAs, times[slot])
	}
	return nil
}
