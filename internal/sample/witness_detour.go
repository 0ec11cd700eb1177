package sample

// This file has the detours that take valid steps of PR and SR.

import (
	"slices"

	"github.com/lratify/lratify/spec"
)

func (g *generator) witnessDetour() {
	pick(g, []func(){g.breakSymmetry, g.searchWitness, g.searchWitness, g.autarky, g.fixGateInput})()
}

// addWitnessed adds a lemma if it holds by the witness and is not RUP, and reports whether
// it did. It then makes later steps depend on the lemma, and perhaps on one of its candidates.
func (g *generator) addWitnessed(clause spec.Clause, w Witness) bool {
	lemma := g.nextLemma(clause, w)
	j := g.justifyStep(lemma, false)
	if j.rup || !j.holds() {
		return false
	}
	if longer := g.nextLemma(clause, g.padded(lemma)); !g.addStep(longer) {
		g.addStep(lemma)
	}
	g.relyOn(setOf(clause))
	if len(j.candidates) > 0 && g.chance(2) {
		g.relyOn(pick(g, j.candidates).set)
	}
	return true
}

// relyOn replaces some other clause by weaker ones, from which it follows only with the given one.
func (g *generator) relyOn(clause set) {
	for _, i := range g.Perm(len(g.live)) {
		if e := g.live[i]; e.set&clause.variables() == 0 && clause.size() <= 3 {
			for _, l := range clause.literals() {
				g.add(g.shuffled((e.set | only(-l)).literals())...)
			}
			g.deleteIfSpare(e)
			return
		}
	}
}

// padded returns the lemma's witness, perhaps with entries that it can do without. These set or
// map a new variable, a fact, or a literal that is true once the lemma is assumed false.
func (g *generator) padded(lemma Step) Witness {
	w := lemma.Witness.clone()
	reached := g.propagate(setOf(lemma.Literals)).falsified.negated()
	for range g.IntN(3) {
		from := pick(g, []set{reached, g.propagate(0).falsified.negated()}) &^ w.domain() &^ only(lemma.Literals[0]).variables()
		if g.chance(6) && g.fresh < MaxVariable {
			from = only(g.newLiteral())
		}
		if from == 0 {
			continue
		}
		switch l, sign := pick(g, from.literals()), g.sign(); {
		case g.out.Rule == PR || g.chance(4):
			w.True = append(w.True, l)
		case g.untidy && g.chance(6):
			w.Pairs = append(w.Pairs, spec.Mapping{From: l, To: l})
		default:
			w.Pairs = append(w.Pairs, spec.Mapping{From: l * sign, To: pick(g, reached.literals()) * sign})
		}
	}
	if g.untidy && len(w.Pairs) > 0 && g.chance(8) {
		again, sign := pick(g, w.Pairs), g.sign()
		w.Pairs = append(w.Pairs, spec.Mapping{From: again.From * sign, To: again.To * sign})
	}
	w.True = g.repeatLiteral(w.True)
	return w
}

// repair extends a lemma's witness, a literal of a failing candidate at a time, until every
// candidate that still fails is excused. It reports whether it got there, with a witness that is not empty.
func (g *generator) repair(lemma *Step, excused func(Step, entry) bool) bool {
	const longest = 5
	for range longest {
		j := g.justifyStep(*lemma, true)
		i := slices.IndexFunc(j.failed, func(i int) bool { return !excused(*lemma, j.candidates[i]) })
		if i < 0 {
			return !j.rup && !lemma.Witness.empty()
		}
		free := j.candidates[j.failed[i]].set &^ lemma.Witness.domain() &^ only(lemma.Literals[0]).variables()
		if free == 0 {
			break
		}
		if w, l := &lemma.Witness, pick(g, free.literals()); g.out.Rule == PR || g.chance(2) {
			w.True = append(w.True, l)
		} else {
			w.Pairs = append(w.Pairs, spec.Mapping{From: l, To: pick(g, spec.Clause{-pick(g, lemma.Literals), g.literal(g.fresh)})})
		}
	}
	return false
}

// searchWitness looks for a random lemma that is not RAT on its first literal, but has a witness.
func (g *generator) searchWitness() {
	for range 8 {
		lemma := g.nextLemma(g.randomClause(1+g.IntN(3), g.fresh), Witness{})
		if g.out.Rule == SR && g.chance(4) {
			lemma.Witness.Pairs = []spec.Mapping{{From: lemma.Literals[0], To: g.literal(g.fresh)}}
		}
		if g.repair(&lemma, func(Step, entry) bool { return false }) && g.addWitnessed(lemma.Literals, lemma.Witness) {
			return
		}
	}
}

// autarky makes two new variables equal, and then sets both at once. They may first have had the other
// value, by a unit that is deleted. The proof then holds only for a checker that honours such deletions.
func (g *generator) autarky() {
	x, y := g.newLiteral(), g.newLiteral()
	if y == 0 {
		return
	}
	var unit []entry
	if g.chance(4) {
		g.add(-pick(g, spec.Clause{x, y}))
		unit = slices.Clone(g.live[len(g.live)-1:])
	}
	condition := g.randomClause(g.IntN(2), g.variables)
	for _, clause := range (spec.Formula{{-x, y}, {-y, x}}) {
		g.add(append(clause, condition...)...)
	}
	for _, e := range unit {
		g.delete(e)
	}
	g.addWitnessed(spec.Clause{x}, Witness{True: spec.Clause{y}})
}

// fixGateInput defines y as "x and a", for new x and y, and then makes x true. Under SR the witness
// sends y to a. PR cannot say that, so there the lemma is only for where a is true.
func (g *generator) fixGateInput() {
	x, y, a := g.newLiteral(), g.newLiteral(), g.literal(g.variables)
	if y == 0 {
		return
	}
	for _, clause := range (spec.Formula{{y, -x, -a}, {-y, x}, {-y, a}}) {
		g.add(clause...)
	}
	if sign := g.sign(); g.out.Rule == SR {
		g.addWitnessed(spec.Clause{x}, Witness{Pairs: []spec.Mapping{{From: y * sign, To: a * sign}}})
	} else {
		g.addWitnessed(spec.Clause{x, -a}, Witness{True: spec.Clause{y}})
	}
}

// idleWitness returns a random witness, for a lemma that is RUP and so holds with any.
func (g *generator) idleWitness(pivot spec.Literal) (w Witness) {
	for _, l := range g.randomClause(1+g.IntN(3), g.fresh) {
		if g.out.Rule == SR && g.chance(2) {
			w.Pairs = append(w.Pairs, spec.Mapping{From: l, To: g.literal(g.fresh)})
		} else if l != pivot && l != -pivot {
			w.True = append(w.True, l)
		}
	}
	return w
}

// loosen takes a liberty with a lemma's groups of hints, which not every checker allows: it
// shuffles them, drops those that are empty, or adds one that is spare.
func (g *generator) loosen(j *justification) {
	switch g.IntN(6) {
	case 0:
		g.Shuffle(len(j.cases), func(a, b int) { j.cases[a], j.cases[b] = j.cases[b], j.cases[a] })
	case 1:
		j.cases = slices.DeleteFunc(j.cases, func(group []Key) bool { return len(group) == 1 })
	case 2:
		j.cases = append(j.cases, []Key{-pick(g, g.live).Key, pick(g, g.live).Key})
	}
}
