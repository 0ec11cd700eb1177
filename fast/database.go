package fast

import (
	"math"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/index"
	"github.com/lratify/lratify/internal/table"
)

// A database follows a proof forward. It holds the live clauses, and fixes the
// literals that they imply with no assumption.
//
// Invariant: unless there is a conflict, no live clause is a unit whose literal
// is not fixed.
type database struct {
	propagator
	index *index.Index
	free  []slot

	fresh    []lit  // the facts, or true fixed literals, that the last settle found
	facts    int64  // how many have ever been found
	causes   []fact // by variable; valid while it is fixed
	conflict slot   // a clause that is false under the facts, or noSlot
}

// A fact says why and when a variable was fixed.
type fact struct {
	reason slot
	unit   slot  // the kernel's unit clause for it, or noSlot; only Forward sets it
	order  int64 // higher than that of any fact that it rests on
}

// load fills an empty database with a formula that has no empty clause. It
// shows each clause to stored, without its repeats.
func (d *database) load(formula format.Formula, stored func(slot, []lit)) {
	d.reserve(formula.Variables)
	d.index = index.New(formula.Size, d.clause)
	d.places = make([]ref, 0, formula.Size)
	for clause := range formula.Clauses {
		set, hash := d.index.Normalize(clause)
		s := d.allocate()
		d.store(core, s, set)
		d.index.Add(s, hash)
		stored(s, set)
	}
	d.collect(core)
	d.start()
}

func (d *database) reserve(variable int) {
	d.propagator.reserve(variable)
	table.Extend(&d.causes, variable+1)
}

// admit makes room for the clause's variables, and returns what normalize does.
func (d *database) admit(clause []lit) ([]lit, uint32) {
	set, hash := d.index.Normalize(clause)
	if variable := d.index.Variables(); variable >= len(d.causes) {
		d.reserve(variable)
	}
	return set, hash
}

// NextSlot returns the slot that the next clause will take.
func (d *database) NextSlot() format.Slot {
	if len(d.free) > 0 {
		return d.free[len(d.free)-1]
	}
	return slot(len(d.places))
}

// Find returns the slot of the newest copy of the clause, or NoSlot.
func (d *database) Find(clause []format.Lit) format.Slot { return d.index.Find(clause) }

// allocate takes a free slot.
func (d *database) allocate() slot {
	s := d.NextSlot()
	if len(d.free) > 0 {
		d.free = d.free[:len(d.free)-1]
	} else {
		d.places = append(table.Grow(d.places, 1), noRef)
	}
	return s
}

// add makes a clause live, as admit returned it, and fixes what follows.
// It reorders the clause.
func (d *database) add(s slot, clause []lit, hash uint32) {
	d.index.Add(s, hash)
	d.attach(s, clause)
	d.settle()
}

// attach inserts a clause and, if it is a unit, puts its literal on the trail.
func (d *database) attach(s slot, clause []lit) {
	watchLatest(clause, func(l lit) int64 {
		switch state := d.states[l]; {
		case state&isFalse == 0:
			return math.MaxInt64
		case state&isFixed == 0:
			return math.MaxInt64 - 1
		}
		return d.causes[l>>1].order
	})
	d.insert(core, s, clause)
	if len(clause) == 1 || d.states[clause[1]]&isFalse != 0 {
		d.force(clause[0], s)
	}
}

// force acts on a clause in which no literal but l can be true.
func (d *database) force(l lit, s slot) {
	switch {
	case d.states[l]&isFalse != 0:
		d.conflict = s // even in place of another: a solver deletes the newest last
	case d.states[l] == 0 && d.conflict == noSlot:
		d.falsify(l.Not(), d.places[s])
	}
}

// settle propagates the trail and turns it into facts.
func (d *database) settle() {
	if d.conflict == noSlot {
		if conflict := d.propagate(0); conflict != noRef {
			d.conflict = d.slot(conflict)
		}
	}
	d.fresh = d.fresh[:0]
	for _, entry := range d.trail {
		l := entry.falsified.Not()
		d.fix(l)
		d.causes[l>>1] = fact{reason: d.slot(entry.reason), order: d.facts, unit: noSlot}
		d.fresh, d.facts = append(d.fresh, l), d.facts+1
	}
	d.trail = d.trail[:0] // so that the facts stay
	d.backtrack(0)
}

// start works out the facts, when there are none.
func (d *database) start() {
	d.conflict = noSlot
	t := &d.tiers[core]
	for at, clause := range t.all(0) {
		if len(clause) == 1 && !t.dead(at) {
			d.force(clause[0], t.slot(at))
		}
	}
	d.settle()
}

// implied returns the fact of which the clause is the reason, or noLit.
func (d *database) implied(s slot) lit {
	clause := d.clause(s)
	for _, l := range clause[:min(2, len(clause))] {
		if d.states[l] == isTrue && d.causes[l>>1].reason == s {
			return l
		}
	}
	return noLit
}

// drop frees the slot of a clause that is no longer in the index.
func (d *database) drop(s slot) {
	d.remove(s)
	d.free = append(d.free, s)
	d.tidy()
}
