package fast

// A watch list with more than longList entries is visited only when nothing else
// is left to propagate. Otherwise a literal that is in most clauses and most
// lemmas would make every check take time proportional to the size of the formula.
const longList = 1 << 13

// A postponed names a long watch list that has yet to be visited.
type postponed struct {
	tier      int
	falsified lit
}

// propagate visits the core's watches of the literals on the trail, and returns
// a conflicting clause or noRef.
//
// blocking is isTrue to skip clauses whose blocker is true, or 0 to read them all.
// Root-level propagation passes 0, because skipping would leave a false watch
// beside one that is not true, which breaks the propagator's invariant.
func (p *propagator) propagate(blocking value) (conflict ref) {
	for conflict = noRef; conflict == noRef; {
		switch {
		case p.visited[core] < len(p.trail):
			conflict = p.advance(core, blocking)
		case len(p.postponed) > 0 && !p.skipPostponed:
			conflict = p.visitPostponed(blocking)
		default:
			return noRef
		}
	}
	return conflict
}

// propagateCoreFirst is propagate for both tiers. Short core clauses are
// propagated first, then long core clauses, then the lemma's non-core neighbours,
// and then all other non-core clauses. After each new unit it starts again from
// the short ones.
func (p *propagator) propagateCoreFirst() (conflict ref) {
	var neighbours []ref
	tryNeighbours := true
	for conflict = noRef; conflict == noRef; {
		switch size := len(p.trail); {
		case p.scanned < size:
			conflict = p.scanShort()
		case p.visited[core] < size:
			conflict = p.advance(core, isTrue)
		case tryNeighbours:
			if neighbours == nil {
				neighbours = p.neighbours()
			}
			conflict = p.scanClauses(neighbours)
			tryNeighbours = len(p.trail) > size
		case p.visited[nonCore] < size:
			conflict = p.advance(nonCore, isTrue)
		case len(p.postponed) > 0 && !p.skipPostponed:
			conflict = p.visitPostponed(isTrue)
		default:
			return noRef
		}
	}
	return conflict
}

// advance visits a tier's watches, literal by literal, until the trail grows.
func (p *propagator) advance(tier int, blocking value) ref {
	spans, size := p.tiers[tier].watches.spans, len(p.trail)
	for next := p.visited[tier]; next < size; next++ {
		switch falsified := p.trail[next].falsified; {
		case spans[falsified].size == 0:
		case spans[falsified].size > longList:
			p.postponed, p.sawLongList = append(p.postponed, postponed{tier, falsified}), true
		default:
			if conflict := p.visit(tier, falsified, blocking); conflict != noRef || len(p.trail) > size {
				p.visited[tier] = next + 1
				return conflict
			}
		}
	}
	p.visited[tier] = size
	return noRef
}

// visitPostponed visits the long watch list that was postponed last.
func (p *propagator) visitPostponed(blocking value) ref {
	last := p.postponed[len(p.postponed)-1]
	p.postponed = p.postponed[:len(p.postponed)-1]
	return p.visit(last.tier, last.falsified, blocking)
}

// scanClauses reads the clauses in order, without using watches, up to the first
// that is a unit or false. It assigns the unit, or returns the false clause.
func (p *propagator) scanClauses(clauses []ref) ref {
	values := p.values
next:
	for _, r := range clauses {
		open := noLit
		for _, l := range p.literals(r) {
			if values[l]&isFalse == 0 {
				if open != noLit || values[l] == isTrue {
					continue next
				}
				open = l
			}
		}
		if open == noLit {
			return r
		}
		p.falsify(open.Not(), r)
		break
	}
	return noRef
}
