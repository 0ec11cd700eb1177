// Package scan finds the hints for a DRAT, DPR or DSR proof the plain way, by scanning an
// array of clauses until nothing changes. With it the flat layer checks those on
// its own, exactly as package spec defines it.
//
// Trust: none. The kernel checks every hint.
package scan

import (
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// An Engine is a [forward.Engine] that holds the live clauses in an array.
type Engine struct {
	sink format.Sink
	// Rounds, if positive, is how often propagation may go through the clauses before it gives up.
	Rounds int

	clauses [][]format.Lit // by slot; nil if the slot is free
	free    []format.Slot
	isTrue  []bool       // by literal
	trail   []format.Lit // the true literals, oldest first

	substitution format.Substitution

	reading func(format.Slot) // if set, is called for each clause that propagation reads
}

// New returns an Engine for a formula that has no empty clause.
func New(formula format.Formula, sink format.Sink) *Engine {
	e := &Engine{sink: sink}
	for clause := range formula.Clauses {
		e.reserve(clause)
		e.clauses = append(e.clauses, slices.Clone(clause))
	}
	return e
}

// Add makes the lemma live, and gives it to the sink with its hints. If the
// lemma is not redundant, Add returns the flaw and changes nothing.
func (e *Engine) Add(lemma *format.Step) *format.Flaw {
	e.reserve(lemma.Clause)
	defer e.backtrack(0)
	hints, conflict := e.refute(lemma.Clause)
	out := *lemma
	out.Kind, out.Slot, out.Hints = format.AddRUP, e.NextSlot(), hints
	if !conflict {
		if len(lemma.Clause) == 0 {
			return format.NewFlaw(lemma, nil)
		}
		out.Kind = format.AddSR
		e.substitution.Set(lemma.Witness, lemma.Clause[0])
		for slot, candidate := range e.clauses {
			if !slices.ContainsFunc(candidate, e.substitution.Endangers) {
				continue
			}
			if hints, conflict = e.refuteImage(candidate); !conflict {
				return format.NewFlaw(lemma, candidate)
			}
			out.Cases = append(out.Cases, append([]format.Slot{format.Slot(slot)}, hints...))
		}
		if out.Own, conflict = e.refuteImage(lemma.Clause); !conflict {
			return format.NewFlaw(lemma, lemma.Clause)
		}
	} else {
		out.Witness = nil
	}
	e.Assume(lemma.Clause)
	e.sink(&out)
	return nil
}

// Implies returns the hints by which a clause is RUP, if it is.
func (e *Engine) Implies(clause []format.Lit) (hints []format.Slot, ok bool) {
	e.reserve(clause)
	defer e.backtrack(0)
	return e.refute(clause)
}

// Find returns the first slot that has a copy of the clause, or NoSlot.
func (e *Engine) Find(clause []format.Lit) format.Slot {
	for slot, other := range e.clauses {
		if other != nil && within(clause, other) && within(other, clause) {
			return format.Slot(slot)
		}
	}
	return format.NoSlot
}

// Delete frees a slot.
func (e *Engine) Delete(slot format.Slot) {
	e.clauses[slot], e.free = nil, append(e.free, slot)
	e.sink(&format.Step{Kind: format.Free, Slots: []format.Slot{slot}})
}

// NextSlot returns the slot that was freed last, or else a new one.
func (e *Engine) NextSlot() format.Slot {
	if len(e.free) > 0 {
		return e.free[len(e.free)-1]
	}
	return format.Slot(len(e.clauses))
}

// Assume makes a clause live with no check.
func (e *Engine) Assume(clause []format.Lit) {
	e.reserve(clause)
	slot := e.NextSlot()
	table.Extend(&e.clauses, int(slot)+1)
	e.clauses[slot], e.free = append([]format.Lit{}, clause...), e.free[:max(0, len(e.free)-1)]
}

// Live yields the live clauses.
func (e *Engine) Live(yield func([]format.Lit) bool) {
	for _, clause := range e.clauses {
		if clause != nil && !yield(clause) {
			return
		}
	}
}

func within(part, whole []format.Lit) bool {
	return !slices.ContainsFunc(part, func(l format.Lit) bool { return !slices.Contains(whole, l) })
}

// refute assumes the clause false and propagates. It returns each clause that
// became a unit, in order, and then the conflict if there is one.
func (e *Engine) refute(clause []format.Lit) (hints []format.Slot, conflict bool) {
	for _, l := range clause {
		if e.isTrue[l] {
			return nil, true
		}
		e.assign(l.Not())
	}
	for round, changed := 0, true; changed && (round < e.Rounds || e.Rounds <= 0); round++ {
		changed = false
		for slot, other := range e.clauses {
			if other == nil {
				continue
			}
			if e.reading != nil {
				e.reading(format.Slot(slot))
			}
			switch unit, count := e.remaining(other); {
			case count == 0:
				return append(hints, format.Slot(slot)), true
			case count == 1 && !e.isTrue[unit]:
				e.assign(unit)
				hints, changed = append(hints, format.Slot(slot)), true
			}
		}
	}
	return hints, false
}

// refuteImage is refute for a clause's image, and leaves the assignment as it was.
func (e *Engine) refuteImage(clause []format.Lit) (hints []format.Slot, conflict bool) {
	image, satisfied := e.substitution.Image(nil, clause)
	if satisfied {
		return nil, true
	}
	e.reserve(image)
	defer e.backtrack(len(e.trail))
	return e.refute(image)
}

// remaining counts the distinct literals that are not false, up to 2, and
// returns the first.
func (e *Engine) remaining(clause []format.Lit) (first format.Lit, count int) {
	for _, l := range clause {
		switch {
		case e.isTrue[l.Not()]:
		case count == 0:
			first, count = l, 1
		case l != first:
			return first, 2
		}
	}
	return first, count
}

func (e *Engine) assign(l format.Lit) {
	if !e.isTrue[l] {
		e.isTrue[l] = true
		e.trail = append(e.trail, l)
	}
}

func (e *Engine) backtrack(keep int) {
	for _, l := range e.trail[keep:] {
		e.isTrue[l] = false
	}
	e.trail = e.trail[:keep]
}

// reserve makes room for the clause's variables.
func (e *Engine) reserve(clause []format.Lit) {
	for _, l := range clause {
		table.Extend(&e.isTrue, int(l|1)+1)
	}
}
