package fast

// A list with more watches than crowded is visited only when nothing else is left.
// Were it visited at once, a literal that is in most clauses and most lemmas
// would make every check take time in the size of the formula.
const longList = 1 << 13

// A postponed visit is one of a crowded list.
type postponed struct {
	tier      int
	falsified lit
}

// propagate visits the core's watches of the literals on the trail, and returns
// a conflicting clause or noRef.
//
// blocking is isTrue, or 0 to ignore blockers. Literals that are to be fixed
// are propagated that way, as the propagator's invariant knows no blockers.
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

// propagateCoreFirst is propagate for both tiers. It turns to dearer clauses only
// when the cheaper have nothing more to give: from the core's short ones to its
// long ones, to the likely ones of the rest, and then to all.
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

func (p *propagator) visitPostponed(blocking value) ref {
	last := p.postponed[len(p.postponed)-1]
	p.postponed = p.postponed[:len(p.postponed)-1]
	return p.visit(last.tier, last.falsified, blocking)
}

// guess acts on the first of the clauses that is a unit or a conflict.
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
