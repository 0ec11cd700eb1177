package flat

// noLit is no literal: real ones are not negative.
const noLit Lit = -1

// An assignment is a set of literals taken to be false.
//
// Invariant: each literal marked in falsity is on the trail, except for padding,
// which is always false.
type assignment struct {
	falsity []int8 // by literal: all bits set if it is false, else 0
	trail   []Lit  // oldest first, so that undoing costs only what was done
}

// reset forgets every literal, and makes room for those below width.
func (a *assignment) reset(width int) {
	a.backtrack(0)
	if len(a.falsity) < width {
		a.falsity = append(a.falsity, make([]int8, width-len(a.falsity))...)
		a.falsity[padding] = -1
	}
}

// falsify takes l to be false.
func (a *assignment) falsify(l Lit) {
	if a.falsity[l] == 0 {
		a.falsity[l] = -1
		a.trail = append(a.trail, l)
	}
}

// assumeFalse falsifies the first n of the literals, except for one. It stops and
// returns true at a contradiction: a literal whose negation is false as well.
func (a *assignment) assumeFalse(literals []Lit, n int, except Lit) bool {
	for i := range n {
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
// For each, it counts the literals that are open, which is to say not false, and ands
// their bits together. If there is only one, then that gives the literal itself.
// Masks stand in for a branch on each literal, which would be mispredicted.
func (a *assignment) follow(rows []row, blocks []block, hints []Slot) (Outcome, Slot) {
	for _, hint := range hints {
		if int(hint) >= len(rows) || rows[hint].rest == 0 {
			return HintAbsent, hint
		}
		r := rows[hint]
		x, y, z := a.mask(r.a), a.mask(r.b), a.mask(r.c)
		open, forced := inRow+x+y+z, (r.a|x)&(r.b|y)&(r.c|z)
		if r.rest >= firstBlock {
			openLater, forcedLater := a.remaining(blocks, int(r.rest))
			open += openLater
			forced &= forcedLater
		}
		if open != 1 {
			if open == 0 {
				return Accepted, NoSlot
			}
			if !a.onlyOpen(rows, blocks, hint, forced) {
				return HintNotUnit, hint
			}
		}
		a.falsify(forced.Not())
	}
	return Stalled, NoSlot
}

// mask returns -1 if l is false, and otherwise 0.
func (a *assignment) mask(l Lit) Lit { return Lit(a.falsity[uint32(l)]) }

// remaining returns open and forced, as in follow, for the blocks of one clause.
// It reads them in place, as a copy would go through memory.
func (a *assignment) remaining(blocks []block, first int) (Lit, Lit) {
	open, forced := Lit(0), Lit(-1)
	for passed := range len(blocks) - first {
		i := first + passed
		p, q, r, s := a.mask(blocks[i].a), a.mask(blocks[i].b), a.mask(blocks[i].c), a.mask(blocks[i].d)
		open += p + q + r + s
		forced &= (blocks[i].a | p) & (blocks[i].b | q) & (blocks[i].c | r) & (blocks[i].d | s)
		x, y, z := a.mask(blocks[i].e), a.mask(blocks[i].f), a.mask(blocks[i].g)
		open += inBlock + x + y + z
		forced &= (blocks[i].e | x) & (blocks[i].f | y) & (blocks[i].g | z)
		if blocks[i].left <= inBlock {
			return open, forced
		}
	}
	return open, forced
}

// onlyOpen reports whether all of a clause is false but for forced, which it may repeat.
func (a *assignment) onlyOpen(rows []row, blocks []block, slot Slot, forced Lit) bool {
	for i := range size(rows, blocks, slot) {
		l := literal(rows, blocks, slot, i)
		if l != forced && a.falsity[l] == 0 {
			return false
		}
	}
	return true
}
