package flat

// noLit is no literal: real ones are not negative.
const noLit Lit = -1

// An assignment is a set of literals taken to be false.
//
// Invariant: each literal marked in falsity is on the trail.
type assignment struct {
	falsity []int8 // by literal: all bits set if it is false, else 0
	trail   []Lit  // oldest first, so that undoing costs only what was done
}

// reset forgets every literal, and makes room for those below width.
func (a *assignment) reset(width int) {
	a.backtrack(0)
	if len(a.falsity) < width {
		a.falsity = append(a.falsity, make([]int8, width-len(a.falsity))...)
	}
}

// falsify takes l to be false.
func (a *assignment) falsify(l Lit) {
	if a.falsity[l] == 0 {
		a.falsity[l] = -1
		a.trail = append(a.trail, l)
	}
}

// assumeFalse falsifies the first size of the literals, except for one. It stops and
// returns true at a contradiction: a literal whose negation is false as well.
func (a *assignment) assumeFalse(literals []Lit, size int, except Lit) bool {
	for i := range size {
		l := literals[i]
		if l == except {
			continue
		}
		if a.falsity[l.Not()] != 0 {
			return true
		}
		a.falsify(l)
	}
	return false
}

// backtrack forgets all but the oldest keep literals.
func (a *assignment) backtrack(keep int) {
	for _, l := range a.trail[keep:] {
		a.falsity[l] = 0
	}
	a.trail = a.trail[:keep]
}

// follow takes each hint for a unit, and returns Accepted at one that is a conflict.
//
// For each, it works out the bits that are set in some, and in every, literal that is
// not false. If there is no such literal, every is negative. If the two are equal,
// there is only one, however often it is repeated. Masks stand in for a branch on each
// literal, which would be mispredicted.
func (a *assignment) follow(rows []row, blocks []block, hints []Slot) (Outcome, Slot) {
	for _, hint := range hints {
		if int(hint) >= len(rows) || rows[hint].rest == 0 {
			return HintAbsent, hint
		}
		r := rows[hint]
		x, y, z := Lit(a.falsity[r.a]), Lit(a.falsity[r.b]), Lit(a.falsity[r.c])
		some, every := r.a&^x|r.b&^y|r.c&^z, (r.a|x)&(r.b|y)&(r.c|z)
		if r.rest >= firstBlock {
			someLater, everyLater := remaining(blocks[r.rest-firstBlock:], a.falsity)
			some |= someLater
			every &= everyLater
		}
		if every < 0 {
			return Accepted, NoSlot
		}
		if some != every {
			return HintNotUnit, hint
		}
		a.falsify(some.Not())
	}
	return Stalled, NoSlot
}

// remaining returns some and every, as in follow, for the clause with which the blocks begin.
func remaining(blocks []block, falsity []int8) (Lit, Lit) {
	some, every := Lit(0), Lit(-1)
	for _, b := range blocks {
		p, q, r, s := Lit(falsity[b.a]), Lit(falsity[b.b]), Lit(falsity[b.c]), Lit(falsity[b.d])
		some |= b.a&^p | b.b&^q | b.c&^r | b.d&^s
		every &= (b.a | p) & (b.b | q) & (b.c | r) & (b.d | s)
		x, y, z := Lit(falsity[b.e]), Lit(falsity[b.f]), Lit(falsity[b.g])
		some |= b.e&^x | b.f&^y | b.g&^z
		every &= (b.e | x) & (b.f | y) & (b.g | z)
		if b.left <= inBlock {
			return some, every
		}
	}
	return some, every
}
