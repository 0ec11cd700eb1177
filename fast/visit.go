package fast

import (
	"slices"

	"github.com/lratify/lratify/internal/table"
)

const (
	// batch is how many watches filterBlocked takes at once. It bounds the work that
	// is wasted when a conflict ends a visit.
	batch = 256

	// longClause is the length above which the search for a literal to watch goes
	// on from where it last ended (Gent, "Optimal implementation of watched
	// literals"). From the start each time, it would be quadratic.
	longClause = 64
)

// visit goes through the clauses of one tier that watch a literal that has
// become false. Each finds another literal to watch, is a unit, or conflicts.
//
// The watches that stay are written back to the list's start, and its size
// counts only those until the visit is over.
func (p *propagator) visit(tier int, falsified lit, blocking value) ref {
	t := &p.tiers[tier]
	list := &t.watches.spans[falsified]
	values, arena, end := p.values, t.arena, list.size
	list.size = 0
	p.work += visitWork + watchWork*int64(end)
	for next := uint32(0); next < end; {
		stop := min(next+batch, end)
		unblocked := p.filterBlocked(t.watches.pool[list.start:], list, next, stop, blocking)
		next = stop
		p.work += unblockedWork * int64(len(unblocked))
		var prefetched lit
		for _, w := range unblocked {
			prefetched ^= arena[w.clause]
		}
		p.prefetched = prefetched
		for i, w := range unblocked {
			size := arena[w.clause+sizeWord]
			if size < 0 {
				continue
			}
			clause := arena[w.clause+header:][:size]
			other := clause[0] ^ clause[1] ^ falsified
			w.blocker = other
			if values[other] != isTrue {
				k := 2
				if size > longClause {
					k = p.searchLong(t.slot(w.clause), clause)
				}
				for k < len(clause) && values[clause[k]]&isFalse != 0 {
					k++
				}
				if k < len(clause) {
					found := clause[k]
					if values[found]&blocking == 0 {
						clause[0], clause[1], clause[k] = other, found, falsified
						t.watches.push(found, w)
						if p.sawLongList && values[other] != 0 {
							p.forceEarly(clause, refTo(tier, w.clause))
						}
						continue
					}
					w.blocker = found
				} else if values[other] == 0 {
					p.falsify(other.Not(), refTo(tier, w.clause))
				} else {
					putBack(t.watches.pool[list.start:][:end], list, unblocked[i:], next)
					return refTo(tier, w.clause)
				}
			}
			t.watches.pool[list.start+list.size] = w
			list.size++
		}
	}
	return noRef
}

// forceEarly handles a clause whose watch has just moved, and whose other watch is
// false but not yet visited. If the clause is a unit, it assigns the literal now.
// The pending visit may be to a long list, which an early conflict lets us skip.
func (p *propagator) forceEarly(clause []lit, r ref) {
	notFalse := func(l lit) bool { return p.values[l]&isFalse == 0 }
	if len(clause) <= longClause && p.values[clause[1]] == 0 && !slices.ContainsFunc(clause[2:], notFalse) {
		p.falsify(clause[1].Not(), r)
	}
}

// filterBlocked keeps in the list those of watches[from:to] whose blockers are
// true, and returns the others. The processor cannot predict whether a blocker is
// true, so the loop has no branch: it writes each watch to both places, and
// advances only one of the two positions.
func (p *propagator) filterBlocked(watches []watch, list *span, from, to uint32, blocking value) []watch {
	values, unblocked, stay := p.values, &p.unblocked, watches[list.size:]
	kept := 0
	for i, w := range watches[from:to] {
		stay[kept], unblocked[uint8(i-kept)] = w, w
		kept += int(values[w.blocker] & blocking)
	}
	list.size += uint32(kept)
	return unblocked[:int(to-from)-kept]
}

// putBack repairs a watch list when a conflict ends its visit early. It appends
// the unvisited watches of the current batch, and then those from next on. Order
// does not matter, so it moves only as many of the latter as will fill the gap.
func putBack(watches []watch, list *span, unvisited []watch, next uint32) {
	size := int(list.size) + copy(watches[list.size:], unvisited)
	left := watches[next:]
	copy(watches[size:next], left[max(0, len(left)-(int(next)-size)):])
	list.size = uint32(size + len(left))
}

// searchLong returns the index of an unwatched literal that is not false, or the
// clause's length.
func (p *propagator) searchLong(s slot, clause []lit) int {
	table.Extend(&p.searchPos, int(s)+1)
	k := int(p.searchPos[s])
	for range len(clause) - 2 {
		if k++; k < 2 || k >= len(clause) {
			k = 2
		}
		if p.values[clause[k]]&isFalse == 0 {
			p.searchPos[s] = uint32(k - 1)
			return k
		}
	}
	return len(clause)
}
