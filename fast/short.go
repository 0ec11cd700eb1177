package fast

import (
	"math"
	"slices"
)

// A triple is the entry for a binary or ternary clause in the list of one of its
// literals. It holds the other literals. For a binary clause, b is the list's own
// literal, which is false whenever the list is scanned.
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

// longestShortList bounds the lists, because each is scanned in full whenever its
// literal becomes false. A clause that does not fit is watched instead, and its
// watches can move away from a literal that is often false.
const longestShortList = 1 << 8

// unlisted, as a clause's first index, says that it is watched.
const unlisted = math.MaxUint32

// fits reports whether the clause is binary or ternary, and none of its lists is
// full. length says how long a list is.
func (s *shortClauses) fits(clause []lit, length func(span) uint32) bool {
	return s != nil && (len(clause) == 2 || len(clause) == 3) &&
		!slices.ContainsFunc(clause, func(l lit) bool { return length(s.spans[l]) >= longestShortList })
}

// plan reserves room for a clause before the lists are laid out. It
// reports whether add will take the clause.
func (s *shortClauses) plan(clause []lit) bool {
	if !s.fits(clause, func(list span) uint32 { return list.capacity }) {
		return false
	}
	for _, l := range clause {
		s.expect(l)
	}
	return true
}

// add puts the clause in the lists if it fits, and reports whether it did.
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

// remove takes a clause out of the lists. It finds the entries through indices,
// and fills each gap with that list's last entry, so no list is searched.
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
		falsified := trail[next].falsified
		list := short.of(falsified)
		p.prefetched ^= p.tiers[core].watches.first(falsified).blocker
		p.work += scanWork + tripleWork*int64(len(list))
		for _, t := range list {
			a, b := values[t.a], values[t.b]
			if (a|b)&(isTrue|isFalse) != isFalse {
				continue
			}
			if a&b != 0 {
				p.trail = trail
				return refTo(core, t.clause)
			}
			// The compiler would branch to choose between the two, and that cannot be predicted.
			swap := (t.a ^ t.b) & -lit(a&isFalse/isFalse)
			unit, other := t.a^swap, t.b^swap
			values[unit], values[unit.Not()] = isTrue, isFalse
			p.prefetched ^= short.first(unit.Not()).a
			trail = append(trail, implication{unit.Not(), refTo(core, t.clause), falsified, other})
		}
	}
	p.trail, p.scanned = trail, len(trail)
	return noRef
}
