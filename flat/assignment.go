package flat

import "math"

// noLit is no literal: real ones are not negative.
const noLit Lit = -1

// An assignment is a set of literals taken to be false: those whose stamp is the
// present one. So it is emptied by taking the next stamp, whatever it holds.
//
// Invariant: no stamp is above now. After reset, now is not 0, and padding is false.
type assignment struct {
	stamps []uint16 // by literal
	now    uint16
	trail  []Lit // the literals that backtrack is to forget
}

// reset forgets every literal, and makes room for those below width.
func (a *assignment) reset(width int) {
	if a.now == math.MaxUint16 {
		a.stamps = a.stamps[:0]
		a.now = 0
	}
	if len(a.stamps) < width {
		a.stamps = append(a.stamps, make([]uint16, width-len(a.stamps))...)
	}
	a.now++
	a.trail = a.trail[:0]
	if width > 0 {
		a.stamps[padding] = a.now
	}
}

// assumeFalse falsifies the first n of the literals. It stops and returns true at a
// contradiction: a literal whose negation is false as well.
func (a *assignment) assumeFalse(literals []Lit, n int) bool {
	for i := range n {
		l := literals[i]
		if a.stamps[l.Not()] == a.now {
			return true
		}
		a.stamps[l] = a.now
	}
	return false
}

// assumeImageFalse is assumeFalse for the image of a clause, and puts what it adds on the trail.
// The constants need no care: False is false already, and so True is a contradiction.
func (a *assignment) assumeImageFalse(clause, images []Lit) bool {
	for _, l := range clause {
		image := imageOf(images, l)
		if a.stamps[image.Not()] == a.now {
			return true
		}
		a.falsify(image)
	}
	return false
}

// falsify makes a literal false and puts it on the trail, unless it is false already.
func (a *assignment) falsify(l Lit) {
	if a.stamps[l] != a.now {
		a.stamps[l] = a.now
		a.trail = append(a.trail, l)
	}
}

// backtrack forgets the literals on the trail.
func (a *assignment) backtrack() {
	for _, l := range a.trail {
		a.stamps[l] = 0
	}
	a.trail = a.trail[:0]
}
