package check

import (
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/trusted"
)

// A kernel is the trusted one, with its literals numbered as readers and engines have
// them. That differs only for a sparse formula.
type kernel struct {
	*trusted.Kernel
	used         format.Compaction
	read, expand []format.Lit // scratch
	witness      format.Witness

	confirmed int // how many of the next lemmas it has accepted already; see confirmAhead
}

// clause returns the clause in a slot, which is valid until the next call.
func (k *kernel) clause(slot format.Slot) []format.Lit {
	if k.read = k.Clause(k.read[:0], slot); len(k.used) > 0 {
		return k.used.ShrinkAll(k.read[:0], k.read)
	}
	return k.read
}

// expanded returns a clause as the trusted kernel has it, which is valid until the next call.
func (k *kernel) expanded(clause []format.Lit) []format.Lit {
	if len(k.used) == 0 {
		return clause
	}
	k.expand = k.used.ExpandAll(k.expand[:0], clause)
	return k.expand
}

func (k *kernel) lemma(step *format.Step) (flat.Outcome, format.Slot) {
	if k.confirmed > 0 {
		k.confirmed--
		return flat.Accepted, format.NoSlot
	}
	clause, witness := step.Clause, step.Witness
	if len(k.used) > 0 {
		k.witness = witness.Renumber(k.witness[:0], k.used.Expand)
		clause, witness = k.expanded(clause), k.witness
	}
	for {
		// A slot or a variable can be far ahead where a proof's lemmas are left out.
		if outcome, culprit := k.Lemma(step.Slot, clause, witness, step.Hints, step.Own, step.Cases); outcome != flat.TooFar {
			return outcome, culprit
		}
	}
}

// formulaIn shows the clauses of a kernel that has taken no step.
func formulaIn(k *trusted.Kernel) format.Formula {
	size := k.Slots()
	return format.Formula{Variables: k.Variables(), Size: size, Clauses: func(yield func([]format.Lit) bool) {
		var clause []format.Lit
		for slot := range format.Slot(size) {
			if clause = k.Clause(clause[:0], slot); !yield(clause) {
				return
			}
		}
	}}
}
