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

// explain is conflict analysis. It collects the facts and the reasons by which the given literals are
// false. They are the literals of the conflicting clause or, if conflict is noRef, one literal that
// is false and was to be assumed true.
func (p *propagator) explain(falsified []lit, conflict ref) {
	p.explanation.reset()
	p.see(falsified)
	p.used = p.trace(p.used, 0, conflict)
	p.unsee(p.fixed)
}

// trace walks the trail backward, as far as an index, and sees the reason of each literal that has been seen.
// It appends those reasons in the order of the trail, and then any conflict. The flags stay set.
func (p *propagator) trace(hints []slot, from int, conflict ref) []slot {
	reasons := p.reasons[:0]
	if conflict != noRef {
		reasons = append(reasons, conflict)
	}
	values, trail := p.values, p.trail[from:]
	for i := len(trail) - 1; i >= 0; i-- {
		entry := &trail[i]
		switch {
		case values[entry.falsified]&isSeen == 0 || entry.reason == noRef:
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
	p.reasons, hints = reasons, slices.Grow(hints, len(reasons))[:len(hints)+len(reasons)]
	for i, r := range reasons {
		hints[len(hints)-1-i] = p.slot(r)
	}
	return hints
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

func (p *propagator) unsee(literals []lit) {
	for _, l := range literals {
		p.values[l] &^= isSeen
	}
}
