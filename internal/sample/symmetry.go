package sample

import (
	"slices"

	"github.com/lratify/lratify/spec"
)

// pickSymmetry permutes some of the formula's literals, in short cycles. A PR lemma has
// to name every variable that its symmetry moves, so under PR those are few.
func (g *generator) pickSymmetry() {
	moved := 2 + g.IntN(g.variables-1)
	if g.out.Rule == PR {
		moved = min(moved, 4)
	}
	for literals := g.randomClause(moved, g.variables); len(literals) > 0; {
		cycle := literals[:min(len(literals), pick(g, []int{1, 2, 2, 2, 3}))]
		literals = literals[len(cycle):]
		for i, l := range cycle[1:] {
			g.symmetry = append(g.symmetry, spec.Mapping{From: cycle[i], To: l})
		}
		last := spec.Mapping{From: cycle[len(cycle)-1], To: cycle[0]}
		if len(cycle) == 1 {
			last.To = -last.To
		}
		g.symmetry = append(g.symmetry, last)
	}
}

// addOrbit adds a clause to the formula, with its other images under the symmetry.
func (g *generator) addOrbit(clause spec.Clause) {
	for image := clause; ; {
		g.out.Formula = append(g.out.Formula, g.create(image))
		if image = spec.Image(image, spec.Witness{Mappings: g.symmetry}); setOf(image) == setOf(clause) {
			return
		}
	}
}

// breakSymmetry adds the lemma that some literal implies its image. Where the lemma's
// negation fixes the value of an image, the witness may have that value in place of the pair.
// Earlier steps may have spoilt the symmetry, and then nothing is added.
func (g *generator) breakSymmetry() {
	if len(g.symmetry) == 0 {
		return
	}
	first := pick(g, g.symmetry)
	clause := slices.Compact(spec.Clause{-first.From, first.To})
	for _, pair := range g.symmetry {
		if setOf(clause).variables()&only(pair.From) == 0 && (g.out.Rule == PR || g.chance(12)) {
			clause = append(clause, pair.From*g.sign())
		}
	}
	var w Witness
	for _, i := range g.Perm(len(g.symmetry)) {
		pair, sign := g.symmetry[i], g.sign()
		if slices.Contains(clause, -pair.To*sign) {
			sign = -sign
		}
		pair.From, pair.To = pair.From*sign, pair.To*sign
		switch {
		case !slices.Contains(clause, pair.To) || g.out.Rule == SR && g.chance(2):
			w.Pairs = append(w.Pairs, pair)
		case -pair.From != clause[0]:
			w.True = append(w.True, -pair.From)
		}
	}
	g.addWitnessed(clause, w)
}
