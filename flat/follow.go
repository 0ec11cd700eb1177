package flat

// This file follows hints. A literal of a hint is open if it is not false.

// step takes one hint for a unit, and returns Stalled and its open literal if it is one.
// It returns Accepted if the hint is a conflict. A clause may repeat its open literal.
func (a *assignment) step(rows []row, blocks []block, hint Slot) (Outcome, Lit) {
	n := size(rows, blocks, hint)
	if n == 0 {
		return HintAbsent, noLit
	}
	forced := noLit
	for i := range n {
		l := literal(rows, blocks, hint, i)
		if a.stamps[l] == a.now || l == forced {
			continue
		}
		if forced != noLit {
			return HintNotUnit, noLit
		}
		forced = l
	}
	if forced == noLit {
		return Accepted, noLit
	}
	return Stalled, forced
}

// followOnTrail takes each hint for a unit, and returns Accepted at one that is a conflict.
// What it finds goes on the trail.
func (a *assignment) followOnTrail(rows []row, blocks []block, hints []Slot) (Outcome, Slot) {
	for _, hint := range hints {
		outcome, forced := a.step(rows, blocks, hint)
		if outcome == Accepted {
			return Accepted, NoSlot
		}
		if outcome != Stalled {
			return outcome, hint
		}
		a.falsify(forced.Not())
	}
	return Stalled, NoSlot
}

// follow is followOnTrail with no trail, and is where the kernel spends its time.
//
// It counts a hint's open literals and keeps the last, with no branch on any of them, as
// that would be mispredicted. Only a hint that has several is left to step.
func (a *assignment) follow(rows []row, blocks []block, hints []Slot) (Outcome, Slot) {
	now := a.now
	for _, hint := range hints {
		if int(hint) >= len(rows) || rows[hint].rest == 0 {
			return HintAbsent, hint
		}
		r := rows[hint]
		seen := tally(a.stamps, now, r.a, scan{0, r.a})
		seen = tally(a.stamps, now, r.b, seen)
		seen = tally(a.stamps, now, r.c, seen)
		if r.rest >= firstBlock {
			seen = tallyBlocks(a.stamps, now, blocks, int(r.rest), seen)
		}
		if seen.open != 1 {
			if seen.open == 0 {
				return Accepted, NoSlot
			}
			outcome, _ := a.step(rows, blocks, hint)
			if outcome != Stalled {
				return HintNotUnit, hint
			}
		}
		a.stamps[uint32(seen.last.Not())] = now
	}
	return Stalled, NoSlot
}

// A scan is what has been seen so far of a hint's open literals.
type scan struct {
	open int // how many there are
	last Lit // never the index of a read, or the compiler would branch to choose it
}

// tally adds a literal, if it is open, to the count of open ones, and makes it the last.
func tally(stamps []uint16, now uint16, l Lit, seen scan) scan {
	if stamps[uint32(l)] != now {
		seen = scan{seen.open + 1, l}
	}
	return seen
}

// tallyBlocks is tally for the blocks of one clause. It reads them in place, as a copy
// would go through memory.
func tallyBlocks(stamps []uint16, now uint16, blocks []block, first int, seen scan) scan {
	for passed := range len(blocks) - first {
		i := first + passed
		seen = tally(stamps, now, blocks[i].a, seen)
		seen = tally(stamps, now, blocks[i].b, seen)
		seen = tally(stamps, now, blocks[i].c, seen)
		seen = tally(stamps, now, blocks[i].d, seen)
		seen = tally(stamps, now, blocks[i].e, seen)
		seen = tally(stamps, now, blocks[i].f, seen)
		seen = tally(stamps, now, blocks[i].g, seen)
		if blocks[i].left <= inBlock {
			return seen
		}
	}
	return seen
}
