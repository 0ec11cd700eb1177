package propagate

import (
	"iter"

	"github.com/lratify/lratify/format"
)

// List enters a clause in the occurrence lists, so that Propagate will use it. If it
// is a unit already, the caller must Apply it. The trail must have been propagated.
func (p *Propagator) List(slot format.Slot) {
	entry, number := listed{slot: slot}, uint32(len(p.listed))
	for _, l := range p.Clause(slot) {
		state := p.at(l)
		if state.occurrence != 0 && p.occurrences[state.occurrence-1].listed == number {
			continue // the literal is repeated
		}
		p.occurrences = append(p.occurrences, occurrence{literal: l, listed: number, next: state.occurrence})
		if state.occurrence = uint32(len(p.occurrences)); !state.false {
			entry.open++
		}
	}
	p.listed = append(p.listed, entry)
}

// Reset forgets the assignment and the listed clauses.
func (p *Propagator) Reset() {
	for _, o := range p.occurrences {
		p.literals[o.literal].occurrence = 0
	}
	p.Backtrack(0)
	p.listed, p.occurrences = p.listed[:0], p.occurrences[:0]
}

// Start applies the listed clauses that are units, or false, and propagates.
func (p *Propagator) Start() bool {
	for _, entry := range p.listed {
		if entry.open <= 1 && !p.Conflicting {
			p.Apply(entry.slot)
		}
	}
	return p.Propagate()
}

// Propagate applies the listed clauses that have become units, and reports whether there is a conflict.
func (p *Propagator) Propagate() bool {
	for ; p.counted < len(p.Trail) && !p.Conflicting; p.counted++ {
		for next := p.literals[p.Trail[p.counted].Falsified].occurrence; next != 0; next = p.occurrences[next-1].next {
			entry := &p.listed[p.occurrences[next-1].listed]
			p.Work++
			if entry.open--; entry.open <= 1 && !p.Conflicting {
				p.Apply(entry.slot)
			}
		}
	}
	return p.Conflicting
}

// Holding yields the listed clauses that hold a literal, the latest first.
func (p *Propagator) Holding(l format.Lit) iter.Seq[format.Slot] {
	return func(yield func(format.Slot) bool) {
		for next := p.at(l).occurrence; next != 0 && yield(p.listed[p.occurrences[next-1].listed].slot); {
			next = p.occurrences[next-1].next
		}
	}
}

// Pure returns the literals of the listed clauses whose negations are in none.
func (p *Propagator) Pure() (literals []format.Lit) {
	for _, o := range p.occurrences {
		if o.next == 0 && p.at(o.literal.Not()).occurrence == 0 {
			literals = append(literals, o.literal)
		}
	}
	return literals
}
