package fast

import (
	"slices"

	"github.com/lratify/lratify/internal/lanes"
)

// A laneFinder finds the RUP hints of a whole stretch at once, just before its worker undoes that stretch.
type laneFinder struct {
	history *history
	live    *liveSet

	propagator *lanes.Propagator // nil until it is first used
	ids        []id              // by slot: the clause that the propagator has there, or noID
	solved     stretch

	work, upkeep int64 // of searching, and of following the clauses
	buffer       []lit
	prefetched   lit
}

// solve searches a stretch, with up to so much work. The events are those that
// have yet to be undone, and the last of them belong to the stretch.
func (f *laneFinder) solve(s stretch, events int, budget int64) {
	h := f.history
	f.catchUp()
	for e := range h.backFrom(events, s.earliest) {
		if e.action() == deleted {
			f.prefetched ^= h.touch(e.id())
		}
	}
	for e := range h.backFrom(events, s.earliest) {
		if f.upkeep += laneChangeWork; e.action() == deleted {
			f.insert(e.slot, e.id(), nonCore)
		} else if e.adds() {
			f.buffer, _ = h.literals(e.id(), f.buffer)
			f.propagator.Undo(e.slot, f.buffer, e.action() == added && !h.given.has(e.id()))
			f.ids[e.slot] = noID
		}
	}
	f.work += f.propagator.Solve(budget)
	f.solved = s
}

// catchUp makes the clauses and their tiers those of the live set.
func (f *laneFinder) catchUp() {
	if h := f.history; f.propagator == nil {
		f.propagator, f.ids = lanes.New(h.variables, h.slots), slices.Repeat([]id{noID}, h.slots)
	}
	changes := f.live.changes(byLanes)
	f.prefetched ^= f.history.prefetch(f.live, changes, f.ids)
	for _, s := range changes {
		clause, tier := f.live.ids[s], f.live.tier(s)
		if f.ids[s] != clause {
			f.propagator.Remove(s)
			f.insert(s, clause, tier)
			f.upkeep += laneChangeWork
		} else if tier == core {
			f.propagator.Promote(s)
			f.upkeep += laneChangeWork
		}
	}
}

// insert leaves out a unit clause that only repeats a fact, so that no lemma comes to need it.
func (f *laneFinder) insert(s slot, clause id, tier int) {
	if f.ids[s] = clause; clause == noID {
		return
	}
	if f.buffer, _ = f.history.literals(clause, f.buffer); len(f.buffer) > 1 || f.history.statesFact(clause, f.buffer) {
		f.propagator.Insert(s, f.buffer, tier == core)
	}
}

// hints returns those of a lemma, if the last search settled it.
func (f *laneFinder) hints(lemma id) (hints []slot, ok bool) {
	if f.propagator == nil || lemma < f.solved.earliest || lemma > f.solved.latest {
		return nil, false
	}
	return f.propagator.Hints(int(f.solved.latest - lemma))
}
