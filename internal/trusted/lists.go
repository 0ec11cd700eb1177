package trusted

// This file has the verdict that spec gives, and not the kernel. The kernel
// serves only to hold the formula, and so must have taken no step.

import (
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
	if k.HoldsFile() && spec.Refutation(formula, proof) {
		return Verified
	}
	return Unknown
}
