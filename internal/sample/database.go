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

// variables returns both literals of each variable in the set.
func (s set) variables() set { return s | s.negated() }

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
	shared     []Key
	cases      [][]Key // a negated candidate, then its hints
	candidates []entry // of each case; the last may be the lemma
	rup        bool
	failed     []int // the cases that reach no conflict
}

func (j justification) holds() bool { return j.rup || j.cases != nil && len(j.failed) == 0 }

func (j justification) hints() []Key { return slices.Concat(j.shared, slices.Concat(j.cases...)) }

// justify is justifyStep for a lemma with no witness.
func (d *database) justify(lemma spec.Clause, share bool) justification {
	return d.justifyStep(Step{Clause: Clause{Literals: lemma}}, share)
}

// justifyStep tries RUP, and then the lemma's witness or RAT. If share is set, what the
// lemma alone propagates is hinted once for all cases.
func (d *database) justifyStep(lemma Step, share bool) justification {
	own := entry{lemma.Clause, setOf(lemma.Literals)}
	falsified := own.set
	p := d.propagate(falsified)
	j := justification{rup: p.conflict}
	if p.conflict || share {
		j.shared, _ = p.hints()
		falsified = p.falsified
	}
	if p.conflict || own.set == 0 {
		return j
	}
	j.cases = [][]Key{}
	w := lemma.substitution()
	addCase := func(e entry, image set) {
		refuted := d.propagate(falsified | image)
		if !refuted.conflict {
			j.failed = append(j.failed, len(j.cases))
		}
		hints, _ := refuted.hints()
		j.cases, j.candidates = append(j.cases, append([]Key{-e.Key}, hints...)), append(j.candidates, e)
	}
	for _, e := range d.live {
		if image, candidate := w.image(e.set); candidate {
			addCase(e, image)
		}
	}
	if image, _ := w.image(own.set); !w.satisfies(own.set) {
		addCase(own, image)
	}
	return j
}

// has reports whether a clause is live.
func (d *database) has(clause set) bool {
	return slices.ContainsFunc(d.live, func(e entry) bool { return e.set == clause })
}

// without returns a copy that lacks one clause.
func (d *database) without(key Key) database {
	return database{slices.DeleteFunc(slices.Clone(d.live), func(e entry) bool { return e.Key == key })}
}
