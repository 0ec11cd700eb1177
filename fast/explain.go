package fast

import "slices"

// An explanation says what a conflict rests on, apart from the assumptions.
type explanation struct {
	fixed []lit  // fixed literals, as they are false
	used  []slot // the units, in the order of the trail, then the conflict
}

// explain fills in the explanation of why the given literals are false. They
// make up the conflict, unless that is noRef.
func (p *propagator) explain(falsified []lit, conflict ref) {
	p.fixed, p.used = p.fixed[:0], p.used[:0]
	if conflict != noRef {
		p.used = append(p.used, p.slot(conflict))
	}
	p.see(falsified)
	for _, entry := range slices.Backward(p.trail) {
		if p.states[entry.falsified]&isSeen == 0 {
			continue
		}
		p.states[entry.falsified] = isFalse
		if entry.reason != noRef {
			p.used = append(p.used, p.slot(entry.reason))
			p.see(p.literals(entry.reason))
			p.states[entry.falsified.Not()] = isTrue // the one literal there that is not false
		}
	}
	slices.Reverse(p.used)
	for _, l := range p.fixed {
		p.states[l] = isFalse | isFixed
	}
}

func (p *propagator) see(clause []lit) {
	states := p.states
	for _, l := range clause {
		if states[l] == isFalse|isFixed {
			p.fixed = append(p.fixed, l)
		}
		states[l] |= isSeen
	}
}
