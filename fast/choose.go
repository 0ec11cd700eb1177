package fast

import (
	"github.com/lratify/lratify/internal/lanes"
)

// A Finder is a way to find hints in a backward check.
type Finder int

const (
	// Auto takes, for each stretch of lemmas, the way that seems to be less work.
	Auto Finder = iota

	// Watches checks one lemma at a time, by watched literals.
	Watches

	// Lanes checks up to 256 lemmas at once, and leaves to Watches those that are not RUP.
	// It is the same as Watches where a proof has over 32,767 variables, or where
	// the build has vector instructions and the processor lacks AVX2.
	Lanes
)

// usable returns the finder, or Watches if the lanes cannot be used.
func (h *history) usable(finder Finder) Finder {
	if h.variables > lanes.MaxVariable || !lanes.Available() {
		return Watches
	}
	return finder
}

// A tally is what a stretch has cost so far.
type tally struct {
	size, passed int  // lemmas
	fresh        bool // no other worker has searched it
	byLanes      bool // the lanes have taken over

	watchWork, watchHints int64 // before that
	laneWork, laneHints   int64 // since, with the watches' work on what the lanes left
}

// add counts a lemma that was worth a search.
func (t *tally) add(watchWork, hints int64) {
	if t.byLanes {
		t.laneWork, t.laneHints = t.laneWork+watchWork, t.laneHints+hints
	} else {
		t.watchWork, t.watchHints = t.watchWork+watchWork, t.watchHints+hints
	}
}

// A chooser decides when a worker uses the lanes.
//
// A batch costs much the same however many of its lemmas are needed, and however easy they
// are. With watches the cost swings tenfold, as the solver goes from searching to simplifying. So
// a stretch starts with watches, and the lanes take over once the rest seems to cost more
// than a batch. They keep the next stretches for as long as their hints say that watches would cost more.
type chooser struct {
	finder Finder

	batch   int64 // the work of a batch, lately; 0 before the first
	perHint int64 // the watches' work for a hint, lately
	saved   int64 // what the watches would have taken for the last stretch, if the lanes had it; or else 0

	// An estimate is renewed only when its finder is used. These say how long ago
	// that was, as the other finder's work.
	sinceLanes, sinceWatches int64
}

const (
	// margin is the percentage of a batch's work that the watches must exceed. The hints of
	// the lanes make the core a few percent larger, and they are not worth a small gain.
	margin = 140

	// The watches first do a sample of a stretch: this many times less work than a batch.
	sample = 8

	// These count in batches' work. The lanes get their first try after the watches have
	// done so much, as their copy of the clauses has to be built. After that, each finder
	// gets a trial once in so long, however bad it seems.
	firstTry   = 8
	laneTrial  = 48
	watchTrial = 192
)

// mostLaneWork bounds a batch when the lanes have been asked for by name.
const mostLaneWork = 1 << 30

// laneBudget returns how much work the lanes may do on the rest of a stretch, or 0 if
// the watches are to go on. So many clauses are live.
func (c *chooser) laneBudget(t tally, clauses int) int64 {
	switch {
	case c.finder == Lanes && t.fresh:
		return mostLaneWork
	case c.finder != Auto:
		return 0
	case t.passed == 0 && t.fresh && 100*c.saved > margin*c.batch && c.sinceWatches < watchTrial*c.batch:
		return 2 * c.saved
	case t.passed == 0:
		return 0
	}
	batch := c.batch
	if batch == 0 {
		if batch = lanes.Estimate(clauses); c.sinceLanes+t.watchWork < firstTry*batch {
			return 0
		}
	}
	if c.sinceLanes > laneTrial*batch {
		batch /= 2
	}
	left := t.watchWork * int64(t.size-t.passed) / int64(t.passed)
	if t.watchWork < batch/sample || 100*left < margin*batch {
		return 0
	}
	return 2 * left
}

// learn takes in a stretch that is done.
func (c *chooser) learn(t tally) {
	if !t.byLanes {
		if c.sinceLanes += t.watchWork; t.fresh {
			c.saved = 0
		}
		return
	}
	if t.watchHints > 0 {
		c.perHint, c.sinceWatches = t.watchWork/t.watchHints, 0
	}
	if c.batch == 0 || c.sinceLanes > laneTrial*c.batch {
		c.batch = t.laneWork
	}
	c.batch += (t.laneWork - c.batch) / 4
	c.saved = t.watchWork + c.perHint*t.laneHints
	c.sinceLanes, c.sinceWatches = 0, c.sinceWatches+t.laneWork
}
