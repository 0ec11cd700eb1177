package fast

import "slices"

// An index finds a live clause by its set of literals, for deletion. It is a
// chained hash table over slots. The newest copy of a clause is found first.
type index struct {
	buckets []slot       // a power of two
	entries []indexEntry // by slot
	count   int

	member []bool // by literal; all false between calls
	set    []lit
}

type indexEntry struct {
	hash uint32
	next slot
}

// normalize returns the clause without its repeats, in order, and a hash that
// does not depend on the order. The result is valid until the next call.
func (x *index) normalize(clause []lit) ([]lit, uint32) {
	set, hash := x.mark(clause)
	x.unmark()
	return set, hash
}

func (x *index) mark(clause []lit) ([]lit, uint32) {
	set, sum := x.set[:0], uint64(0)
	for _, l := range clause {
		if int(l) >= len(x.member) {
			x.member = extend(x.member, int(l|1)+1)
		}
		if !x.member[l] {
			x.member[l] = true
			set = append(set, l)
			mixed := uint64(l) * 0x9e3779b97f4a7c15
			sum += (mixed ^ mixed>>32) * 0xd6e8feb86659fd93
		}
	}
	x.set = set
	return set, uint32(sum >> 32)
}

func (x *index) unmark() {
	for _, l := range x.set {
		x.member[l] = false
	}
}

func (x *index) bucket(hash uint32) *slot { return &x.buckets[int(hash)&(len(x.buckets)-1)] }

func (x *index) add(s slot, hash uint32) {
	if x.count++; x.count > len(x.buckets) {
		x.resize(2 * len(x.buckets))
	}
	x.entries = extend(x.entries, int(s)+1)
	head := x.bucket(hash)
	x.entries[s], *head = indexEntry{hash: hash, next: *head}, s
}

// resize moves to a table of at least the given size.
func (x *index) resize(least int) {
	size := 1 << 8
	for size < least {
		size *= 2
	}
	old := x.buckets
	x.buckets = slices.Repeat([]slot{noSlot}, size)
	var chain []slot
	for _, s := range old {
		for chain = chain[:0]; s != noSlot; s = x.entries[s].next {
			chain = append(chain, s)
		}
		for _, s := range slices.Backward(chain) {
			head := x.bucket(x.entries[s].hash)
			x.entries[s].next, *head = *head, s
		}
	}
}

// find returns the link that leads to a copy of the clause. It leads to noSlot
// if there is none.
func (x *index) find(clause []lit, p *propagator) *slot {
	set, hash := x.mark(clause)
	defer x.unmark()
	foreign := func(l lit) bool { return !x.member[l] }
	link := x.bucket(hash)
	for ; *link != noSlot; link = &x.entries[*link].next {
		if x.entries[*link].hash != hash {
			continue
		}
		if other := p.clause(*link); len(other) == len(set) && !slices.ContainsFunc(other, foreign) {
			break
		}
	}
	return link
}

// take removes a copy of the clause from the index and returns its slot, or noSlot.
func (x *index) take(clause []lit, p *propagator) slot {
	link := x.find(clause, p)
	s := *link
	if s != noSlot {
		*link = x.entries[s].next
		x.count--
	}
	return s
}
