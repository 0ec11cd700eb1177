package search

import (
	"slices"

	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

// reduce simplifies a clause by the active units. It returns nil if the clause is redundant.
func (p *saturation) reduce(k *kept) *kept {
	for i := 0; k != nil && i < len(p.active) && p.goesOn(); i++ {
		other := p.active[i]
		if len(other.literals) <= len(k.literals) && p.subsumes(other.literals, k.literals, make([]bool, len(k.literals))) {
			return nil
		}
		if reduced, changed := p.reduceOnce(k, other); changed {
			k, i = reduced, -1
		}
	}
	return k
}

// reduceBy takes the clauses that a new unit simplifies out of the active ones.
func (p *saturation) reduceBy(unit *kept) {
	p.active = slices.DeleteFunc(p.active, func(k *kept) bool {
		if p.empty != nil || p.subsumes(unit.literals, k.literals, make([]bool, len(k.literals))) {
			return true
		}
		reduced, changed := p.reduceOnce(k, unit)
		p.enqueue(reduced)
		return changed
	})
}

// matchLiteral reports whether the function holds under some match, with an equation either way round.
func (p *saturation) matchLiteral(pattern, target node, then func() bool) bool {
	if pattern.Op != target.Op {
		return false
	}
	pattern, target = atomOf(pattern), atomOf(target)
	size := len(p.trail)
	found := p.match(pattern, target) && then()
	if p.undo(size); !found && pattern.Op == tptp.Equal && target.Op == tptp.Equal {
		found = p.match(pattern.Args[0], target.Args[1]) && p.match(pattern.Args[1], target.Args[0]) && then()
		p.undo(size)
	}
	return found
}

func (p *saturation) subsumes(patterns, targets []node, taken []bool) bool {
	if len(patterns) == 0 {
		return true
	}
	for i, target := range targets {
		if !taken[i] && p.work < p.mostWork && p.matchLiteral(patterns[0], target, func() bool {
			taken[i] = true
			defer func() { taken[i] = false }()
			return p.subsumes(patterns[1:], targets, taken)
		}) {
			return true
		}
	}
	return false
}

// matched returns a node under the bindings of a match.
func (p *saturation) matched(n node) node {
	return p.replaceVariables(n, func(v node) node {
		if p.value(v) == nil {
			return p.anything
		}
		return p.value(v)
	})
}

// reduceOnce cuts a literal that a unit contradicts, or rewrites one by it.
func (p *saturation) reduceOnce(k, unit *kept) (_ *kept, changed bool) {
	if len(unit.literals) != 1 {
		return nil, false
	}
	used := use{clause: unit.clause}
	note := func() bool {
		used.terms = mapNodes(unit.variables, p.matched)
		return true
	}
	opposite := p.Not(unit.literals[0])
	for i, literal := range k.literals {
		if p.matchLiteral(opposite, literal, note) {
			return p.keep(without(k.literals, i), k.fromGoal || unit.fromGoal, false, k.own().use, used), true
		}
		if unit.isEquation() && !p.setOfSupport {
			if rewritten := p.demodulate(literal, unit.literals[0], note); rewritten != nil {
				return p.keep(append(without(k.literals, i), rewritten), k.fromGoal || unit.fromGoal, false, k.own().use, used), true
			}
		}
	}
	return nil, false
}

// demodulate makes one term of a node smaller by an equation, and calls note under that match. It returns nil if it cannot.
func (p *saturation) demodulate(n, equation node, note func() bool) node {
	for i, left := range equation.Args {
		if n.Op == tptp.Function && p.match(left, n) {
			if right := p.matched(equation.Args[1-i]); greater(n, right) && note() {
				p.undo(0)
				return right
			}
		}
		p.undo(0)
	}
	for i, arg := range n.Args {
		if rewritten := p.demodulate(arg, equation, note); rewritten != nil {
			return p.withArgument(n, i, rewritten)
		}
	}
	return nil
}
