package search

// This file restates long lemmas of arithmetic with inequalities.
//
// If one branch says x = 1 and another x = 2, then a lemma with either serves only that branch. One with x ≥ 1 serves both.

import "github.com/lratify/lratify/apps/internal/smt/search/simplex"

// loosen adds a lemma in which each equality gives way to a bound, if its variable has other equalities.
// The bound is loose enough for all of those, for as long as the contradiction has room.
func (e *Engine) loosen(premises []simplex.Premise) {
	var total simplex.Value // the premises say that 0 is at most this
	for _, p := range premises {
		total.AddMultiple(p.Coefficient, e.boundOf(p))
	}
	changed := false
	for i, p := range premises {
		c := e.atoms[p.Reason>>1].comparison
		if !c.isEquality {
			continue
		}
		bound, hasRival := e.boundOf(p), false
		for _, rival := range e.comparisons[c.variable] {
			if !rival.isEquality || rival.compare(c) == 0 {
				continue
			}
			gap, looser := rival.bounds[0].Sub(*bound), total
			looser.AddMultiple(p.Coefficient, &gap)
			if hasRival = true; looser.Cmp(&total) > 0 && looser.Cmp(&simplex.Value{}) < 0 {
				bound, total = &rival.bounds[0], looser
			}
		}
		if hasRival {
			var limit simplex.Value
			limit.AddMultiple(p.Coefficient, bound)
			premises[i].Reason, changed = e.literal(e.atMost(simplex.AddMultiple(nil, nil, p.Coefficient, e.formOf(p.Reason)), limit)), true
		}
	}
	if changed {
		e.addLemma(e.recordFarkas(premises), false)
	}
}
