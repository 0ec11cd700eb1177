package explain

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
	"github.com/lratify/lratify/internal/words"
)

// mostRounds is how often a scan may go through its clauses. That is enough for any
// small working set, and hints that are in order need only one round.
const mostRounds = layersUpTo + 2

// An assignment holds the literals that are true. A nil one has none.
type assignment struct {
	holds []bool // by literal
	trail []format.Lit
}

func (a *assignment) isTrue(l format.Lit) bool {
	return a != nil && int(l) < len(a.holds) && a.holds[l]
}

func (a *assignment) assign(l format.Lit) {
	table.Extend(&a.holds, int(l)+1)
	a.holds[l], a.trail = true, append(a.trail, l)
}

// falsify starts afresh, and makes those literals false that are not given to be. It reports whether one is true.
func (a *assignment) falsify(lits []format.Lit, given *assignment) (conflict bool) {
	for _, l := range a.trail {
		a.holds[l] = false
	}
	a.trail = a.trail[:0]
	for _, l := range lits {
		if conflict = conflict || given.isTrue(l) || a.isTrue(l); !given.isTrue(l.Not()) && !a.isTrue(l.Not()) {
			a.assign(l.Not())
		}
	}
	return conflict
}

// refutes reports whether propagation conflicts once an image is assumed false, on top of the lemma.
func (s *scratch) refutes(slots []clause, image []format.Lit) bool {
	if s.further.falsify(image, &s.reached) {
		return true
	}
	_, conflict := s.propagate(slots, &s.reached, image, func(format.Slot, int) {})
	return conflict
}

// addEpisode adds the episode in which some literals are assumed false, on top of what is given.
// It leaves those that the episode makes true in reached.
func (s *workingSet) addEpisode(lemma *Lemma, slots []clause, given, reached *assignment, lits []format.Lit, opening string) *Episode {
	e := Episode{Opening: "Assume nothing.", Closing: "Propagation stops, with no conflict.", Refuted: reached.falsify(lits, given)}
	if e.Assumed = s.variables.Export(reached.trail); len(e.Assumed) > 0 {
		e.Opening = opening + ": make " + words.Series(e.Assumed, "and") + " true."
	} else if given != nil {
		e.Opening = opening + "."
	}
	var hints []format.Slot
	var scanned []Tick
	if e.Refuted {
		e.Closing = "That gives a variable both values: a conflict."
	} else {
		reads := 0
		hints, e.Refuted = s.propagate(slots, given, lits, func(slot format.Slot, units int) {
			if reads++; s.lockstep == nil {
				return
			}
			if units == len(scanned) {
				scanned = append(scanned, Tick{Reason: -1})
			}
			scanned[units].read(int(slot))
		})
		if !s.small && reads > 0 && reads == mostRounds*len(slots) {
			e.Closing = fmt.Sprintf("The clauses are far from the order in which they become units, so propagation is given up after %d rounds.", mostRounds)
		}
	}
	e.Units, lemma.Uses = slices.Grow(e.Units, max(0, len(hints)-1)), slices.Grow(lemma.Uses, len(hints))
	for _, slot := range hints {
		reason := &s.live.entryOf(slots[slot]).Clause
		lemma.Uses = append(lemma.Uses, reason.key)
		open := slices.IndexFunc(slots[slot].lits, func(l format.Lit) bool { return !reached.isTrue(l.Not()) && !given.isTrue(l.Not()) })
		if open < 0 {
			e.Conflict, e.Closing = reason, capital(reason.String())+" is false: a conflict."
			break
		}
		reached.assign(slots[slot].lits[open])
		e.Units = append(e.Units, Unit{s.number(slots[slot].lits[open]), reason})
	}
	if s.lockstep != nil {
		e.Runs = &PerLayer[[]Tick]{s.specRun(lits), scanRun(scanned, hints, &e), s.fastRun(lits)}
	}
	lemma.Episodes = append(lemma.Episodes, e)
	return &lemma.Episodes[len(lemma.Episodes)-1]
}

// propagate is [scan.Engine.Observe], whose order is the easiest to follow. Of what is given it
// passes on only the variables in the slots, as a long lemma may have many images with few hints.
func (s *scratch) propagate(slots []clause, given *assignment, falsified []format.Lit, reading func(format.Slot, int)) (hints []format.Slot, conflict bool) {
	s.scanned, falsified = s.scanned[:0], slices.Clip(falsified)
	for _, c := range slots {
		if s.scanned = append(s.scanned, c.lits); given == nil {
			continue
		}
		for _, l := range c.lits {
			if given.isTrue(l) {
				falsified = append(falsified, l.Not())
			} else if given.isTrue(l.Not()) {
				falsified = append(falsified, l)
			}
		}
	}
	s.scan.Rounds = mostRounds
	s.scan.Borrow(s.scanned)
	return s.scan.Observe(falsified, reading)
}
