package fast

// This file is for a speculative SR check: that of a worker whose core lacks the latest marks. Any live
// candidate may be needed, so the worker gives the coordinator a spare case for each one outside its core.

import (
	"errors"
	"slices"
)

// errDeclined ends a speculative search that would cost too much.
var errDeclined = errors.New("the search is left to the coordinator")

// mostSpares returns how many spare cases a lemma may have beside so many others. With no limit,
// each of many lemmas could get a case for each of many clauses that are never needed.
func (p *propagator) mostSpares(others int) int {
	if len(p.witness) == 0 {
		return others + 16
	}
	return 64*others + 1024 // a symmetry moves many clauses, and the core may have few of them yet
}

// affordsSpares reports whether the candidates outside the core may be listed. Most solvers' proofs have few RAT
// lemmas, and for those the lists are not worth making until the failed RUP checks have cost as much.
func (p *propagator) affordsSpares() bool {
	if len(p.witness) > 0 {
		return true
	}
	cost := occurrenceWork * int64(p.tiers[nonCore].unlisted())
	if cost > p.wasted {
		return false
	}
	p.wasted -= cost
	return true
}

// addSpares adds the spare cases. Most will not be needed, so it takes only those that need no
// propagation and no further common hint. It leaves the others as failed.
func (p *propagator) addSpares() error {
	done := len(p.candidates)
	if !p.listTier(nonCore, done+p.mostSpares(done)) {
		return errDeclined
	}
	isKnownTrue := func(l lit) bool { return p.values[l.Not()]&isSeen != 0 }
	for _, candidate := range p.candidates[done:] {
		if p.setImage(p.clause(candidate)) || slices.ContainsFunc(p.image, isKnownTrue) {
			p.cases.add(candidate, nil)
		} else {
			p.cases.add(candidate, []slot{p.guessConflict()})
		}
	}
	return nil
}
