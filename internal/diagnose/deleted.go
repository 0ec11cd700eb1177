package diagnose

// This file looks for deleted clauses with which a lemma would hold.

import (
	"iter"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/propagate"
)

const (
	maxPasses     = 16 // over all of the deleted clauses, for one image
	maxCandidates = 8  // that get such a search
)

type deletions = iter.Seq2[[]format.Lit, format.Position]

// searchDeletedForEach is searchDeleted for every candidate. It returns no clauses if one stays failing.
func (d *diagnosis) searchDeletedForEach(deleted deletions, failing [][]format.Lit) (all []Clause) {
	if len(failing) > maxCandidates {
		return nil
	}
	isNewCandidate := func(c Clause) bool { return c.Deleted && slices.ContainsFunc(c.Literals, d.substitution.Endangers) }
	for _, candidate := range failing {
		used := d.searchDeleted(deleted, candidate)
		if len(used) == 0 || slices.ContainsFunc(used, isNewCandidate) {
			return nil
		}
		all = append(append(all, d.live(candidate)...), used...)
	}
	return all
}

// searchDeleted looks for deleted clauses that lead on to a conflict, with the
// candidate's image assumed false too. It returns every clause that the
// conflict rests on, or none if it finds no conflict.
func (d *diagnosis) searchDeleted(deleted deletions, candidate []format.Lit) []Clause {
	defer d.Backtrack(len(d.Trail))
	d.Work = 0 // each of the few searches has a budget of its own
	d.refuteImage(candidate)
	if clause, found := d.enoughAlone(deleted); found {
		d.restore(clause.Literals, clause.Position)
	}
	for pass, acted := 0, true; acted && !d.Conflicting && pass < maxPasses && d.ctx.Err() == nil; pass++ {
		acted = false
		for clause, at := range deleted {
			acted = d.restore(clause, at) || acted
		}
	}
	if !d.Conflicting || d.Falsified == format.NoSlot {
		return nil
	}
	conflict := d.clauses[d.Falsified]
	return append(d.reasons(conflict.Literals), conflict)
}

// forced returns the literal that a clause would make true, or NoLit for a false
// clause. It is not ok if the clause would do nothing.
func (d *diagnosis) forced(clause []format.Lit) (l format.Lit, ok bool) {
	status, l := d.StatusOf(clause)
	return l, status == propagate.Conflict || status == propagate.Unit && !d.IsFalse(l.Not())
}

// restore lets a deleted clause act once, and reports whether it did.
func (d *diagnosis) restore(clause []format.Lit, at format.Position) bool {
	if _, ok := d.forced(clause); !ok || d.Conflicting {
		return false
	}
	d.Apply(d.store(Clause{Literals: clause, Deleted: true, Position: at}))
	d.Propagate()
	return true
}

// enoughAlone returns the clause, deleted last, that leads to a conflict by itself.
func (d *diagnosis) enoughAlone(deleted deletions) (latest Clause, found bool) {
	enough := map[format.Lit]bool{format.NoLit: true} // by the literal that a clause forces
	for clause, at := range deleted {
		l, ok := d.forced(clause)
		if !ok {
			continue
		}
		if _, tried := enough[l]; !tried && !d.spent() {
			enough[l] = d.wouldRefute([]format.Lit{l.Not()})
		}
		if enough[l] {
			latest, found = Clause{Literals: format.Set(clause), Position: at}, true
		}
	}
	return latest, found
}
