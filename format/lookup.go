package format

import "slices"

// A Lookup finds a formula's clauses by their sets of literals. It keeps only
// hashes: a collision costs no soundness, as the kernel has the real clauses.
type Lookup struct {
	slots  map[uint64]Slot
	sorted []Lit
}

// NewLookup indexes the formula.
func NewLookup(formula Formula) *Lookup {
	x := &Lookup{slots: make(map[uint64]Slot, formula.Size)}
	slot := Slot(0)
	for clause := range formula.Clauses {
		x.slots[x.hash(clause)] = slot
		slot++
	}
	return x
}

// Find returns the slot of a copy of the clause, or NoSlot.
func (x *Lookup) Find(clause []Lit) Slot {
	if slot, ok := x.slots[x.hash(clause)]; ok {
		return slot
	}
	return NoSlot
}

func (x *Lookup) hash(clause []Lit) (hash uint64) {
	x.sorted = append(x.sorted[:0], clause...)
	slices.Sort(x.sorted)
	for _, l := range slices.Compact(x.sorted) {
		hash = (hash + uint64(l)) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	return hash
}

// A Foreign error says that a proof takes a clause for the formula's, and it is not.
type Foreign struct {
	Position Position
	ID       int64
	Clause   []Lit
}

func (f *Foreign) Error() string {
	return f.Position.In("proof") + ": the clause is not in the formula"
}
