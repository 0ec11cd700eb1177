package refine_test

// This file draws lemmas with witnesses. A random witness is rarely of any use, so
// formulas have a symmetry planted in them, and a lemma is made to fit its witness.

import (
	"slices"

	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// swap returns the mappings that exchange two literals.
func swap(a, b spec.Literal) []spec.Mapping {
	return []spec.Mapping{{From: a, To: b}, {From: b, To: a}}
}

// permutation returns a few swaps and cycles of three. Any of them may negate.
func (s source) permutation() (mappings []spec.Mapping) {
	variables := s.Perm(s.variables)
	for length := pick(s, []int{2, 2, 3}); length <= len(variables); length = pick(s, []int{2, 2, 3}) {
		cycle := make(spec.Clause, length)
		for i := range cycle {
			cycle[i] = s.sign(1 + variables[i])
		}
		for i, l := range cycle {
			mappings = append(mappings, spec.Mapping{From: l, To: cycle[(i+1)%length]})
		}
		if variables = variables[length:]; s.oneIn(2) {
			break
		}
	}
	return mappings
}

// orbit returns a clause and all that the symmetry makes of it.
func (s source) orbit(clause spec.Clause) (clauses spec.Formula) {
	for !isLive(clauses, clause) {
		clauses, clause = append(clauses, clause), spec.Image(clause, spec.Witness{Mappings: s.symmetry})
	}
	return clauses
}

// symmetric plants a symmetry, and returns a formula with no solution that propagation does not refute.
func (s *source) symmetric() spec.Formula {
	for {
		s.symmetry = s.permutation()
		var formula spec.Formula
		guards := spec.Formula{nil}
		if s.oneIn(2) {
			// The symmetry moves facts that come from propagation, and some clauses rest on those.
			unit := spec.Literal(s.variables + newVariables + 1)
			fact := unit + 2
			s.symmetry = slices.Concat(s.symmetry, swap(unit, unit+1), swap(fact, fact+1))
			formula = slices.Concat(s.orbit(spec.Clause{unit}), s.orbit(spec.Clause{-unit, fact}))
			guards = append(guards, spec.Clause{-fact})
		}
		if formula = s.blurred(formula, 4); len(formula) == 0 && s.oneIn(4) {
			formula = s.orbit(s.clause(1))
		}
		for solution, ok := refine.Solve(formula); ok; solution, ok = refine.Solve(formula) {
			formula = append(formula, s.blurred(s.orbit(slices.Concat(s.against(solution), pick(*s, guards))), 12)...)
		}
		if !spec.RUP(formula, nil) {
			return formula
		}
	}
}

// against returns three literals that an assignment does not make true, so that few such clauses leave no solution.
func (s source) against(assignment spec.Assignment) (clause spec.Clause) {
	for _, i := range s.Perm(s.variables)[:3] {
		l := s.sign(1 + i)
		if slices.Contains(assignment, l) {
			l = -l
		}
		clause = append(clause, l)
	}
	return clause
}

// blurred replaces one clause in so many by two that resolve to it. The image
// of another is then RUP, though it is no clause and, if a unit, no fact.
func (s source) blurred(formula spec.Formula, rarity int) (blurred spec.Formula) {
	for _, clause := range formula {
		if !s.oneIn(rarity) {
			blurred = append(blurred, clause)
			continue
		}
		l := spec.Literal(s.variables + newVariables + 5 + s.IntN(3))
		blurred = append(blurred, append(spec.Clause{l}, clause...), append(spec.Clause{-l}, clause...))
	}
	return blurred
}

func isLive(formula spec.Formula, clause spec.Clause) bool {
	return len(spec.Without(formula, clause)) < len(formula)
}

// isCandidate reports whether the witness sends some literal of the clause neither to itself nor to true.
func isCandidate(clause spec.Clause, witness spec.Witness) bool {
	return slices.ContainsFunc(clause, func(l spec.Literal) bool {
		return slices.Contains(witness.True, -l) || spec.Substitute(l, witness.Mappings) != l
	})
}

// makingTrue returns the witness, but that it makes a literal true.
func makingTrue(witness spec.Witness, l spec.Literal) spec.Witness {
	witness = leaving(witness, l)
	witness.True = append(witness.True, l)
	return witness
}

// sending returns the witness, but that it sends one literal to another.
func sending(witness spec.Witness, from, to spec.Literal) spec.Witness {
	witness = leaving(witness, from)
	witness.Mappings = append(witness.Mappings, spec.Mapping{From: from, To: to})
	return witness
}

// leaving returns a copy of the witness that leaves a literal as it is.
func leaving(witness spec.Witness, l spec.Literal) spec.Witness {
	return spec.Witness{
		True:     spec.Assignment(without(without(spec.Clause(witness.True), l), -l)),
		Mappings: slices.DeleteFunc(slices.Clone(witness.Mappings), func(m spec.Mapping) bool { return m.From == l || m.From == -l }),
	}
}

// seed returns a witness, and a short clause whose image follows as a rule.
func (s source) seed(formula spec.Formula) (spec.Clause, spec.Witness) {
	witness := spec.Witness{Mappings: s.symmetry}
	kind := s.IntN(10)
	switch {
	case kind < 2: // PR
		witness = spec.Witness{}
		for range 2 + s.IntN(2) {
			witness = makingTrue(witness, pick(s, spec.Clause{s.literal(), s.literal(), s.newLiteral()}))
		}
		return append(spec.Clause{witness.True[0]}, spec.Clause(witness.True[:s.IntN(len(witness.True))])...), witness
	case kind < 4 || len(s.symmetry) == 0: // no permutation, as a rule
		witness.Mappings = nil
		for range 1 + s.IntN(2) {
			from := pick(s, s.member(pick(s, []spec.Formula{formula, reasons(formula)})))
			witness = sending(witness, from, pick(s, spec.Clause{s.literal(), s.literal(), s.newLiteral(), s.newLiteral() + 100, from, -from}))
		}
	}
	if s.oneIn(4) {
		lemma := s.clause(1)
		for len(lemma) < 3 && refine.ImageFails(formula, lemma, witness, lemma) {
			lemma = append(lemma, s.literal())
		}
		return lemma, witness
	}
	// The lemma says that a literal implies its image. If it is false, the values of both are known.
	m := pick(s, witness.Mappings)
	if m.From, m.To = -m.From, -m.To; s.oneIn(2) {
		m.From, m.To = -m.From, -m.To
	}
	if s.oneIn(2) {
		witness = makingTrue(witness, m.To)
		if m.From != m.To && m.From != -m.To && spec.Substitute(m.To, s.symmetry) == m.From {
			witness = makingTrue(witness, -m.From)
		}
	}
	return s.shuffled(spec.Clause{-m.From, m.To}), witness
}

// fitted returns a lemma with a witness. For each image that does not follow,
// the lemma gets a literal that makes it do so, up to a few.
func (s source) fitted(formula spec.Formula) spec.Step {
	lemma, witness := s.seed(formula)
	assumed := spec.Propagate(formula, spec.Negation(lemma))
	for _, clause := range filter(formula, func(clause spec.Clause) bool {
		return isCandidate(clause, witness) && !spec.Satisfied(clause, witness.True)
	}) {
		image := spec.Image(clause, witness)
		if len(lemma) > 3 || len(image) == 0 {
			break
		}
		if !spec.Satisfied(image, assumed) && !isLive(formula, image) && !spec.RUP(formula, slices.Concat(spec.Clause(spec.Negation(spec.Clause(assumed))), image)) {
			lemma = append(lemma, -pick(s, image))
			assumed = append(assumed, -lemma[len(lemma)-1])
		}
	}
	return spec.Step{Clause: lemma, Witness: witness}
}

// witnessed draws a few lemmas in search of one that holds only by its witness.
func (s source) witnessed(formula spec.Formula) spec.Step {
	lemma := s.fitted(formula)
	for tries := 0; tries < 3 && !needsWitness(formula, lemma); tries++ {
		lemma = s.fitted(formula)
	}
	return lemma
}

// writable reports whether a file can hold the lemma: its witness cannot make the first literal false, whichever that is.
func writable(lemma spec.Step) bool {
	return spec.Satisfied(lemma.Clause, lemma.Witness.True) || len(spec.Image(lemma.Clause, lemma.Witness)) > 0
}

// needsWitness reports whether a lemma is valid, but is neither RUP nor RAT on its first literal.
func needsWitness(formula spec.Formula, lemma spec.Step) bool {
	return !spec.Redundant(formula, lemma.Clause, spec.Witness{}) && spec.SR(formula, lemma.Clause, lemma.Witness)
}

// mutated makes one change to a lemma's witness, which stays a function.
func (s source) mutated(lemma spec.Step) spec.Step {
	for witness := lemma.Witness; ; {
		l := s.literal()
		if hasWitness(lemma) && !s.oneIn(4) {
			l = pick(s, changed(lemma.Witness))
		}
		lemma.Witness = pick(s, []spec.Witness{leaving(witness, l), makingTrue(witness, -l), sending(witness, l, s.literal())})
		if writable(lemma) {
			return lemma
		}
	}
}

// changed returns a literal of each variable that the witness sets or maps.
func changed(witness spec.Witness) spec.Clause {
	literals := slices.Clone(spec.Clause(witness.True))
	for _, m := range witness.Mappings {
		literals = append(literals, m.From)
	}
	return literals
}

func hasWitness(step spec.Step) bool { return len(changed(step.Witness)) > 0 }

// anyLemma returns a lemma, which has a witness one time in three. Some of those are mutated.
func (s source) anyLemma(formula spec.Formula) spec.Step {
	if !s.oneIn(3) {
		return spec.Step{Clause: s.lemma(formula)}
	}
	lemma := s.fitted(formula)
	if s.oneIn(4) {
		return s.mutated(lemma)
	}
	return lemma
}

// witnessSituations are those that noteWitness counts.
var witnessSituations = []string{"needs PR", "needs SR", "pivot mapped", "unit moved", "propagated fact moved",
	"image is a clause", "image needs propagation", "own image needs propagation"}

// noteWitness counts what a lemma has to do, if it holds only by its witness.
func (t tally) noteWitness(formula spec.Formula, lemma spec.Step) {
	witness := lemma.Witness
	if !hasWitness(lemma) || !needsWitness(formula, lemma) {
		return
	}
	moved := func(l spec.Literal) bool { return spec.Substitute(l, witness.Mappings) != l }
	t.note("needs PR", len(witness.Mappings) == 0)
	t.note("needs SR", len(witness.Mappings) > 0)
	t.note("pivot mapped", moved(lemma.Clause[0]))
	facts := spec.Clause(spec.Propagate(formula, nil))
	t.note("unit moved", slices.ContainsFunc(facts, func(l spec.Literal) bool { return moved(l) && isLive(formula, spec.Clause{l}) }))
	t.note("propagated fact moved", slices.ContainsFunc(facts, func(l spec.Literal) bool { return moved(l) && !isLive(formula, spec.Clause{l}) }))
	assumed := spec.Propagate(formula, spec.Negation(lemma.Clause))
	open := func(clause spec.Clause) bool {
		return !spec.Satisfied(clause, witness.True) && !spec.Satisfied(spec.Image(clause, witness), assumed)
	}
	candidates := filter(formula, func(clause spec.Clause) bool { return isCandidate(clause, witness) && open(clause) })
	twins := filter(candidates, func(clause spec.Clause) bool { return isLive(formula, spec.Image(clause, witness)) })
	t.note("image is a clause", len(twins) > 0)
	t.note("image needs propagation", len(twins) < len(candidates))
	t.note("own image needs propagation", open(lemma.Clause))
}
