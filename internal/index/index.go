// Package index finds a clause by its set of literals.
package index

import (
	"math/bits"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// An Index is a chained hash table over slots. The order of a clause's literals
// means nothing, nor do repeats. The newest copy of a clause is found first.
type Index struct {
	clause  func(format.Slot) []format.Lit
	buckets []format.Slot // a power of two
	entries []entry       // by slot
	count   int

	marked []bool // by literal; all false between calls
	set    []format.Lit
}

type entry struct {
	hash uint32
	next format.Slot
}

// New returns an Index with room for size clauses. The caller stores the clauses:
// the function must return the one in a slot, with no repeated literal.
func New(size int, clause func(format.Slot) []format.Lit) *Index {
	x := &Index{clause: clause, entries: make([]entry, 0, size)}
	x.resize(size)
	return x
}

// Of returns an Index of a formula, with a copy of its clauses.
func Of(formula format.Formula) *Index {
	var literals []format.Lit
	starts := make([]int, 1, formula.Size+1)
	x := New(formula.Size, func(slot format.Slot) []format.Lit { return literals[starts[slot]:starts[slot+1]] })
	for clause := range formula.Clauses {
		set, hash := x.Normalize(clause)
		x.Add(format.Slot(len(starts)-1), hash)
		literals = append(literals, set...)
		starts = append(starts, len(literals))
	}
	return x
}

// Normalize returns the clause without its repeats, in order, and its hash.
// The result is valid until the next call.
func (x *Index) Normalize(clause []format.Lit) (set []format.Lit, hash uint32) {
	set, hash = x.mark(clause)
	x.unmark()
	return set, hash
}

// Variables returns the largest variable that the Index has seen.
func (x *Index) Variables() int { return len(x.marked)/2 - 1 }

func (x *Index) mark(clause []format.Lit) ([]format.Lit, uint32) {
	set, sum := x.set[:0], uint64(0)
	for _, l := range clause {
		table.Extend(&x.marked, int(l|1)+1)
		if !x.marked[l] {
			x.marked[l] = true
			set = append(set, l)
			sum += mix(l)
		}
	}
	x.set = set
	return set, uint32(sum >> 32)
}

func mix(l format.Lit) uint64 {
	mixed := uint64(l) * 0x9e3779b97f4a7c15
	return (mixed ^ mixed>>32) * 0xd6e8feb86659fd93
}

// Hash is the hash that Normalize gives, for a clause that has no repeated literal.
func Hash(clause []format.Lit) uint32 {
	var sum uint64
	for _, l := range clause {
		sum += mix(l)
	}
	return uint32(sum >> 32)
}

// Guess returns the slot in which a clause with the given hash is most likely to be, or NoSlot.
// It loads what Add and Find will need first.
func (x *Index) Guess(hash uint32) format.Slot {
	slot := *x.bucket(hash)
	if slot != format.NoSlot && x.entries[slot].hash != hash {
		return x.entries[slot].next
	}
	return slot
}

func (x *Index) unmark() {
	for _, l := range x.set {
		x.marked[l] = false
	}
}

func (x *Index) bucket(hash uint32) *format.Slot { return &x.buckets[int(hash)&(len(x.buckets)-1)] }

// Add enters the clause in a slot, by the hash that Normalize gave.
func (x *Index) Add(slot format.Slot, hash uint32) {
	if x.count++; x.count > len(x.buckets) {
		x.resize(2 * len(x.buckets))
	}
	table.Extend(&x.entries, int(slot)+1)
	head := x.bucket(hash)
	x.entries[slot], *head = entry{hash: hash, next: *head}, slot
}

// resize moves to a table of at least the given size, and keeps each chain's order.
func (x *Index) resize(least int) {
	size := 1 << bits.Len(uint(max(least, 1<<8)-1))
	old := x.buckets
	x.buckets = slices.Repeat([]format.Slot{format.NoSlot}, size)
	var chain []format.Slot
	for _, slot := range old {
		for chain = chain[:0]; slot != format.NoSlot; slot = x.entries[slot].next {
			chain = append(chain, slot)
		}
		for _, slot := range slices.Backward(chain) {
			head := x.bucket(x.entries[slot].hash)
			x.entries[slot].next, *head = *head, slot
		}
	}
}

// Find returns the slot of a copy of the clause, or NoSlot.
func (x *Index) Find(clause []format.Lit) format.Slot {
	set, hash := x.mark(clause)
	defer x.unmark()
	unmarked := func(l format.Lit) bool { return int(l) >= len(x.marked) || !x.marked[l] }
	slot := *x.bucket(hash)
	for ; slot != format.NoSlot; slot = x.entries[slot].next {
		if x.entries[slot].hash != hash {
			continue
		}
		if other := x.clause(slot); len(other) == len(set) && !slices.ContainsFunc(other, unmarked) {
			break
		}
	}
	return slot
}

// Remove takes out a slot that has been added.
func (x *Index) Remove(slot format.Slot) {
	link := x.bucket(x.entries[slot].hash)
	for *link != slot {
		link = &x.entries[*link].next
	}
	*link = x.entries[slot].next
	x.count--
}

// A Snapshot shows an Index to tests.
type Snapshot struct {
	Buckets int
	Count   int           // of entries, as the table has kept it
	Entries []format.Slot // found by walking every bucket
	Marked  []format.Lit  // there should be none
}

// Snapshot copies the state.
func (x *Index) Snapshot() Snapshot {
	s := Snapshot{Buckets: len(x.buckets), Count: x.count}
	for _, slot := range x.buckets {
		// The bound ends a chain that a bug has made circular.
		for ; slot != format.NoSlot && len(s.Entries) <= len(x.entries); slot = x.entries[slot].next {
			s.Entries = append(s.Entries, slot)
		}
	}
	for l, marked := range x.marked {
		if marked {
			s.Marked = append(s.Marked, format.Lit(l))
		}
	}
	return s
}
