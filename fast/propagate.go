package fast

// propagate visits the watches of the literals on the trail, and returns a
// conflicting clause or noRef. The rest is visited only when the core has
// nothing more to give.
//
// blocking is isTrue, or 0 to ignore blockers. Literals that are to be fixed
// are propagated that way, as the propagator's invariant knows no blockers.
func (p *propagator) propagate(blocking state) ref {
	for {
		tier := core
		if p.visited[core] == len(p.trail) {
			if tier = rest; p.visited[rest] == len(p.trail) {
				return noRef
			}
		}
		falsified := p.trail[p.visited[tier]].falsified
		p.visited[tier]++
		if p.tiers[tier].watches.spans[falsified].size == 0 {
			continue
		}
		if conflict := p.visit(tier, falsified, blocking); conflict != noRef {
			return conflict
		}
	}
}

// visit goes through the clauses of one tier that watch a literal that has
// become false. Each finds another literal to watch, is a unit, or conflicts.
func (p *propagator) visit(tier int, falsified lit, blocking state) ref {
	t := &p.tiers[tier]
	list := &t.watches.spans[falsified]
	unblocked := p.sift(t, list, blocking)
	states, arena := p.states, t.arena
	for i, w := range unblocked {
		size := arena[w.clause+sizeWord]
		if size < 0 {
			continue
		}
		clause := arena[w.clause+header:][:size]
		other := clause[0] ^ clause[1] ^ falsified
		w.blocker = other
		if states[other] != isTrue {
			if k := firstNotFalse(states, clause); k < len(clause) {
				next := clause[k]
				if states[next]&blocking == 0 {
					clause[0], clause[1], clause[k] = other, next, falsified
					t.watches.push(next, w)
					continue
				}
				w.blocker = next
			} else if states[other] == 0 {
				p.falsify(other.Not(), refTo(tier, w.clause))
			} else {
				list.size += uint32(copy(t.watches.pool[list.start+list.size:], unblocked[i:]))
				return refTo(tier, w.clause)
			}
		}
		t.watches.pool[list.start+list.size] = w
		list.size++
	}
	return noRef
}

// sift takes the watches whose blockers are not true out of the list, and
// returns them. Whether a blocker is true cannot be predicted, so it does not
// branch: each watch is written to both places, and one of them moves on.
func (p *propagator) sift(t *tier, list *span, blocking state) []watch {
	watches := t.watches.pool[list.start:][:list.size]
	if len(p.unblocked) < len(watches) {
		p.unblocked = make([]watch, 2*len(watches))
	}
	states, unblocked := p.states, p.unblocked
	kept := 0
	for i, w := range watches {
		watches[kept], unblocked[i-kept] = w, w
		kept += int(states[w.blocker] & blocking)
	}
	list.size = uint32(kept)
	return unblocked[:len(watches)-kept]
}

// firstNotFalse returns the index of the first unwatched literal that is not
// false, or the clause's length.
func firstNotFalse(states []state, clause []lit) int {
	k := 2
	for k < len(clause) && states[clause[k]]&isFalse != 0 {
		k++
	}
	return k
}
