package check

import (
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
)

// A compacted kernel shows a sparse formula with its variables numbered densely.
type compacted struct {
	kernel
	used   format.Compaction
	clause []format.Lit
}

func (c *compacted) Variables() int { return len(c.used) }

func (c *compacted) Literal(slot flat.Slot, i int) flat.Lit {
	return c.used.Shrink(c.kernel.Literal(slot, i))
}

func (c *compacted) Lemma(slot flat.Slot, clause []flat.Lit, hints []flat.Slot, cases [][]flat.Slot) (flat.Outcome, flat.Slot) {
	c.clause = c.clause[:0]
	for _, l := range clause {
		c.clause = append(c.clause, c.used.Expand(l))
	}
	return c.kernel.Lemma(slot, c.clause, hints, cases)
}
