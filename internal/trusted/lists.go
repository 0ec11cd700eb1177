package trusted

// This file has the two verdicts that spec gives, and not the kernel. The kernel
// serves only to hold the formula, and so must have taken no step.

import (
	"context"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/spec"
)

func (k *Kernel) list(slot flat.Slot) spec.Clause {
	clause := make(spec.Clause, k.checker.Size(slot))
	for i := range clause {
		clause[i] = spec.Literal(k.checker.Literal(slot, i).Number())
	}
	return clause
}

// Refutation returns Verified if [spec.Refutation] accepts the proof, and otherwise Unknown.
func (k *Kernel) Refutation(proof spec.Proof) Verdict {
	formula := make(spec.Formula, k.Slots())
	for slot := range formula {
		formula[slot] = k.list(flat.Slot(slot))
	}
	if !k.changed && spec.Refutation(formula, proof) {
		return Verified
	}
	return Unknown
}

// Solution returns Satisfiable if [spec.Solution] accepts a model for every clause, or else
// NotVerified and the first clause that fails. The model gives each variable a sign,
// or 0 for no value. The verdict is Unknown if the context ends.
func (k *Kernel) Solution(ctx context.Context, signs []int8) (_ Verdict, failing flat.Slot) {
	if k.changed {
		return Unknown, flat.NoSlot
	}
	for slot := range flat.Slot(k.Slots()) {
		if ctx.Err() != nil {
			return Unknown, flat.NoSlot
		}
		if !solves(signs, k.list(slot)) {
			return NotVerified, slot
		}
	}
	return Satisfiable, flat.NoSlot
}

// solves asks spec about a few literals at a time, as its lists take quadratic
// time. The parts add up to one assignment, since a variable has one sign.
func solves(signs []int8, clause spec.Clause) bool {
	for part := range slices.Chunk(clause, 8) {
		var assignment spec.Assignment
		for _, l := range part {
			if variable := max(l, -l); signs[variable] > 0 {
				assignment = append(assignment, variable)
			} else if signs[variable] < 0 {
				assignment = append(assignment, -variable)
			}
		}
		if spec.Solution(spec.Formula{part}, assignment) {
			return true
		}
	}
	return false
}
