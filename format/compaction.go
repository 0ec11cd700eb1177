package format

import (
	"math/bits"
	"slices"
	"sort"
)

// A Compaction renumbers the variables of a sparse formula, so that tables by
// literal have no room for the numbers that it skips. It lists the variables that
// the formula uses, in rising order. They become 1, 2 and so on, and the unused
// numbers follow them. The empty Compaction changes nothing.
type Compaction []int32

// CompactionOf returns the Compaction to just the variables of some literals.
func CompactionOf(literals []Lit) (used Compaction) {
	for _, l := range literals {
		used = append(used, int32(l>>1))
	}
	return Set(used)
}

// compact returns the Compaction for a formula, which is empty unless most numbers are unused.
func compact(formula Formula) (used Compaction) {
	const tolerated = 1 << 16
	if formula.Variables < tolerated+formula.Size {
		return nil
	}
	marks := make([]uint64, formula.Variables/64+1)
	for clause := range formula.Clauses {
		for _, l := range clause {
			marks[l>>7] |= 1 << (l >> 1 & 63)
		}
	}
	for i, word := range marks {
		for ; word != 0; word &= word - 1 {
			used = append(used, int32(64*i+bits.TrailingZeros64(word)))
		}
	}
	if formula.Variables < tolerated+2*len(used) {
		return nil
	}
	return used
}

// Shrink renumbers a literal of the kernel.
func (c Compaction) Shrink(l Lit) Lit {
	below, used := slices.BinarySearch(c, int32(l>>1))
	if used {
		return Lit(below+1)<<1 | l&1
	}
	return l + Lit(len(c)-below)<<1
}

// ShrinkAll appends the literals, each after Shrink. They may be renumbered in place.
func (c Compaction) ShrinkAll(dense, clause []Lit) []Lit {
	for _, l := range clause {
		dense = append(dense, c.Shrink(l))
	}
	return dense
}

// ExpandAll appends the literals, each after Expand.
func (c Compaction) ExpandAll(sparse, clause []Lit) []Lit {
	for _, l := range clause {
		sparse = append(sparse, c.Expand(l))
	}
	return sparse
}

// Expand undoes Shrink.
func (c Compaction) Expand(l Lit) Lit {
	if len(c) == 0 {
		return l
	}
	unused := int(l>>1) - len(c) // which of the unused numbers it is, if positive
	if unused <= 0 {
		return Lit(c[l>>1-1])<<1 | l&1
	}
	below := sort.Search(len(c), func(i int) bool { return int(c[i])-(i+1) >= unused })
	return Lit(unused+below)<<1 | l&1
}
