package trace

import (
	"maps"
	"slices"

	"github.com/lratify/lratify/format"
)

// A chain is the antecedents of one line. A trace lists them in any order, so
// the order is found by unit propagation, in time linear in their literals.
type chain struct {
	antecedents []antecedent
	uses        []use
	literals    []literal // by literal
	ready       []int     // antecedents with at most one literal left
}

type antecedent struct {
	slot   format.Slot
	clause []format.Lit
	open   int // distinct literals that are not false
}

// A use says that an antecedent holds a literal.
type use struct {
	literal          format.Lit
	antecedent, next int
}

type literal struct {
	lastUse   int // 1 + an index into uses, or 0
	falsified bool
}

func (c *chain) reset() {
	for _, u := range c.uses {
		c.literals[u.literal] = literal{}
	}
	c.antecedents, c.uses = c.antecedents[:0], c.uses[:0]
}

func (c *chain) used(l format.Lit) bool {
	return int(l) < len(c.literals) && c.literals[l].lastUse != 0
}

func (c *chain) add(slot format.Slot, clause []format.Lit) {
	a, number := antecedent{slot: slot, clause: clause}, len(c.antecedents)
	for _, l := range clause {
		if missing := int(l) + 1 - len(c.literals); missing > 0 {
			c.literals = append(c.literals, make([]literal, missing)...)
		}
		if last := &c.literals[l].lastUse; *last == 0 || c.uses[*last-1].antecedent != number {
			c.uses = append(c.uses, use{literal: l, antecedent: number, next: *last})
			*last = len(c.uses)
			a.open++
		}
	}
	c.antecedents = append(c.antecedents, a)
}

// resolvent returns the literals that are not resolved away.
func (c *chain) resolvent() (clause []format.Lit) {
	for _, u := range c.uses {
		if u.next == 0 && !c.used(u.literal.Not()) {
			clause = append(clause, u.literal)
		}
	}
	return clause
}

// resolventInOrder resolves from left to right. Only so can a variable that has
// been resolved away come back.
func (c *chain) resolventInOrder() []format.Lit {
	clause := map[format.Lit]bool{}
	for _, a := range c.antecedents {
		pivot := format.Lit(-1)
		if i := slices.IndexFunc(a.clause, func(l format.Lit) bool { return clause[l.Not()] }); i >= 0 {
			pivot = a.clause[i]
		}
		for _, l := range a.clause {
			clause[l] = true
		}
		delete(clause, pivot)
		delete(clause, pivot.Not())
	}
	return slices.Sorted(maps.Keys(clause))
}

// hints appends the antecedents that become units with the clause assumed
// false, up to a conflict. If there is none, the others follow.
func (c *chain) hints(hints []format.Slot, clause []format.Lit) (_ []format.Slot, conflict bool) {
	c.ready = c.ready[:0]
	for i, a := range c.antecedents {
		if a.open <= 1 {
			c.ready = append(c.ready, i)
		}
	}
	for _, l := range clause {
		c.falsify(l)
	}
	for i := 0; i < len(c.ready); i++ {
		a := c.antecedents[c.ready[i]]
		if hints = append(hints, a.slot); a.open == 0 {
			return hints, true
		}
		for _, l := range a.clause {
			if !c.literals[l].falsified {
				c.falsify(l.Not())
				break
			}
		}
	}
	for _, a := range c.antecedents {
		if a.open > 1 {
			hints = append(hints, a.slot)
		}
	}
	sorted := slices.Sorted(slices.Values(clause))
	for i := 1; i < len(sorted); i++ {
		conflict = conflict || sorted[i] == sorted[i-1].Not() // a tautology needs no hints
	}
	return hints, conflict
}

func (c *chain) falsify(l format.Lit) {
	if !c.used(l) || c.literals[l].falsified {
		return
	}
	c.literals[l].falsified = true
	for next := c.literals[l].lastUse; next != 0; next = c.uses[next-1].next {
		number := c.uses[next-1].antecedent
		if c.antecedents[number].open--; c.antecedents[number].open == 1 {
			c.ready = append(c.ready, number)
		}
	}
}
