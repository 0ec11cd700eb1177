package sample

import (
	"math/rand/v2"
	"slices"

	"github.com/lratify/lratify/spec"
)

// Generate returns case number n of the series that the seed names. About half
// are valid, a third are near misses, and the rest are valid ones mutated.
func Generate(seed, n uint64) Case {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, n))}
	g.variables, g.untidy, g.detourRate = 2+g.IntN(7), g.chance(2), 1+g.IntN(4)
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
}

// chance is true one time in n.
func (g *generator) chance(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, items []T) T { return items[g.IntN(len(items))] }

func (g *generator) shuffled(clause spec.Clause) spec.Clause {
	clause = slices.Clone(clause)
	g.Shuffle(len(clause), func(i, j int) { clause[i], clause[j] = clause[j], clause[i] })
	return clause
}

func (g *generator) literal(variables int) spec.Literal {
	return spec.Literal((1 + g.IntN(variables)) * (1 - 2*g.IntN(2)))
}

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
	for spare := g.IntN(3); spare >= 0; {
		clause := g.randomClause(pick(g, []int{1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 5}), g.variables)
		if g.untidy && g.chance(20) {
			clause = append(clause, -clause[0])
		}
		g.out.Formula = append(g.out.Formula, g.create(clause))
		if !g.satisfiable() {
			spare--
		}
	}
}

// emit adds a lemma with the given hints, right or wrong.
func (g *generator) emit(lemma spec.Clause, hints []Key) {
	g.out.Steps = append(g.out.Steps, Step{Clause: g.create(lemma), Hints: hints})
}

// add adds a lemma if it holds, and reports whether it did.
func (g *generator) add(lemma ...spec.Literal) bool {
	j := g.justify(lemma, g.chance(2))
	if j.holds() {
		g.emit(lemma, j.hints())
	}
	return j.holds()
}

// delete deletes a live clause.
func (g *generator) delete(e entry) {
	g.database = g.without(e.Key)
	g.out.Steps = append(g.out.Steps, Step{Delete: true, Clause: Clause{Key: e.Key, Literals: g.repeatLiteral(g.shuffled(e.set.literals()))}})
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
		decided |= only(pick(g, open.literals()) * spec.Literal(1-2*g.IntN(2)))
		p = g.propagate(decided)
	}
	_, needed := p.hints()
	g.add(g.shuffled((decided & needed).literals())...)
	return decided&needed == 0
}

// refute takes unsatisfiable live clauses to the empty clause, with detours.
func (g *generator) refute() {
	for detours := 12; ; {
		if detours > 0 && !g.chance(1+g.detourRate) {
			detours--
			g.detour()
		} else if g.learn() {
			return
		}
	}
}
