package sample

// This file has the near misses of PR and SR.

import (
	"slices"

	"github.com/lratify/lratify/spec"
)

// The defects that need a witness, or a reader that looks for one.
const (
	OneImage           Defect = "has a witness under which one image fails"
	OwnImage           Defect = "has a witness under which only the lemma's own image fails"
	UnitImage          Defect = "has a witness under which only the images of units fail"
	OffPivot           Defect = "has a witness that fails only for clauses without the pivot's negation"
	TrueBeforeWitness  Defect = "takes a clause for true by a literal that the witness changes"
	NegativeOccurrence Defect = "has a pair that fails only where its literal occurs negated"
	ImageCitesLemma    Defect = "cites a lemma among the hints for that lemma's images"
	ClashingWitness    Defect = "has a witness that makes a literal and its negation true"
	MappedTwice        Defect = "has a witness that maps a variable twice"
	HalfPair           Defect = "has a witness that ends in half a pair"
	SplitClause        Defect = "takes the end of a formula's clause for a witness"
)

// An oversight is a set of candidates that a careless checker does not look at.
type oversight struct {
	defect    Defect
	overlooks func(lemma Step, candidate entry) bool
}

// oversights returns those that are possible under the case's rule.
func (g *generator) oversights() []oversight {
	var first Key
	all := []oversight{
		{OneImage, func(_ Step, e entry) bool {
			if first == 0 {
				first = e.Key
			}
			return e.Key == first
		}},
		{UnitImage, func(_ Step, e entry) bool { return e.set.size() == 1 }},
		{OffPivot, func(lemma Step, e entry) bool { return e.set&only(-lemma.Literals[0]) == 0 }},
		{TrueBeforeWitness, func(lemma Step, e entry) bool { return e.set&setOf(lemma.Literals).negated() != 0 }},
		{ImageCitesLemma, func(Step, entry) bool { return true }},
	}
	if g.out.Rule == PR {
		return all
	}
	return append(all,
		oversight{OwnImage, func(lemma Step, e entry) bool { return e.Key == lemma.Key }},
		oversight{NegativeOccurrence, func(lemma Step, e entry) bool {
			changed := lemma.substitution().trues.negated()
			for _, pair := range lemma.Witness.Pairs {
				changed |= only(pair.From)
			}
			return e.set&changed == 0
		}})
}

// wrongWitness adds a fatal lemma whose witness would pass with some oversight.
// If it finds none, it adds one whose witness is no function.
func (g *generator) wrongWitness(fatal spec.Clause) {
	i := g.IntN(len(g.oversights()))
	for range 8 {
		o, lemma := g.oversights()[i], g.nextLemma(g.someOf(fatal), Witness{})
		if pivot := lemma.Literals[0]; o.defect == OwnImage {
			lemma.Witness.Pairs = []spec.Mapping{{From: pivot, To: pick(g, spec.Clause{pivot, pick(g, fatal), g.literal(g.fresh)})}}
		} else if g.chance(2) {
			lemma.Witness = g.padded(lemma)
		}
		if !g.repair(&lemma, o.overlooks) {
			continue
		}
		j := g.justifyStep(lemma, g.chance(2))
		for _, failed := range slices.Backward(j.failed) {
			if o.defect == ImageCitesLemma {
				j.cases[failed] = []Key{j.cases[failed][0], lemma.Key}
			} else {
				g.hide(&j, failed)
			}
		}
		g.out.Defect, lemma.Hints = o.defect, j.hints()
		g.emitStep(lemma)
		return
	}
	g.noFunction(fatal)
}

// noFunction makes a literal of each failing candidate true, whether or not its negation is.
// Under SR it may instead send those literals to one that is true with the lemma assumed false.
func (g *generator) noFunction(fatal spec.Clause) {
	lemma := g.nextLemma(g.someOf(fatal), Witness{})
	pivot, w := lemma.Literals[0], &lemma.Witness
	for j := g.justifyStep(lemma, true); !j.holds(); j = g.justifyStep(lemma, true) {
		literals := j.candidates[j.failed[0]].set
		if others := literals &^ only(-pivot); others != 0 {
			literals = others
		}
		w.True = append(w.True, pick(g, literals.literals()))
	}
	if g.out.Defect = ClashingWitness; g.out.Rule == SR && !g.chance(3) {
		for _, l := range w.True {
			w.Pairs = append(w.Pairs, spec.Mapping{From: l, To: -pivot})
		}
		g.out.Defect, w.True = MappedTwice, nil
	}
	lemma.Hints = g.justifyStep(lemma, g.chance(2)).hints()
	if g.out.Defect == MappedTwice && (g.chance(2) || lemma.substitution().isFunction()) {
		g.out.Defect, w.Pairs[len(w.Pairs)-1].To = HalfPair, 0
	}
	g.emitStep(lemma)
}

// splitClause lengthens a clause of the formula by its first literal, and by one that makes the formula
// satisfiable. The proof goes on as if the clause ended at the repeat.
func (g *generator) splitClause(i int) {
	clause, rest := &g.out.Formula[i], g.without(g.live[i].Key)
	solution, _ := rest.solve(0)
	literals := append(solution.negated().literals(), g.newLiteral())
	distinct := g.shuffled(g.live[i].set.literals())
	g.out.Defect, clause.Literals = SplitClause, append(distinct, distinct[0], pick(g, literals))
}
