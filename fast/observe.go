package fast

import (
	"slices"

	"github.com/lratify/lratify/format"
)

// A Visit is what propagation did with one watch.
type Visit struct {
	Clause  format.Slot
	Blocked bool          // its blocker was true, so the clause was not read
	Watched [2]format.Lit // the clause's watched literals afterwards
	Implied format.Lit    // the literal that the clause forced, or 0
}

// Observe assumes the clause false, propagates as for a lemma, and undoes it all,
// though watches stay where they have moved. It returns a Visit for each watch on
// the way. If there is a conflict among the watches, the last Visit is to that clause.
//
// It compares each list before and after its visit, so that propagation itself
// records nothing. That is exact for lists of at most 256 watches, one batch.
func (f *Forward) Observe(clause []format.Lit) (visits []Visit, conflict bool) {
	clause, _ = f.normalize(clause)
	defer f.backtrack(0)
	if f.conflict != noSlot || f.assumeFalse(clause) != noLit {
		return nil, true
	}
	t := &f.tiers[core]
	for next := 0; next < len(f.trail); next++ {
		falsified, before := f.trail[next].falsified, len(f.trail)
		watches := slices.DeleteFunc(slices.Clone(t.watches.of(falsified)), func(w watch) bool { return t.dead(w.clause) })
		blocked := make([]bool, len(watches))
		for i, w := range watches {
			blocked[i] = f.values[w.blocker] == isTrue
		}
		falseClause := f.visit(core, falsified, isTrue)
		implied := map[ref]lit{}
		for _, entry := range f.trail[before:] {
			implied[entry.reason] = entry.falsified.Not()
		}
		for i, w := range watches {
			visit := Visit{Clause: t.slot(w.clause), Blocked: blocked[i], Watched: [2]lit(t.literals(w.clause))}
			visit.Implied = implied[refTo(core, w.clause)]
			if visits = append(visits, visit); falseClause == refTo(core, w.clause) {
				return visits, true
			}
		}
	}
	return visits, false
}
