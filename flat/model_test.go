package flat

import (
	"maps"
	"slices"

	"github.com/lratify/lratify/spec"
)

// A model is what a Kernel should hold, with no rows, blocks, counts or ranks.
type model struct {
	clauses         map[Slot][]Lit // the staged ones too; the empty clause is never here
	staged          []Slot
	confirmed       map[Slot]bool
	sealed, refuted bool
}

func (m *model) put(slot Slot, clause []Lit) {
	if m.clauses[slot] = slices.Clone(clause); len(clause) == 0 {
		delete(m.clauses, slot)
		m.refuted = true
	}
}

// before returns the clauses that a staged lemma may cite.
func (m *model) before(lemma int) map[Slot][]Lit {
	clauses := maps.Clone(m.clauses)
	for _, slot := range m.staged[lemma:] {
		delete(clauses, slot)
	}
	return clauses
}

// commit returns how many of the staged lemmas stay.
func (m *model) commit() int {
	kept := slices.IndexFunc(m.staged, func(slot Slot) bool { return !m.confirmed[slot] })
	if kept < 0 {
		kept = len(m.staged)
	}
	m.clauses, m.staged = m.before(kept), nil
	clear(m.confirmed)
	return kept
}

func inOrder(clauses map[Slot][]Lit) []Slot { return slices.Sorted(maps.Keys(clauses)) }

func without(clause []Lit, unwanted Lit) []Lit {
	return slices.DeleteFunc(slices.Clone(clause), func(l Lit) bool { return l == unwanted })
}

// redundant asks spec whether the lemma may be added, and whether it is RUP.
func redundant(clauses map[Slot][]Lit, lemma []Lit) (allowed, rup bool) {
	numbers := func(clause []Lit) (converted spec.Clause) {
		for _, l := range clause {
			converted = append(converted, spec.Literal(l.Number()))
		}
		return converted
	}
	var formula spec.Formula
	for _, slot := range inOrder(clauses) {
		formula = append(formula, numbers(clauses[slot]))
	}
	rup = spec.RUP(formula, numbers(lemma))
	return rup || spec.Redundant(formula, numbers(lemma)), rup
}

// A falsified is a set of literals that are taken to be false.
type falsified map[Lit]bool

// assume adds the literals, and reports whether that is a contradiction.
func (f falsified) assume(literals []Lit) bool {
	for _, l := range literals {
		f[l] = true
	}
	return slices.ContainsFunc(literals, func(l Lit) bool { return f[l.Not()] })
}

// open returns the literals of the clause that are not false, once each.
func (f falsified) open(clause []Lit) []Lit {
	open := slices.DeleteFunc(slices.Clone(clause), func(l Lit) bool { return f[l] })
	slices.Sort(open)
	return slices.Compact(open)
}

// follow assumes the literals false, and takes each hint for a unit.
func (f falsified) follow(clauses map[Slot][]Lit, literals []Lit, hints []Slot) (Outcome, Slot) {
	if f.assume(literals) {
		return Accepted, NoSlot
	}
	for _, hint := range hints {
		switch open := f.open(clauses[hint]); {
		case clauses[hint] == nil:
			return HintAbsent, hint
		case len(open) == 0:
			return Accepted, NoSlot
		case len(open) > 1:
			return HintNotUnit, hint
		default:
			f[open[0].Not()] = true
		}
	}
	return Stalled, NoSlot
}

// propagate assumes the literals false, and returns the units that follow, and any conflict.
func (f falsified) propagate(clauses map[Slot][]Lit, literals []Lit) (hints []Slot, conflict bool) {
	if f.assume(literals) {
		return nil, true
	}
	for found := -1; found < len(hints); {
		found = len(hints)
		for _, slot := range inOrder(clauses) {
			switch open := f.open(clauses[slot]); {
			case len(open) == 0:
				return append(hints, slot), true
			case len(open) == 1 && !f[open[0].Not()]:
				f[open[0].Not()], hints = true, append(hints, slot)
			}
		}
	}
	return hints, false
}

// candidates returns the slots of the clauses that hold the lemma's negated pivot.
func candidates(clauses map[Slot][]Lit, lemma []Lit) []Slot {
	return slices.DeleteFunc(inOrder(clauses), func(slot Slot) bool { return !slices.Contains(clauses[slot], lemma[0].Not()) })
}

// hintsFor returns hints and cases that are good, if any are.
func hintsFor(clauses map[Slot][]Lit, lemma []Lit) (hints []Slot, cases [][]Slot) {
	shared := falsified{}
	hints, conflict := shared.propagate(clauses, lemma)
	if conflict || len(lemma) == 0 {
		return hints, nil
	}
	for _, slot := range candidates(clauses, lemma) {
		more, _ := maps.Clone(shared).propagate(clauses, without(clauses[slot], lemma[0].Not()))
		cases = append(cases, slices.Insert(more, 0, slot))
	}
	return hints, cases
}

// judge returns what Kernel.Lemma should, if it has room for the lemma.
func judge(clauses map[Slot][]Lit, lemma []Lit, hints []Slot, cases [][]Slot) (Outcome, Slot) {
	shared := falsified{}
	if outcome, culprit := shared.follow(clauses, lemma, hints); outcome != Stalled || len(lemma) == 0 {
		return outcome, culprit
	}
	missing := candidates(clauses, lemma)
	for i, group := range cases {
		switch {
		case len(group) == 0:
			return HintAbsent, NoSlot
		case clauses[group[0]] == nil:
			return HintAbsent, group[0]
		case i > 0 && group[0] <= cases[i-1][0]:
			return CaseOutOfOrder, group[0]
		}
		switch outcome, culprit := maps.Clone(shared).follow(clauses, without(clauses[group[0]], lemma[0].Not()), group[1:]); outcome {
		case Accepted:
			missing = slices.DeleteFunc(missing, func(slot Slot) bool { return slot == group[0] })
		case Stalled:
			return CaseStalled, group[0]
		default:
			return outcome, culprit
		}
	}
	if len(missing) > 0 {
		return CaseMissing, NoSlot
	}
	return Accepted, NoSlot
}
