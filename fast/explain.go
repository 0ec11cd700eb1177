package fast

import "slices"

// An explanation says what a conflict rests on, apart from the assumptions.
type explanation struct {
	fixed       []lit  // fixed literals, as they are false
	used        []slot // the units, in the order of the trail, then the conflict
	usedNonCore []slot // those of them that are not in the core
}

func (e *explanation) reset() {
	e.fixed, e.used, e.usedNonCore = e.fixed[:0], e.used[:0], e.usedNonCore[:0]
}

// explain fills in the explanation of why the given literals are false. They
// make up the conflict, unless that is noRef.
func (p *propagator) explain(falsified []lit, conflict ref) {
	p.explanation.reset()
	if conflict != noRef {
		p.use(conflict)
	}
	p.see(falsified)
	values, trail := p.values, p.trail
	for i := len(trail) - 1; i >= 0; i-- {
		entry := trail[i]
		if values[entry.falsified]&isSeen == 0 {
			continue
		}
		values[entry.falsified] = isFalse
		if entry.reason != noRef {
			p.see(p.use(entry.reason))
			values[entry.falsified.Not()] = isTrue // the one literal there that is not false
		}
	}
	slices.Reverse(p.used)
	for _, l := range p.fixed {
		values[l] = isFalse | isFixed
	}
}

// use adds a clause to the explanation, and returns it.
func (p *propagator) use(r ref) []lit {
	t := &p.tiers[r.tier()]
	if p.used = append(p.used, t.slot(r.offset())); r.tier() == nonCore {
		p.usedNonCore = append(p.usedNonCore, t.slot(r.offset()))
	}
	return t.literals(r.offset())
}

func (p *propagator) see(clause []lit) {
	values := p.values
	for _, l := range clause {
		if values[l] == isFalse|isFixed {
			p.fixed = append(p.fixed, l)
		}
		values[l] |= isSeen
	}
}
