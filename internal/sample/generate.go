package sample

import (
	"math/rand/v2"
	"slices"

	"github.com/lratify/lratify/spec"
)

// Generate is [GenerateBy] for the rule RAT.
func Generate(seed, n uint64) Case { return GenerateBy(RAT, seed, n) }

// GenerateBy returns case number n of the series that the rule and the seed name.
// About half are valid, a third are near misses, and the rest are valid ones mutated.
func GenerateBy(rule Rule, seed, n uint64) Case {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, n)), out: Case{Rule: rule}}
	g.variables, g.untidy, g.detourRate = 2+g.IntN(7), g.chance(2), 1+g.IntN(4)
	if g.witnesses() {
		if g.variables = 5 + g.IntN(4); !g.chance(3) {
			g.pickSymmetry()
		}
	}
	g.fresh = g.variables
	g.unsatisfiableFormula()
	switch g.IntN(6) {
	case 0, 1:
		g.nearMiss()
	case 2:
		g.refute()
		g.mutate()
	default:
		g.refute()
	}
	g.pickQuirks()
	return g.out
}

type generator struct {
	*rand.Rand
	database
	out Case

	variables  int  // of the formula
	fresh      int  // the largest variable so far
	keys       Key  // the largest so far
	untidy     bool // repeated literals, tautologies and needless deletions are allowed
	detourRate int  // one step in this many, and one more, makes progress

	symmetry []spec.Mapping // of the formula, if it has one
}

func (g *generator) witnesses() bool { return g.out.Rule != RAT }

// chance is true one time in n.
func (g *generator) chance(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, items []T) T { return items[g.IntN(len(items))] }

func (g *generator) shuffled(clause spec.Clause) spec.Clause {
	clause = slices.Clone(clause)
	g.Shuffle(len(clause), func(i, j int) { clause[i], clause[j] = clause[j], clause[i] })
	return clause
}

func (g *generator) literal(variables int) spec.Literal {
	return spec.Literal(1+g.IntN(variables)) * g.sign()
}

func (g *generator) sign() spec.Literal { return spec.Literal(1 - 2*g.IntN(2)) }

// randomClause has the given number of distinct variables, if there are that many.
func (g *generator) randomClause(size, variables int) (clause spec.Clause) {
	for len(clause) < min(size, variables) {
		if l := g.literal(variables); setOf(clause)&(only(l)|only(-l)) == 0 {
			clause = append(clause, l)
		}
	}
	return clause
}

// repeatLiteral may repeat a literal, though never ahead of the first.
func (g *generator) repeatLiteral(clause spec.Clause) spec.Clause {
	if !g.untidy || len(clause) == 0 || !g.chance(6) {
		return clause
	}
	return slices.Insert(slices.Clone(clause), 1+g.IntN(len(clause)), pick(g, clause))
}

// create makes a clause live.
func (g *generator) create(literals spec.Clause) Clause {
	g.keys++
	clause := Clause{Key: g.keys, Literals: g.repeatLiteral(literals)}
	g.live = append(g.live, entry{clause, setOf(literals)})
	return clause
}

func (g *generator) unsatisfiableFormula() {
	sizes := []int{1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 5}
	if g.witnesses() && !g.chance(4) {
		// With many short clauses nearly every lemma is RUP or RAT, and so needs no witness.
		sizes = sizes[4:]
		if g.chance(3) {
			g.addOrbit(g.randomClause(1, g.variables))
		}
	}
	for spare := g.IntN(3); spare >= 0; {
		clause := g.randomClause(pick(g, sizes), g.variables)
		if g.untidy && g.chance(20) {
			clause = append(clause, -clause[0])
		}
		g.addOrbit(clause)
		if !g.satisfiable() {
			spare--
		}
	}
}

// nextLemma returns a step that has the key which the next clause will get.
func (g *generator) nextLemma(clause spec.Clause, w Witness) Step {
	return Step{Clause: Clause{Key: g.keys + 1, Literals: clause}, Witness: w}
}

// emit is emitStep for a lemma with no witness.
func (g *generator) emit(lemma spec.Clause, hints []Key) {
	g.emitStep(Step{Clause: Clause{Literals: lemma}, Hints: hints})
}

// emitStep adds a lemma, right or wrong.
func (g *generator) emitStep(lemma Step) {
	clause := lemma.Literals
	if lemma.Clause = g.create(clause); g.witnesses() && len(clause) > 0 && slices.Contains(lemma.Literals[1:], clause[0]) {
		lemma.Literals = clause // the repeat would open a witness
	}
	g.out.Steps = append(g.out.Steps, lemma)
}

// add is addStep for a lemma with no witness.
func (g *generator) add(lemma ...spec.Literal) bool { return g.addStep(g.nextLemma(lemma, Witness{})) }

// addStep finds a lemma's hints and adds it, if it holds. It reports whether it did.
func (g *generator) addStep(lemma Step) bool {
	j := g.justifyStep(lemma, g.chance(2))
	if !j.holds() {
		return false
	}
	switch {
	case !g.witnesses() || len(lemma.Literals) == 0:
	case j.rup && g.chance(12):
		lemma.Witness = g.idleWitness(lemma.Literals[0])
	case len(j.cases) > 0 && g.untidy:
		g.loosen(&j)
	}
	lemma.Hints = j.hints()
	g.emitStep(lemma)
	return true
}

// delete deletes a live clause. That of a lemma may be named by the lemma's whole body, as PReLearn does.
func (g *generator) delete(e entry) {
	g.database = g.without(e.Key)
	deletion := Step{Delete: true, Clause: Clause{Key: e.Key, Literals: g.repeatLiteral(g.shuffled(e.set.literals()))}}
	if i := slices.IndexFunc(g.out.Steps, func(s Step) bool { return s.Key == e.Key && !s.Witness.empty() }); i >= 0 && g.untidy {
		if lemma := g.out.Steps[i]; !g.has(setOf(lemma.body())) {
			deletion.Literals, deletion.Witness = lemma.Literals, lemma.Witness
		}
	}
	g.out.Steps = append(g.out.Steps, deletion)
}

// learn decides literals until there is a conflict, and adds the clause that
// forbids the decisions to blame. It reports whether that was the empty clause.
func (g *generator) learn() (done bool) {
	var decided set
	p := g.propagate(0)
	for !p.conflict {
		var open set
		for _, e := range g.live {
			if e.set&p.falsified.negated() == 0 {
				open |= e.set &^ p.falsified
			}
		}
		if open == 0 {
			return false
		}
		decided |= only(pick(g, open.literals()) * g.sign())
		p = g.propagate(decided)
	}
	_, needed := p.hints()
	g.add(g.shuffled((decided & needed).literals())...)
	return decided&needed == 0
}

// refute takes unsatisfiable live clauses to the empty clause, with detours.
func (g *generator) refute() {
	detours := 12
	if g.witnesses() {
		// These come first, while the symmetry is whole and no lemma has made the formula easy.
		g.breakSymmetry()
		g.witnessDetour()
		detours = 6
	}
	for {
		if detours > 0 && !g.chance(1+g.detourRate) {
			detours--
			g.detour()
		} else if g.learn() {
			return
		}
	}
}
