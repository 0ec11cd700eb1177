package fast

import (
	"math"
	"slices"
)

// A triple stands for a clause of two or three literals in the list of one of
// them, and holds the others. For a clause of two, b is the list's own literal.
type triple struct {
	a, b   lit
	clause offset
}

// shortClauses lists each clause of two or three literals under all of them.
// Propagation then neither reads the clause nor moves a watch, and most of a
// circuit's clauses are short.
type shortClauses struct {
	lists[triple]
	indices [][3]uint32 // by slot and by literal of the clause: where it is in that list
}

// longestShortList bounds the lists, which are scanned whole every time. A clause
// that does not fit is watched, and so can move away from a busy literal.
const longestShortList = 1 << 8

// unlisted, as a clause's first index, says that it is watched.
const unlisted = math.MaxUint32

// fits reports whether the clause is short and each of its lists has room, going
// by the given measure of a list.
func (s *shortClauses) fits(clause []lit, length func(span) uint32) bool {
	return s != nil && (len(clause) == 2 || len(clause) == 3) &&
		!slices.ContainsFunc(clause, func(l lit) bool { return length(s.spans[l]) >= longestShortList })
}

// plan is add for a clause that is to come after layOut.
func (s *shortClauses) plan(clause []lit) bool {
	if !s.fits(clause, func(list span) uint32 { return list.capacity }) {
		return false
	}
	for _, l := range clause {
		s.expect(l)
	}
	return true
}

// add reports whether it took the clause.
func (s *shortClauses) add(owner slot, at offset, clause []lit) bool {
	if !s.fits(clause, func(list span) uint32 { return list.size }) {
		if s != nil {
			s.indices[owner][0] = unlisted
		}
		return false
	}
	for i, l := range clause {
		s.indices[owner][i] = s.spans[l].size
		s.push(l, triple{a: clause[(i+1)%len(clause)], b: clause[(i+2)%len(clause)], clause: at})
	}
	return true
}

// remove fills each gap with its list's last entry, so that no list is searched.
func (s *shortClauses) remove(t *tier, at offset) {
	if s == nil || s.indices[t.slot(at)][0] == unlisted {
		return
	}
	for i, l := range t.literals(at) {
		list, gap := s.of(l), s.indices[t.slot(at)][i]
		last := list[len(list)-1]
		list[gap], s.indices[t.slot(last.clause)][slices.Index(t.literals(last.clause), l)] = last, gap
		s.spans[l].size--
	}
}

// scanShort propagates the core's short clauses, and returns a conflict or noRef.
func (p *propagator) scanShort() ref {
	short, values, trail := p.tiers[core].short, p.values, p.trail
	for next := p.scanned; next < len(trail); next++ {
		p.prefetched ^= p.tiers[core].watches.first(trail[next].falsified).blocker
		for _, t := range short.of(trail[next].falsified) {
			a, b := values[t.a], values[t.b]
			if (a|b)&(isTrue|isFalse) != isFalse {
				continue
			}
			if a&b != 0 {
				p.trail = trail
				return refTo(core, t.clause)
			}
			unit := t.a
			if a != 0 {
				unit = t.b
			}
			values[unit], values[unit.Not()] = isTrue, isFalse
			p.prefetched ^= short.first(unit.Not()).a
			trail = append(trail, implication{unit.Not(), refTo(core, t.clause)})
		}
	}
	p.trail, p.scanned = trail, len(trail)
	return noRef
}
