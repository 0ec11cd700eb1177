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

// grow makes room for more literals, none of them false.
func (a *assignment) grow(more int) {
	a.falsity = append(a.falsity, make([]int8, more)...)
}

// falsify takes l to be false.
func (a *assignment) falsify(l Lit) {
	if a.falsity[l] == 0 {
		a.falsity[l] = -1
		a.trail = append(a.trail, l)
	}
}

// assumeFalse falsifies the clause, except for one literal. It stops and
// returns true at a contradiction: a literal whose negation is false as well.
func (a *assignment) assumeFalse(clause []Lit, except Lit) bool {
	for _, l := range clause {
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

// remaining returns the bits that are set in some, and in every, literal of the
// clause that is not false. If there is none, every is negative. If the two are
// equal, that is the only one, however often it is repeated.
//
// Masks stand in for a branch on each literal, which would be mispredicted.
func (a *assignment) remaining(clause []Lit) (Lit, Lit) {
	some, every := Lit(0), Lit(-1)
	for _, l := range clause {
		mask := Lit(a.falsity[l])
		some |= l &^ mask
		every &= l | mask
	}
	return some, every
}
