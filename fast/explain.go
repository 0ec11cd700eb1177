package fast

import "slices"

// An explanation lists the facts and clauses from which a conflict follows, given
// the assumptions. They become the hints.
type explanation struct {
	fixed []lit  // the literals that facts falsify
	used  []slot // the reasons, in the order of the trail, then the conflicting clause

	reasons []ref // scratch
}

func (e *explanation) reset() {
	e.fixed, e.used = e.fixed[:0], e.used[:0]
}

// explain is conflict analysis. It walks the trail backward and collects the
// reasons why the given literals are false. They are the literals of the
// conflicting clause or, if conflict is noRef, one literal that is false and was
// to be assumed true.
func (p *propagator) explain(falsified []lit, conflict ref) {
	p.explanation.reset()
	reasons := p.reasons[:0]
	if conflict != noRef {
		reasons = append(reasons, conflict)
	}
	p.see(falsified)
	values, trail := p.values, p.trail
	for i := len(trail) - 1; i >= 0; i-- {
		entry := &trail[i]
		if values[entry.falsified]&isSeen == 0 {
			continue
		}
		values[entry.falsified] = isFalse
		switch {
		case entry.reason == noRef:
			continue
		case entry.a != 0:
			values[entry.a] |= isSeen // it was on the trail, and so is not a fact
			p.seeOne(entry.b)
		default:
			p.see(p.literals(entry.reason))
			values[entry.falsified.Not()] = isTrue // see also flagged the literal that the reason implies
		}
		reasons = append(reasons, entry.reason)
	}
	p.reasons, p.used = reasons, slices.Grow(p.used, len(reasons))[:len(reasons)]
	for i, r := range reasons {
		p.used[len(reasons)-1-i] = p.slot(r)
	}
	for _, l := range p.fixed {
		values[l] = isFalse | isFixed
	}
}

// see flags the clause's literals as seen, and collects those that facts falsify.
func (p *propagator) see(clause []lit) {
	for _, l := range clause {
		p.seeOne(l)
	}
}

func (p *propagator) seeOne(l lit) {
	if p.values[l] == isFalse|isFixed {
		p.fixed = append(p.fixed, l)
	}
	p.values[l] |= isSeen
}
