package sample

import (
	"slices"

	"github.com/lratify/lratify/spec"
)

// A Defect says what is wrong with a case's proof, in words that follow "the proof".
type Defect string

// The defects. All but Mutated are planted in proofs of a satisfiable formula.
const (
	NoDefect       Defect = ""
	Mutated        Defect = "has a step changed at random"
	Unfounded      Defect = "has a lemma that does not follow"
	OneCandidate   Defect = "has a RAT lemma for which one candidate fails"
	BothWays       Defect = "asserts a new variable both ways"
	DeletedClause  Defect = "uses a clause after deleting it"
	NotUnit        Defect = "takes a clause with two open literals for a unit"
	TautologyUnit  Defect = "takes a tautology for a unit"
	TrueAsConflict Defect = "takes a satisfied clause for a conflict"
	Circular       Defect = "has lemmas that rest on each other"
	NoRefutation   Defect = "never derives the empty clause"
	DecoyClause    Defect = "uses a clause that the formula only seems to have"
)

// nearMiss makes the formula satisfiable, takes one wrong step that makes the
// live clauses unsatisfiable, and refutes those.
func (g *generator) nearMiss() {
	var lost int
	for {
		lost = g.IntN(len(g.live))
		rest := g.without(g.live[lost].Key)
		if rest.satisfiable() {
			break
		}
		g.live, g.out.Formula = rest.live, slices.Delete(g.out.Formula, lost, lost+1)
	}
	if g.chance(4) {
		if g.witnesses() && !g.chance(3) {
			g.splitClause(lost)
		} else {
			g.out.Formula[lost].Decoy, g.out.Defect = true, DecoyClause
		}
		g.refute()
		return
	}
	g.live, g.out.Formula = slices.Delete(g.live, lost, lost+1), slices.Delete(g.out.Formula, lost, lost+1)
	for range g.IntN(4) {
		pick(g, []func(){g.detour, func() { g.learn() }})()
	}
	fatal := g.fatalLiterals()
	switch {
	case len(fatal) == 0:
		g.bothWays(nil)
	case g.witnesses() && !g.chance(5):
		pick(g, []func(spec.Clause){g.wrongWitness, g.wrongWitness, g.wrongWitness, g.wrongWitness, g.noFunction})(fatal)
	default:
		pick(g, []func(spec.Clause){
			g.unfounded, g.oneCandidate, g.oneCandidate, g.oneCandidate, g.bothWays, g.deletedClause,
			g.notUnit, g.tautologyUnit, g.trueAsConflict, g.circular, g.noRefutation,
		})(fatal)
	}
	if !g.satisfiable() && !g.has(0) {
		g.refute()
	}
}

// fatalLiterals returns those that are false in every solution. Any clause of
// them makes the live clauses unsatisfiable.
func (g *generator) fatalLiterals() (fatal spec.Clause) {
	solution, _ := g.solve(0)
	for _, l := range solution.literals() {
		if _, ok := g.solve(only(-l)); !ok {
			fatal = append(fatal, l)
		}
	}
	return fatal
}

func (g *generator) someOf(literals spec.Clause) spec.Clause {
	return g.shuffled(literals)[:1+g.IntN(min(3, len(literals)))]
}

func (g *generator) plant(defect Defect, lemma spec.Clause, hints []Key) {
	g.out.Defect = defect
	g.emit(lemma, hints)
}

func (g *generator) unfounded(fatal spec.Clause) {
	lemma := g.someOf(fatal)[g.IntN(2):]
	g.plant(Unfounded, lemma, pick(g, [][]Key{nil, g.justify(lemma, true).shared, g.justify(lemma, false).hints()}))
}

func (g *generator) oneCandidate(fatal spec.Clause) {
	for range 8 {
		lemma := g.someOf(fatal)
		if j := g.justify(lemma, g.chance(2)); len(j.failed) == 1 {
			g.hide(&j, j.failed[0])
			g.plant(OneCandidate, lemma, j.hints())
			return
		}
	}
	g.bothWays(fatal)
}

// hide hides a failing case in one of the ways that checkers overlook.
func (g *generator) hide(j *justification, i int) {
	switch {
	case g.chance(2):
		j.cases = slices.Delete(j.cases, i, i+1)
	case g.chance(3):
		j.cases[i] = pick(g, j.cases)
	case g.chance(2):
		j.cases[i] = j.cases[i][:1]
	}
}

func (g *generator) bothWays(fatal spec.Clause) {
	x, rest := g.newLiteral(), g.shuffled(fatal)[:g.IntN(min(2, len(fatal))+1)]
	g.add(append(spec.Clause{x}, rest...)...)
	g.plant(BothWays, append(spec.Clause{-x}, rest...), nil)
}

// deletedClause deletes all that holds a fact, validly adds its negation, and
// then finds the conflict as if the fact were still there.
func (g *generator) deletedClause(spec.Clause) {
	if g.propagate(0).falsified == 0 {
		x := g.newLiteral()
		g.add(x)
		g.add(g.newLiteral(), -x)
	}
	facts := g.propagate(0).falsified.negated().literals()
	fact, stale := pick(g, facts), database{slices.Clone(g.live)}
	for _, e := range stale.live {
		if e.set&only(fact) != 0 {
			g.delete(e)
		}
	}
	g.add(-fact)
	stale.live = append(stale.live, g.live[len(g.live)-1])
	g.plant(DeletedClause, nil, stale.justify(nil, false).hints())
}

// forcing returns the hints that refute the lemma if e forces l, and whether they do.
func (g *generator) forcing(lemma spec.Clause, e entry, l spec.Literal) ([]Key, bool) {
	before := g.propagate(setOf(lemma))
	after := g.propagate(before.falsified | only(-l))
	first, _ := before.hints()
	then, _ := after.hints()
	return slices.Concat(first, []Key{e.Key}, then), after.conflict && len(then) > 0
}

func (g *generator) notUnit(fatal spec.Clause) {
	lemma := g.someOf(fatal)[g.IntN(2):]
	falsified := g.propagate(setOf(lemma)).falsified
	for _, i := range g.Perm(len(g.live)) {
		e := g.live[i]
		if open := e.set &^ falsified; open.size() == 2 && open.negated()&falsified == 0 {
			if hints, ok := g.forcing(lemma, e, pick(g, open.literals())); ok {
				g.plant(NotUnit, lemma, hints)
				return
			}
		}
	}
	g.unfounded(fatal)
}

func (g *generator) tautologyUnit(fatal spec.Clause) {
	l := pick(g, fatal)
	g.add(g.shuffled(spec.Clause{l, -l})...)
	hints, _ := g.forcing(nil, g.live[len(g.live)-1], l)
	g.plant(TautologyUnit, nil, hints)
}

func (g *generator) trueAsConflict(fatal spec.Clause) {
	lemma := g.someOf(fatal)
	p := g.propagate(setOf(lemma))
	hints, _ := p.hints()
	for _, e := range g.live {
		if e.set&^(p.falsified|p.falsified.negated()) == 0 {
			hints = append(hints, e.Key)
			break
		}
	}
	g.plant(TrueAsConflict, lemma, hints)
}

// circular adds a lemma that cites itself, or a copy that comes next and cites it.
func (g *generator) circular(fatal spec.Clause) {
	lemma := g.someOf(fatal)
	g.plant(Circular, lemma, []Key{g.keys + 1 + Key(g.IntN(2))})
	g.emit(lemma, []Key{g.keys})
}

func (g *generator) noRefutation(spec.Clause) {
	g.out.Defect = NoRefutation
	if g.keys++; g.chance(2) {
		g.out.Steps = append(g.out.Steps, Step{Delete: true, Clause: Clause{Key: g.keys}})
	}
}
