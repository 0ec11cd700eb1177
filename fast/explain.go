package fast

import "slices"

// An explanation says what a conflict rests on, apart from the assumptions.
type explanation struct {
	fixed []lit  // fixed literals, as they are false
	used  []slot // the units, in the order of the trail, then the conflict
	outer []slot // those of them that are not in the core
}

// explain fills in the explanation of why the given literals are false. They
// make up the conflict, unless that is noRef.
func (p *propagator) explain(falsified []lit, conflict ref) {
	p.fixed, p.used, p.outer = p.fixed[:0], p.used[:0], p.outer[:0]
	if conflict != noRef {
		p.use(conflict)
	}
	p.see(falsified)
	states, trail := p.states, p.trail
	for i := len(trail) - 1; i >= 0; i-- {
		entry := trail[i]
		if states[entry.falsified]&isSeen == 0 {
			continue
		}
		states[entry.falsified] = isFalse
		if entry.reason != noRef {
			p.see(p.use(entry.reason))
			states[entry.falsified.Not()] = isTrue // the one literal there that is not false
		}
	}
	slices.Reverse(p.used)
	for _, l := range p.fixed {
		states[l] = isFalse | isFixed
	}
}

// use adds a clause to the explanation, and returns it.
func (p *propagator) use(r ref) []lit {
	t := &p.tiers[r.tier()]
	if p.used = append(p.used, t.slot(r.offset())); r.tier() == rest {
		p.outer = append(p.outer, t.slot(r.offset()))
	}
	return t.literals(r.offset())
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
