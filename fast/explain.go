package fast

import "slices"

// An explanation lists the facts and clauses from which a conflict follows, given
// the assumptions. They become the hints.
type explanation struct {
	fixed       []lit  // the literals that facts falsify
	used        []slot // the reasons, in the order of the trail, then the conflicting clause
	usedNonCore []slot // those of them that are not in the core
}

func (e *explanation) reset() {
	e.fixed, e.used, e.usedNonCore = e.fixed[:0], e.used[:0], e.usedNonCore[:0]
}

// explain is conflict analysis. It walks the trail backward and collects the
// reasons why the given literals are false. They are the literals of the
// conflicting clause or, if conflict is noRef, one literal that is false and was
// to be assumed true.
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
			values[entry.falsified.Not()] = isTrue // see also flagged the literal that the reason implies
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

// see flags the clause's literals as seen, and collects those that facts falsify.
func (p *propagator) see(clause []lit) {
	values := p.values
	for _, l := range clause {
		if values[l] == isFalse|isFixed {
			p.fixed = append(p.fixed, l)
		}
		values[l] |= isSeen
	}
}
