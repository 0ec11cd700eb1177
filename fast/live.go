package fast

import "slices"

// A liveSet says which clauses are live at a worker's place in the history, and which
// of them are in its core. It holds no literals. Each finder has its own copy of the
// clauses, and catches up with the changes only when it is about to search. So passing a
// stretch that another worker has searched, or that the other finder has, costs little.
type liveSet struct {
	ids    []id    // by slot; noID if it is free
	states []state // by slot
	size   int

	changed [2][]slot // by follower: the slots in which it may be out of date; nil until it first asks

	restored [neighbourhood]clauseAt // the clauses restored last, in a ring
	restores int                     // how many there have been in all
}

// A clauseAt names a clause, and its slot. At another place in the history, the slot may hold another.
type clauseAt struct {
	id   id
	slot slot
}

// A state is a set of flags for one slot.
type state uint8

// A follower is one of the two finders. Its state flag says that the slot is in its list of changes.
type follower uint8

const (
	byWatches follower = iota
	byLanes
)

const (
	listed   state = 1<<byWatches | 1<<byLanes // it is in both followers' lists of changes
	isInCore state = 4                         // a needed lemma uses it, or one that the worker has guessed to be needed
	isMarked state = 8                         // it is known to be needed, and so is in the core
)

// newLiveSet returns the clauses as they are at the conflict, with the empty clause as the whole core.
func newLiveSet(h *history) *liveSet {
	l := &liveSet{ids: slices.Clone(h.live), states: slices.Repeat([]state{listed}, h.slots)}
	for _, clause := range l.ids {
		if clause != noID {
			l.size++
		}
	}
	l.mark(h.slot(h.goal))
	return l
}

func (l *liveSet) tier(s slot) int {
	if l.states[s]&isInCore != 0 {
		return core
	}
	return nonCore
}

func (l *liveSet) holds(m clauseAt) bool { return l.ids[m.slot] == m.id }

// restore undoes a deletion.
func (l *liveSet) restore(e event) {
	l.ids[e.slot], l.restored[l.restores%neighbourhood] = e.id(), clauseAt{e.id(), e.slot}
	l.size, l.restores = l.size+1, l.restores+1
	l.change(e.slot, 0)
}

// remove undoes an addition, and returns the state that the lemma had.
func (l *liveSet) remove(e event) (was state) {
	was = l.states[e.slot]
	l.ids[e.slot], l.size = noID, l.size-1
	l.change(e.slot, 0)
	return was
}

// promote moves a clause to the core.
func (l *liveSet) promote(s slot) {
	if l.tier(s) != core {
		l.change(s, isInCore)
	}
}

// mark is promote for a clause that is known to be needed.
func (l *liveSet) mark(s slot) {
	l.promote(s)
	l.states[s] |= isMarked
}

// change gives a slot a new state, and lists it for each follower that does not have it listed.
func (l *liveSet) change(s slot, to state) {
	for f := range l.changed {
		if l.states[s]&(1<<f) == 0 {
			l.changed[f] = append(l.changed[f], s)
		}
	}
	l.states[s] = to | listed
}

// changes returns each slot that has changed since the follower last asked, once. The first time,
// that is all of them. The result is valid until the next change.
func (l *liveSet) changes(f follower) []slot {
	slots := l.changed[f]
	if slots == nil {
		slots = make([]slot, len(l.ids))
		for s := range slots {
			slots[s] = slot(s)
		}
	}
	for _, s := range slots {
		l.states[s] &^= 1 << f
	}
	l.changed[f] = slots[:0]
	return slots
}
