// Package propagate does plain unit propagation, for everything but the search for
// hints: to find which hints mattered, to order a trace's antecedents, and to say
// why a lemma fails.
//
// It counts each clause's literals that are not false. That is slower than watched
// literals, but it takes linear time whatever the clauses are.
package propagate

import (
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// An Entry of the trail is a false literal.
type Entry struct {
	Falsified format.Lit
	Reason    format.Slot // the clause that forced its negation, or NoSlot if it was assumed
}

// A Status is what a clause is under the assignment.
type Status uint8

// The statuses.
const (
	Unit     Status = iota // one literal is not false, and may be true already
	Conflict               // every literal is false
	Open                   // several literals are not false
	Absent                 // the slot has no clause
)

// A Propagator is an assignment, with the reason for each of its literals. It can
// follow given hints, or propagate over the clauses that have been listed.
type Propagator struct {
	// Clause returns the clause in a slot, which need only last until the next call.
	Clause func(format.Slot) []format.Lit

	Trail []Entry

	// Conflicting says that there is a conflict. Falsified is the clause that is
	// false, or NoSlot if the assumptions contradict each other.
	Conflicting bool
	Falsified   format.Slot

	// Work counts the literals that have been looked at.
	Work int

	literals    []literal
	listed      []listed
	occurrences []occurrence
	counted     int // how much of the trail is counted in listed
}

type literal struct {
	occurrence    uint32 // the latest: 1 + an index into occurrences, or 0
	false, needed bool
}

type listed struct {
	slot format.Slot
	open int32 // its distinct literals that are not counted as false
}

type occurrence struct {
	literal      format.Lit
	listed, next uint32
}

func (p *Propagator) at(l format.Lit) *literal {
	table.Extend(&p.literals, int(l|1)+1)
	return &p.literals[l]
}

// IsFalse reports whether the literal is false.
func (p *Propagator) IsFalse(l format.Lit) bool { return p.at(l).false }

func (p *Propagator) falsify(l format.Lit, reason format.Slot) {
	if state := p.at(l); !state.false {
		state.false = true
		p.Trail = append(p.Trail, Entry{l, reason})
	}
}

// Backtrack keeps only the start of the trail, at which there was no conflict.
func (p *Propagator) Backtrack(keep int) {
	for i, entry := range p.Trail[keep:] {
		state := &p.literals[entry.Falsified]
		state.false, state.needed = false, false
		for next := state.occurrence; next != 0 && keep+i < p.counted; next = p.occurrences[next-1].next {
			p.listed[p.occurrences[next-1].listed].open++
		}
	}
	p.Trail, p.counted, p.Conflicting = p.Trail[:keep], min(keep, p.counted), false
}

// Assume takes the clause to be false, and reports whether there is a conflict.
// It does not propagate.
func (p *Propagator) Assume(clause []format.Lit) bool {
	p.Work += len(clause)
	for _, l := range clause {
		switch {
		case p.Conflicting:
		case p.IsFalse(l.Not()):
			p.Conflicting, p.Falsified = true, format.NoSlot
		default:
			p.falsify(l, format.NoSlot)
		}
	}
	return p.Conflicting
}

// StatusOf returns what a clause is, and its first literal that is not false.
func (p *Propagator) StatusOf(clause []format.Lit) (Status, format.Lit) {
	p.Work += len(clause)
	status, first := Conflict, format.NoLit
	for _, l := range clause {
		switch {
		case p.IsFalse(l) || l == first:
		case status == Unit:
			return Open, first
		default:
			status, first = Unit, l
		}
	}
	if len(clause) == 0 {
		return Absent, first
	}
	return status, first
}

// Apply acts on a clause if it is a unit or a conflict. There must be no conflict as yet.
func (p *Propagator) Apply(slot format.Slot) Status {
	status, unit := p.StatusOf(p.Clause(slot))
	switch status {
	case Unit:
		p.falsify(unit.Not(), slot)
	case Conflict:
		p.Conflicting, p.Falsified = true, slot
	}
	return status
}

// Follow does what the kernel does with a clause and its hints. It returns the
// status of the hint at which that stops, or Unit if the hints run out.
func (p *Propagator) Follow(clause []format.Lit, hints []format.Slot) Status {
	if p.Assume(clause) {
		return Conflict
	}
	for _, hint := range hints {
		if status := p.Apply(hint); status != Unit {
			return status
		}
	}
	return Unit
}

// Needed appends the clauses that the conflict rests on, in their order, from the
// given place on the trail. It also returns the assumptions there that it rests on.
func (p *Propagator) Needed(hints []format.Slot, from int) (_ []format.Slot, assumed []format.Lit) {
	if !p.Conflicting || p.Falsified == format.NoSlot {
		return hints, nil
	}
	hints, assumed = p.Reasons(hints, p.Clause(p.Falsified), from)
	return append(hints, p.Falsified), assumed
}

// Reasons is Needed for the false ones among some literals.
func (p *Propagator) Reasons(hints []format.Slot, literals []format.Lit, from int) (_ []format.Slot, assumed []format.Lit) {
	need := func(clause []format.Lit) {
		for _, l := range clause {
			p.at(l).needed = p.IsFalse(l)
		}
	}
	need(literals)
	start := len(hints)
	for _, entry := range slices.Backward(p.Trail[from:]) {
		switch state := &p.literals[entry.Falsified]; {
		case !state.needed:
		case entry.Reason == format.NoSlot:
			assumed = append(assumed, entry.Falsified)
		default:
			hints = append(hints, entry.Reason)
			need(p.Clause(entry.Reason))
		}
		p.literals[entry.Falsified].needed = false
	}
	slices.Reverse(hints[start:])
	slices.Reverse(assumed)
	return hints, assumed
}

// Implied returns the literals that clauses have made true, in part of the trail.
func Implied(trail []Entry) (literals []format.Lit) {
	for _, entry := range trail {
		if entry.Reason != format.NoSlot {
			literals = append(literals, entry.Falsified.Not())
		}
	}
	return literals
}
