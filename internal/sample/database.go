package sample

import (
	"math/bits"
	"slices"

	"github.com/lratify/lratify/spec"
)

// A set of literals has bit 2v for the variable v, and bit 2v+1 for its negation.
// An assignment is the set of its false literals.
type set uint64

func only(l spec.Literal) set { return 1 << max(2*l, 1-2*l) }

func setOf(clause spec.Clause) (s set) {
	for _, l := range clause {
		s |= only(l)
	}
	return s
}

func (s set) negated() set {
	const even = 0x5555555555555555
	return s&even<<1 | s>>1&even
}

func (s set) size() int           { return bits.OnesCount64(uint64(s)) }
func (s set) contradictory() bool { return s&s.negated() != 0 }

func (s set) literals() (clause spec.Clause) {
	for ; s != 0; s &= s - 1 {
		bit := spec.Literal(bits.TrailingZeros64(uint64(s)))
		clause = append(clause, bit/2*(1-2*(bit&1)))
	}
	return clause
}

type entry struct {
	Clause
	set set
}

// A database holds the live clauses of a proof that is being generated, oldest first.
type database struct{ live []entry }

// A propagation is an assignment with the units that extended it.
type propagation struct {
	falsified set
	used      []entry // the units in order, and then the conflict
	forced    []set   // by each of them; none by the conflict
	conflict  bool
}

func (d *database) propagate(falsified set) propagation {
	p := propagation{falsified: falsified, conflict: falsified.contradictory()}
	for changed := !p.conflict; changed; {
		changed = false
		for _, e := range d.live {
			open := e.set &^ p.falsified
			if open&(open-1) != 0 || open.negated()&p.falsified != 0 {
				continue
			}
			p.used, p.forced = append(p.used, e), append(p.forced, open)
			if open == 0 {
				p.conflict = true
				return p
			}
			p.falsified, changed = p.falsified|open.negated(), true
		}
	}
	return p
}

// hints returns the clauses that the conflict rests on, or else all the units,
// and the false literals in them.
func (p propagation) hints() (hints []Key, needed set) {
	for i, e := range slices.Backward(p.used) {
		if !p.conflict || p.forced[i] == 0 || p.forced[i].negated()&needed != 0 {
			hints, needed = append(hints, e.Key), needed|e.set&^p.forced[i]
		}
	}
	slices.Reverse(hints)
	return hints, needed
}

// solve extends an assignment to a solution, by plain backtracking.
func (d *database) solve(falsified set) (set, bool) {
	p := d.propagate(falsified)
	if p.conflict {
		return 0, false
	}
	for _, e := range d.live {
		if open := e.set &^ p.falsified; e.set&p.falsified.negated() == 0 {
			choice := open & -open
			if solution, ok := d.solve(p.falsified | choice.negated()); ok {
				return solution, true
			}
			return d.solve(p.falsified | choice)
		}
	}
	return p.falsified, true
}

func (d *database) satisfiable() bool {
	_, ok := d.solve(0)
	return ok
}

// A justification is a lemma's hints, as far as they go.
type justification struct {
	shared []Key
	cases  [][]Key // a negated candidate, then its hints
	rup    bool
	failed []int // the cases that reach no conflict
}

func (j justification) holds() bool { return j.rup || j.cases != nil && len(j.failed) == 0 }

func (j justification) hints() []Key { return slices.Concat(j.shared, slices.Concat(j.cases...)) }

// justify tries RUP and then RAT. If share is set, what the lemma alone
// propagates is hinted once for all cases.
func (d *database) justify(lemma spec.Clause, share bool) justification {
	falsified := setOf(lemma)
	p := d.propagate(falsified)
	j := justification{rup: p.conflict}
	if p.conflict || share {
		j.shared, _ = p.hints()
		falsified = p.falsified
	}
	if p.conflict || len(lemma) == 0 {
		return j
	}
	j.cases = [][]Key{}
	for _, e := range d.live {
		if negatedPivot := only(-lemma[0]); e.set&negatedPivot != 0 {
			resolved := d.propagate(falsified | e.set&^negatedPivot)
			if !resolved.conflict {
				j.failed = append(j.failed, len(j.cases))
			}
			hints, _ := resolved.hints()
			j.cases = append(j.cases, append([]Key{-e.Key}, hints...))
		}
	}
	return j
}

// without returns a copy that lacks one clause.
func (d *database) without(key Key) database {
	return database{slices.DeleteFunc(slices.Clone(d.live), func(e entry) bool { return e.Key == key })}
}
