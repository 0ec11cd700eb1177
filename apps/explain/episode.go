package explain

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/scan"
	"github.com/lratify/lratify/internal/words"
	"github.com/lratify/lratify/refine"
)

// mostRounds is how often a scan may go through its clauses. That is enough for any
// small working set, and hints that are in order need only one round.
const mostRounds = layersUpTo + 2

// An assignment holds the literals that are true.
type assignment map[format.Lit]bool

func (a assignment) isTrue(l format.Lit) bool { return a[l] }

// refutes reports whether propagation conflicts once a clause is assumed false, on top of what is given.
func refutes(slots [][]format.Lit, given assignment, clause []format.Lit) bool {
	assumed := assignment{}
	for _, l := range clause {
		if given[l] || assumed[l] {
			return true
		}
		assumed[l.Not()] = true
	}
	_, conflict := propagate(slots, func(l format.Lit) bool { return given[l.Not()] || assumed[l.Not()] }, func(format.Slot, int) {})
	return conflict
}

// addEpisode adds the episode in which a clause is assumed false, on top of what is given.
// It returns the literals that the episode makes true.
func (s *workingSet) addEpisode(lemma *Lemma, slots [][]format.Lit, given assignment, clause []format.Lit, opening string) (*Episode, assignment) {
	e := Episode{Opening: "Assume nothing.", Closing: "Propagation stops, with no conflict."}
	reached, assumed := assignment{}, []format.Lit(nil)
	isFalse := func(l format.Lit) bool { return given[l.Not()] || reached[l.Not()] }
	for _, l := range clause {
		if e.Refuted = e.Refuted || isFalse(l.Not()); !isFalse(l) {
			reached[l.Not()], assumed = true, append(assumed, l.Not())
		}
	}
	if e.Assumed = s.variables.Export(assumed); len(assumed) > 0 {
		e.Opening = fmt.Sprintf("%s: make %s true.", opening, words.Series(e.Assumed, "and"))
	} else if given != nil {
		e.Opening = opening + "."
	}
	var hints []format.Slot
	var scanned []Tick
	if e.Refuted {
		e.Closing = "That gives a variable both values: a conflict."
	} else {
		reads := 0
		hints, e.Refuted = propagate(slots, isFalse, func(slot format.Slot, units int) {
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
	for _, slot := range hints {
		reason := s.live.find(slots[slot]).Clause
		lemma.Uses = append(lemma.Uses, reason.key)
		open := slices.IndexFunc(slots[slot], func(l format.Lit) bool { return !isFalse(l) })
		if open < 0 {
			e.Conflict, e.Closing = &reason, capital(reason.String())+" is false: a conflict."
			break
		}
		reached[slots[slot][open]] = true
		literal := s.number(slots[slot][open])
		e.Units = append(e.Units, Unit{literal, reason, fmt.Sprintf("%s forces %d.", capital(reason.String()), literal)})
	}
	if s.lockstep != nil {
		e.Runs = &PerLayer[[]Tick]{s.specRun(refine.Literals(clause)), scanRun(scanned, hints, &e), s.fastRun(clause)}
	}
	lemma.Episodes = append(lemma.Episodes, e)
	return &lemma.Episodes[len(lemma.Episodes)-1], reached
}

// propagate is [scan.Engine.Observe], whose order is the easiest to follow. An engine's
// arrays are as long as its largest variable, so the variables are numbered anew.
func propagate(slots [][]format.Lit, isFalse func(format.Lit) bool, reading func(format.Slot, int)) (hints []format.Slot, conflict bool) {
	used, clauses := format.CompactionOf(slices.Concat(slots...)), make([][]format.Lit, len(slots))
	for slot, clause := range slots {
		clauses[slot] = used.ShrinkAll(nil, clause)
	}
	var falsified []format.Lit
	for l := format.Lit(2); int(l>>1) <= len(used); l++ {
		if isFalse(used.Expand(l)) {
			falsified = append(falsified, l)
		}
	}
	engine := scan.New(format.FormulaOf(clauses...), nil)
	engine.Rounds = mostRounds
	return engine.Observe(falsified, reading)
}
