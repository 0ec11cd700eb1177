package fast

import (
	"cmp"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/index"
)

// A Snapshot is a copy of a Forward's state between steps, for package refine
// to check. It shares no memory with the engine.
type Snapshot struct {
	Tier // all live clauses
	Assignment

	Free     []format.Slot
	Conflict format.Slot // a clause that the facts falsify, or NoSlot
	Index    Index
}

// A WorkerSnapshot is a copy of a backward worker's state, just after it has gone
// back through a lemma of the proof. Lemmas are named by their numbers among all
// clauses, in order of addition.
type WorkerSnapshot struct {
	Core, NonCore Tier
	Assignment    // the Reason of each fact is its unit clause

	Lemma    uint32
	MarkedBy []uint32 // by slot: the last lemma for which any worker has marked the clause, or 0
}

// An Assignment shows which literals have values.
type Assignment struct {
	Facts []Fact // oldest first

	// Leftover lists the literals that are on the trail, have a scratch flag set,
	// or have a value without being fixed. There should be none.
	Leftover []format.Lit
}

// A Tier shows a set of clauses that are propagated together. Clauses are named
// by slot. The watches and occurrences of deleted clauses, which stay until the
// next garbage collection, are not shown.
type Tier struct {
	Clauses [][]format.Lit // by slot, watched literals first; nil if the tier has none there
	Watches []Watch
	Arena   Arena

	// The occurrence lists are brought up to date only for a RAT check.
	Occurrences [][]format.Slot // by literal: the listed clauses that contain it
	Unlisted    []format.Slot   // the clauses that are newer than the lists

	// A worker's core keeps most binary and ternary clauses in lists of their own,
	// and does not watch those.
	Short        [][]ShortEntry            // by literal
	ShortIndices map[format.Slot][3]uint32 // for each such clause, where it is in the list of each of its literals
}

// A ShortEntry stands for a binary or ternary clause in the list of one of its literals.
type ShortEntry struct {
	Clause format.Slot   // NoSlot if it has been deleted
	Next   [2]format.Lit // the two literals that follow the list's own in the clause, cyclically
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
	s := Snapshot{Tier: f.copyTier(core), Free: slices.Clone(f.free), Conflict: f.conflict}
	s.Assignment = f.copyAssignment(func(l lit) fact { return f.facts[l>>1] })
	s.Index = f.copyIndex(s.Clauses)
	s.Leftover = append(s.Leftover, s.Index.Marked...)
	return s
}

func (w *worker) snapshot(lemma id) WorkerSnapshot {
	f := &w.watches
	f.catchUp()
	s := WorkerSnapshot{Core: f.copyTier(core), NonCore: f.copyTier(nonCore), Lemma: uint32(lemma)}
	s.Assignment = f.copyAssignment(func(l lit) fact {
		unit := w.history.units[l>>1]
		return fact{reason: unit.slot, unit: unit.slot, order: int64(unit.id)}
	})
	for _, clause := range w.live.ids {
		s.MarkedBy = append(s.MarkedBy, uint32(w.markedBy[clause]))
	}
	return s
}

func (p *propagator) copyAssignment(factOf func(lit) fact) (a Assignment) {
	for _, entry := range p.trail {
		a.Leftover = append(a.Leftover, entry.falsified)
	}
	for l := range lit(len(p.values)) {
		switch [2]value{p.values[l], p.values[l.Not()]} {
		case [2]value{}, [2]value{isFalse | isFixed, isTrue}:
		case [2]value{isTrue, isFalse | isFixed}:
			fact := factOf(l)
			a.Facts = append(a.Facts, Fact{Literal: l, Reason: fact.reason, Unit: fact.unit, Order: fact.order})
		default:
			a.Leftover = append(a.Leftover, l)
		}
	}
	slices.SortFunc(a.Facts, func(a, b Fact) int { return cmp.Compare(a.Order, b.Order) })
	return a
}

func (p *propagator) copyTier(tier int) Tier {
	t := &p.tiers[tier]
	view := Tier{Clauses: make([][]lit, len(p.refs)), Watches: t.copyWatches(), Arena: p.copyArena(tier)}
	for s, r := range p.refs {
		if r != noRef && r.tier() == tier {
			view.Clauses[s] = slices.Clone(p.literals(r))
		}
	}
	view.Occurrences, view.Unlisted = t.copyOccurrences()
	if t.short != nil {
		view.Short, view.ShortIndices = t.copyShort()
	}
	return view
}

func (t *tier) copyWatches() (watches []Watch) {
	for l := range lit(len(t.watches.spans)) {
		for _, w := range t.watches.of(l) {
			if !t.dead(w.clause) {
				watches = append(watches, Watch{Clause: t.slot(w.clause), Literal: l, Blocker: w.blocker})
			}
		}
	}
	return watches
}

func (t *tier) copyShort() ([][]ShortEntry, map[slot][3]uint32) {
	entries, indices := make([][]ShortEntry, len(t.short.spans)), map[slot][3]uint32{}
	for l := range entries {
		for _, e := range t.short.of(lit(l)) {
			entry := ShortEntry{Clause: t.slot(e.clause), Next: [2]lit{e.a, e.b}}
			if t.dead(e.clause) {
				entry.Clause = noSlot
			}
			entries[l] = append(entries[l], entry)
		}
	}
	for at := range t.live(0) {
		if s := t.slot(at); t.short.indices[s][0] != unlisted {
			indices[s] = t.short.indices[s]
		}
	}
	return entries, indices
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

func (p *propagator) copyArena(tier int) Arena {
	t := &p.tiers[tier]
	view := Arena{Size: len(t.arena), Dead: len(t.arena), Garbage: t.garbage}
	for at, clause := range t.live(0) {
		s := t.slot(at)
		if p.refs[s] != refTo(tier, at) {
			s = noSlot
		}
		view.Live, view.Dead = append(view.Live, s), view.Dead-header-len(clause)
	}
	return view
}

// copyOccurrences reads the lists directly, because holding would update them.
func (t *tier) copyOccurrences() (occurrences [][]slot, unlisted []slot) {
	o := &t.occurrences
	occurrences = make([][]slot, len(o.spans))
	for l := range occurrences {
		for _, at := range o.of(lit(l)) {
			if o.listed > 0 && !t.dead(at) {
				occurrences[l] = append(occurrences[l], t.slot(at))
			}
		}
	}
	for at := range t.live(o.listed) {
		unlisted = append(unlisted, t.slot(at))
	}
	return occurrences, unlisted
}

// Propagate assumes the literals, propagates as for a lemma, and undoes it all,
// though watches stay where they have moved. It returns the literals that were
// true, the facts among them, unless there was a conflict.
func (f *Forward) Propagate(assumptions []format.Lit) (implied []format.Lit, conflict bool) {
	negated, _ := f.normalize(format.Negate(assumptions))
	defer f.backtrack(0)
	if f.conflict != noSlot || f.refute(negated) {
		return nil, true
	}
	for l, value := range f.values {
		if value == isTrue {
			implied = append(implied, lit(l))
		}
	}
	return implied, false
}
