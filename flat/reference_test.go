package flat

import (
	"maps"
	"slices"

	"github.com/lratify/lratify/spec"
)

// A model is what a Kernel should hold, with no rows, blocks, counts or ranks.
type model struct {
	clauses   map[Slot][]Lit // the staged ones too; the empty clause is never here
	staged    []Slot
	confirmed map[Slot]bool
	refuted   bool
	inputs    [][]Lit
	barred    []Lit // positive literals
}

func (m *model) isBarred(l Lit) bool { return slices.Contains(m.barred, l&^1) }

func (m *model) hasBarred(clause []Lit) bool { return slices.ContainsFunc(clause, m.isBarred) }

// bar bars the variables that a witness maps.
func (m *model) bar(w witness) {
	for _, mapping := range w {
		m.barred = append(m.barred, mapping.From&^1)
	}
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

func numbers(clause []Lit) (converted spec.Clause) {
	for _, l := range clause {
		converted = append(converted, spec.Literal(l.Number()))
	}
	return converted
}

// redundant asks spec whether the lemma may be added, and whether it is RUP.
func redundant(clauses map[Slot][]Lit, lemma []Lit, w witness) (allowed, rup bool) {
	var formula spec.Formula
	for _, slot := range inOrder(clauses) {
		formula = append(formula, numbers(clauses[slot]))
	}
	return spec.Redundant(formula, numbers(lemma), w.forSpec()), spec.RUP(formula, numbers(lemma))
}

// variablesOf returns the positive literals of the variables that are named, in order.
func variablesOf(clauses map[Slot][]Lit, lemma []Lit, w witness) []Lit {
	named := slices.Concat(append(slices.Collect(maps.Values(clauses)), lemma, w.literals())...)
	for i := range named {
		named[i] &^= 1
	}
	slices.Sort(named)
	return slices.Compact(named)
}

// mends tries every valuation. It reports whether the witness turns each solution of
// the clauses that falsifies the lemma into a solution of them all.
func mends(clauses map[Slot][]Lit, lemma []Lit, w witness) bool {
	w = w.orPivot(lemma)
	variables, formula := variablesOf(clauses, lemma, w), slices.Collect(maps.Values(clauses))
	for values := range 1 << len(variables) {
		before := valuation(variables, values)
		after := func(l Lit) bool { return before(w.of(l)) }
		if solves(before, formula...) && !solves(before, lemma) && !(solves(after, formula...) && solves(after, lemma)) {
			return false
		}
	}
	return true
}

// satisfiable tries every valuation. It reports whether one solves the clauses and falsifies the literals.
func satisfiable(clauses [][]Lit, falsify []Lit) bool {
	variables := variablesOf(nil, slices.Concat(slices.Concat(clauses...), falsify), nil)
	for values := range 1 << len(variables) {
		if holds := valuation(variables, values); solves(holds, clauses...) && !solves(holds, falsify) {
			return true
		}
	}
	return false
}

// valuation gives each of the variables a bit of values.
func valuation(variables []Lit, values int) func(Lit) bool {
	return func(l Lit) bool {
		if i := slices.Index(variables, l&^1); i >= 0 {
			return Lit(values>>i&1) != l&1
		}
		return l == True
	}
}

func solves(holds func(Lit) bool, clauses ...[]Lit) bool {
	return !slices.ContainsFunc(clauses, func(clause []Lit) bool { return !slices.ContainsFunc(clause, holds) })
}

// A witness is a substitution as a plain list, with no table.
type witness []Mapping

// orPivot returns the witness that counts for a lemma.
func (w witness) orPivot(lemma []Lit) witness {
	if len(w) == 0 && len(lemma) > 0 {
		return witness{{lemma[0], True}}
	}
	return w
}

// of returns the image of a literal. A mapping of a literal to itself gives way to a later one.
func (w witness) of(l Lit) Lit {
	for _, m := range w {
		if m.From>>1 == l>>1 && m.From != m.To {
			return m.To ^ m.From ^ l
		}
	}
	return l
}

// mapsTwice reports whether a mapping names a variable that an earlier one has moved.
func (w witness) mapsTwice() bool {
	for i, m := range w {
		if w[:i].of(m.From) != m.From {
			return true
		}
	}
	return false
}

// image leaves out the literals that become false, and reports whether any becomes true.
func (w witness) image(clause []Lit) (image []Lit, satisfied bool) {
	for _, l := range clause {
		image = append(image, w.of(l))
	}
	return without(image, False), slices.Contains(image, True)
}

// literals returns those that the witness names, without the constants that it maps to.
func (w witness) literals() (named []Lit) {
	for _, m := range w {
		if named = append(named, m.From); m.To != True && m.To != False {
			named = append(named, m.To)
		}
	}
	return named
}

func (w witness) forSpec() (converted spec.Witness) {
	for _, m := range w {
		switch from, to := spec.Literal(m.From.Number()), w.of(m.From); to {
		case True:
			converted.True = append(converted.True, from)
		case False:
			converted.True = append(converted.True, -from)
		default:
			converted.Mappings = append(converted.Mappings, spec.Mapping{From: from, To: spec.Literal(to.Number())})
		}
	}
	return converted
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

// candidates returns the slots of the clauses with a literal that the witness endangers.
func candidates(clauses map[Slot][]Lit, w witness) []Slot {
	return slices.DeleteFunc(inOrder(clauses), func(slot Slot) bool {
		return !slices.ContainsFunc(clauses[slot], func(l Lit) bool { return w.of(l) != l && w.of(l) != True })
	})
}

// A claim is a lemma and all that is offered for it.
type claim struct {
	clause     []Lit
	witness    witness
	hints, own []Slot
	cases      [][]Slot
}

func (c claim) submit(k *Kernel, slot Slot) (Outcome, Slot) {
	return k.Lemma(slot, c.clause, c.witness, c.hints, c.own, c.cases)
}

// claimFor returns a claim whose hints are good, if any are.
func claimFor(clauses map[Slot][]Lit, lemma []Lit, w witness) claim {
	shared := falsified{}
	hints, conflict := shared.propagate(clauses, lemma)
	c := claim{clause: lemma, witness: w, hints: hints}
	if conflict || len(lemma) == 0 {
		return c
	}
	w = w.orPivot(lemma)
	hintsForImage := func(clause []Lit) (hints []Slot) {
		if image, satisfied := w.image(clause); !satisfied {
			hints, _ = maps.Clone(shared).propagate(clauses, image)
		}
		return hints
	}
	for _, slot := range candidates(clauses, w) {
		c.cases = append(c.cases, slices.Insert(hintsForImage(clauses[slot]), 0, slot))
	}
	c.own = hintsForImage(lemma)
	return c
}

// judge returns what Kernel.Lemma should, if it has room for the lemma.
func judge(clauses map[Slot][]Lit, c claim) (Outcome, Slot) {
	shared := falsified{}
	if outcome, culprit := shared.follow(clauses, c.clause, c.hints); outcome != Stalled || len(c.clause) == 0 {
		return outcome, culprit
	}
	w := c.witness.orPivot(c.clause)
	if w.mapsTwice() {
		return MappedTwice, NoSlot
	}
	judgeImage := func(slot Slot, clause []Lit, hints []Slot) (Outcome, Slot) {
		image, satisfied := w.image(clause)
		if satisfied {
			return Accepted, NoSlot
		}
		if outcome, culprit := maps.Clone(shared).follow(clauses, image, hints); outcome != Stalled {
			return outcome, culprit
		}
		return CaseStalled, slot
	}
	seen := map[Slot]bool{}
	for _, group := range c.cases {
		switch {
		case len(group) == 0:
			return HintAbsent, NoSlot
		case clauses[group[0]] == nil:
			return HintAbsent, group[0]
		case seen[group[0]]:
			return CaseRepeated, group[0]
		}
		seen[group[0]] = true
		if outcome, culprit := judgeImage(group[0], clauses[group[0]], group[1:]); outcome != Accepted {
			return outcome, culprit
		}
	}
	if slices.ContainsFunc(candidates(clauses, w), func(slot Slot) bool { return !seen[slot] }) {
		return CaseMissing, NoSlot
	}
	return judgeImage(NoSlot, c.clause, c.own)
}
