package explain

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A numbering gives the variables of a few clauses the numbers from 1 up. The layers' arrays are
// as long as their largest variable, so without it each lemma would cost as much as the whole formula.
type numbering struct {
	dense    []format.Lit // by variable: the positive literal that stands for it, or 0
	original []format.Lit // the positive literals, in the order of their new numbers
}

func (n *numbering) reset() {
	for _, l := range n.original {
		n.dense[l>>1] = 0
	}
	n.original = n.original[:0]
}

func (n *numbering) size() int { return len(n.original) }

func (n *numbering) compact(l format.Lit) format.Lit {
	variable := int(l >> 1)
	if table.Extend(&n.dense, variable+1); n.dense[variable] == 0 {
		n.original = append(n.original, l&^1)
		n.dense[variable] = format.Lit(2 * len(n.original))
	}
	return n.dense[variable] | l&1
}

func (n *numbering) expand(l format.Lit) format.Lit { return n.original[l>>1-1] | l&1 }

func (n *numbering) compactClause(lits []format.Lit) []format.Lit { return mapped(lits, n.compact) }

func (n *numbering) expandClause(lits []format.Lit) []format.Lit { return mapped(lits, n.expand) }

func (n *numbering) compactWitness(witness format.Witness) format.Witness {
	return mapped(witness, func(m format.Mapping) format.Mapping {
		if m.From = n.compact(m.From); m.To != format.True {
			m.To = n.compact(m.To)
		}
		return m
	})
}

func mapped[From, To any](items []From, f func(From) To) []To {
	images := make([]To, len(items))
	for i, item := range items {
		images[i] = f(item)
	}
	return images
}
