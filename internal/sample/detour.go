package sample

import "github.com/lratify/lratify/spec"

// detour takes valid steps that keep unsatisfiable clauses so. Most make later
// steps depend on them, or else a backward checker would never look.
func (g *generator) detour() {
	if len(g.live) == 0 {
		return
	}
	if g.witnesses() && g.chance(2) {
		g.witnessDetour()
		return
	}
	pick(g, []func(){
		g.addRAT, g.addRAT, g.abbreviate, g.guard, g.flipUnit, g.replaceByCopy,
		g.deleteAny, g.deleteAny, g.deleteReason, g.addNeedlessStep,
	})()
}

// newLiteral returns a literal of a variable that is not in use, or 0.
func (g *generator) newLiteral() spec.Literal {
	if g.fresh == MaxVariable {
		return 0
	}
	g.fresh++
	return spec.Literal(g.fresh) * g.sign()
}

// addRAT looks for a lemma that is RAT, with candidates, and not RUP.
func (g *generator) addRAT() {
	for range 12 {
		lemma := g.randomClause(1+g.IntN(3), g.fresh)
		if j := g.justify(lemma, false); !j.rup && j.holds() && len(j.cases) > 0 {
			g.add(lemma...)
			return
		}
	}
}

// abbreviate defines a new variable as "a or b", and puts it in their place in a clause.
func (g *generator) abbreviate() {
	e := pick(g, g.live)
	clause := g.shuffled(e.set.literals())
	if len(clause) < 2 || e.set.contradictory() {
		return
	}
	if x, a, b := g.newLiteral(), clause[0], clause[1]; x != 0 {
		definition := spec.Formula{{x, -a}, {x, -b}, {-x, a, b}}
		for _, i := range g.Perm(len(definition)) {
			g.add(definition[i]...)
		}
		g.add(append(clause[2:], x)...)
		g.delete(e)
	}
}

// weaken replaces some clause by one with a literal more, which is false.
func (g *generator) weaken(falsified spec.Literal) {
	if e := pick(g, g.live); e.set&(only(falsified)|only(-falsified)) == 0 {
		g.add(g.shuffled((e.set | only(falsified)).literals())...)
		g.deleteIfSpare(e)
	}
}

// guard makes a clause depend on a fact that it takes propagation to find.
func (g *generator) guard() {
	if x, y := g.newLiteral(), g.newLiteral(); y != 0 {
		g.add(x)
		g.add(y, -x)
		g.weaken(-y)
	}
}

// flipUnit gives a variable one value and then, once that is deleted, the other.
// The proof holds only for a checker that honours such deletions.
func (g *generator) flipUnit() {
	if x := g.newLiteral(); x != 0 && g.chance(2) {
		g.add(x)
		g.delete(g.live[len(g.live)-1])
		g.add(-x)
		g.weaken(x)
	}
}

// replaceByCopy adds a second copy of a clause, and deletes one of the two.
func (g *generator) replaceByCopy() {
	if e := pick(g, g.live); e.set != 0 && g.add(g.shuffled(e.set.literals())...) {
		g.delete(pick(g, []entry{e, g.live[len(g.live)-1]}))
	}
}

func (g *generator) deleteIfSpare(e entry) {
	if rest := g.without(e.Key); !rest.satisfiable() || g.satisfiable() {
		g.delete(e)
	}
}

func (g *generator) deleteAny() { g.deleteIfSpare(pick(g, g.live)) }

// deleteReason deletes a clause that is a unit, or the conflict, with nothing assumed.
func (g *generator) deleteReason() {
	if used := g.propagate(0).used; len(used) > 0 {
		g.deleteIfSpare(pick(g, used))
	}
}

// addNeedlessStep adds a tautology, or deletes a clause that is not there.
func (g *generator) addNeedlessStep() {
	clause := g.randomClause(1+g.IntN(3), g.fresh)
	switch {
	case !g.untidy:
	case g.chance(2):
		g.add(g.shuffled(append(clause, -clause[0]))...)
	case !g.has(setOf(clause)):
		g.keys++
		g.out.Steps = append(g.out.Steps, Step{Delete: true, Clause: Clause{Key: g.keys, Literals: clause}})
	}
}
