package fast

import (
	"cmp"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/index"
)

// A Snapshot is a copy of a Forward's state between steps, for package refine
// to check. It shares nothing with the engine. Clauses are named by slot, and
// what is left of deleted ones until the next collection is not shown.
type Snapshot struct {
	Clauses [][]format.Lit // by slot, watched literals first; nil if the engine has none there
	Free    []format.Slot
	Watches []Watch

	Facts    []Fact      // oldest first
	Conflict format.Slot // a clause that the facts falsify, or NoSlot

	// Unsettled lists the literals that are on the trail, bear a scratch mark,
	// or have a value that is not a fact's.
	Unsettled []format.Lit

	Index Index
	Arena Arena

	// The lists of RAT candidates are brought up to date only when needed.
	Holders  [][]format.Slot // by literal: the listed clauses that hold it
	Unlisted []format.Slot   // the clauses that are newer than the lists
}

// A Watch has a clause visited when Literal becomes false, unless Blocker is true.
type Watch struct {
	Clause           format.Slot
	Literal, Blocker format.Lit
}

// A Fact is a literal that is true with no assumption.
type Fact struct {
	Literal format.Lit
	Reason  format.Slot // the clause that forces it
	Unit    format.Slot // the kernel's unit clause for it, or NoSlot
	Order   int64       // when it was found
}

// An Index shows the hash table in which deletions look up their clauses.
type Index struct {
	index.Snapshot
	Found []format.Slot // by slot: the result of looking up its clause, or NoSlot
}

// An Arena shows the array that holds the clauses. Sizes are in words.
type Arena struct {
	Size    int
	Dead    int           // taken up by deleted clauses
	Garbage int           // what the engine takes Dead to be
	Live    []format.Slot // the slot written in each other clause; NoSlot if that slot leads elsewhere
}

// Snapshot copies the state, and changes nothing that a later step can see.
func (f *Forward) Snapshot() Snapshot {
	s := Snapshot{
		Clauses:   make([][]lit, len(f.places)),
		Free:      slices.Clone(f.free),
		Watches:   f.copyWatches(),
		Facts:     f.copyFacts(),
		Conflict:  f.conflict,
		Unsettled: f.unsettled(),
		Arena:     f.copyArena(),
	}
	for i, place := range f.places {
		if place != noRef {
			s.Clauses[i] = slices.Clone(f.literals(place))
		}
	}
	s.Index = f.copyIndex(s.Clauses)
	s.Holders, s.Unlisted = f.tiers[core].copyHolders()
	return s
}

func (f *Forward) copyWatches() []Watch {
	t := &f.tiers[core]
	watches := make([]Watch, 0, 2*len(f.places))
	for l := range lit(len(t.watches.spans)) {
		for _, w := range t.watches.of(l) {
			if !t.dead(w.clause) {
				watches = append(watches, Watch{Clause: t.slot(w.clause), Literal: l, Blocker: w.blocker})
			}
		}
	}
	return watches
}

func (f *Forward) copyFacts() []Fact {
	var facts []Fact
	for l, state := range f.states {
		if state == isTrue {
			cause := f.causes[l>>1]
			facts = append(facts, Fact{Literal: lit(l), Reason: cause.reason, Unit: cause.unit, Order: cause.order})
		}
	}
	slices.SortFunc(facts, func(a, b Fact) int { return cmp.Compare(a.Order, b.Order) })
	return facts
}

func (f *Forward) unsettled() []lit {
	var found []lit
	for _, entry := range f.trail {
		found = append(found, entry.falsified)
	}
	for l := range lit(len(f.states)) {
		switch [2]state{f.states[l], f.states[l.Not()]} {
		case [2]state{}, [2]state{isTrue, isFalse | isFixed}, [2]state{isFalse | isFixed, isTrue}:
		default:
			found = append(found, l)
		}
	}
	return append(found, f.index.Snapshot().Marked...)
}

func (f *Forward) copyIndex(clauses [][]lit) Index {
	view := Index{Snapshot: f.index.Snapshot(), Found: slices.Repeat([]slot{noSlot}, len(clauses))}
	for s, clause := range clauses {
		if clause != nil && len(view.Entries) <= len(clauses) {
			view.Found[s] = f.Find(clause)
		}
	}
	return view
}

func (f *Forward) copyArena() Arena {
	t := &f.tiers[core]
	view := Arena{Size: len(t.arena), Garbage: t.garbage}
	for at, clause := range t.all(0) {
		switch {
		case t.dead(at):
			view.Dead += header + len(clause)
		case f.places[t.slot(at)] == refTo(core, at):
			view.Live = append(view.Live, t.slot(at))
		default:
			view.Live = append(view.Live, noSlot)
		}
	}
	return view
}

// copyHolders reads the lists as they are: holding would bring them up to date.
func (t *tier) copyHolders() (holders [][]slot, unlisted []slot) {
	o := &t.holders
	holders = make([][]slot, len(o.first))
	for l, next := range o.first {
		for ; next != 0; next = o.links[next-1].next {
			if at := o.links[next-1].clause; !t.dead(at) {
				holders[l] = append(holders[l], t.slot(at))
			}
		}
	}
	for at := range t.all(o.indexed) {
		if !t.dead(at) {
			unlisted = append(unlisted, t.slot(at))
		}
	}
	return holders, unlisted
}

// Propagate assumes the literals, propagates as for a lemma, and undoes it all,
// though watches stay where they have moved. It returns the literals that were
// true, the facts among them, unless there was a conflict.
func (f *Forward) Propagate(assumptions []format.Lit) (implied []format.Lit, conflict bool) {
	negated := make([]lit, len(assumptions))
	for i, l := range assumptions {
		negated[i] = l.Not()
	}
	negated, _ = f.admit(negated)
	defer f.backtrack(0)
	if f.conflict != noSlot || f.refute(negated, noLit) {
		return nil, true
	}
	for l, state := range f.states {
		if state == isTrue {
			implied = append(implied, lit(l))
		}
	}
	return implied, false
}
