package simplify

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// A Goal is a formula that is to be refuted: some clauses over the inputs, followed by Graph.Formula(Root),
// or by that of the negation. Graph has the inputs and the gates of a [Result], in any order.
type Goal struct {
	Clauses int
	Graph   *aig.Graph
	Root    aig.Lit
	Negated bool
}

// A Prover derives lemmas about the original circuit, whose literals its methods take.
type Prover struct {
	deriver
	history  // as it was after the merges that have been proved
	original *aig.Graph

	shift       aig.Lit // from a gate's literal in the history to that in the proof, which is past the goal's gates
	definitions ID      // the first of those of the history's gates, which have three each
	equalities  [][2]ID // by node: that it implies what it was merged into, and the converse
	shifted     []aig.Lit
}

// Refute writes a refutation of the goal in binary LRAT. It defines every gate that the circuit has had, proves
// each merge, and so derives the unit clause that the original root is true or, if the goal is negated, false.
// finish is given that clause, and must derive the empty one.
func (r *Result) Refute(ctx context.Context, w io.Writer, goal Goal, finish func(p *Prover, unit ID)) error {
	p := &Prover{history: r.history, original: r.original, shift: litOf(goal.Graph.Nodes() - 1 - r.inputs)}
	p.deriver = newDeriver(w, len(p.gates)+p.shift.Node())
	p.latest = ID(goal.Clauses)

	var sign aig.Lit
	if goal.Negated {
		sign = 1
	}
	stated := make([]ID, goal.Graph.Nodes()) // by gate of the goal: the first clause of its definition
	encoder := aig.Encoder{Graph: goal.Graph, Add: func(clause []int32) {
		if p.latest++; len(clause) == 3 {
			stated[clause[0]] = p.latest - 2
		}
	}}
	encoder.Assert(goal.Root ^ sign)
	asserted := p.latest
	if goal.Root^sign == aig.True {
		asserted = 0
	}

	p.defineGates()
	p.proveMerges(ctx, r.into)
	root := p.resolve(p.root)
	p.citeEquality(p.link(goal.Graph, stated), p.inProof(root&^1), goal.Root^root&1)
	p.citeMerges(p.root)
	p.cite(asserted, false, goal.Root^sign)
	finish(p, p.Derive(p.root^sign))
	if !errors.Is(p.err, errRefuted) {
		return cmp.Or(p.err, errors.New("the proof does not reach the empty clause"))
	}
	return p.out.Flush()
}

// Uncited returns the original graph, in which gates can be looked up without citing them.
func (p *Prover) Uncited() *aig.Graph { return p.original }

// And returns a conjunction that the original circuit has, and cites the definitions of its gates.
func (p *Prover) And(lits ...aig.Lit) aig.Lit { return p.conjunction(lits, 0) }

// Or is the same for a disjunction.
func (p *Prover) Or(lits ...aig.Lit) aig.Lit { return p.conjunction(lits, 1).Not() }

func (p *Prover) conjunction(lits []aig.Lit, sign aig.Lit) aig.Lit {
	all := aig.True
	for _, l := range lits {
		_, isTrivial := trivial(all, l^sign)
		if all = p.original.And(all, l^sign); !isTrivial {
			p.citeGate(all.Node())
		}
	}
	return all
}

// Cite gives a premise for the next lemma: one of the goal's clauses, or an earlier lemma.
func (p *Prover) Cite(id ID, clause ...aig.Lit) { p.cite(id, false, p.allInProof(clause)...) }

// Derive writes a lemma, which must follow from what has been cited since the last one.
func (p *Prover) Derive(clause ...aig.Lit) ID { return p.derive(p.allInProof(clause)...) }

func (p *Prover) inProof(l aig.Lit) aig.Lit {
	if p.isGate(l.Node()) {
		return l + p.shift
	}
	return l
}

func (p *Prover) allInProof(lits []aig.Lit) []aig.Lit {
	p.shifted = p.shifted[:0]
	for _, l := range lits {
		p.shifted = append(p.shifted, p.inProof(l))
	}
	return p.shifted
}

// defineGates writes the clauses that an [aig.Encoder] would. Each is RAT on its gate, which is a new variable.
func (p *Prover) defineGates() {
	p.definitions = p.latest + 1
	for node := p.inputs + 1; node < len(p.gates) && p.err == nil; node++ {
		gate, a, b := p.inProof(litOf(node)), p.inProof(p.gates[node][0]), p.inProof(p.gates[node][1])
		p.hints = p.hints[:0]
		p.lemma = append(p.lemma[:0], gate.Not(), a)
		first := p.write()
		p.lemma[1] = b
		second := p.write()
		p.lemma, p.hints = append(p.lemma[:0], gate, a.Not(), b.Not()), append(p.hints, -int64(first), -int64(second))
		p.write()
	}
}

func (p *Prover) citeGate(node int) {
	first := p.definitions + 3*ID(node-p.inputs-1)
	p.citeDefinition(first, p.inProof(litOf(node)), p.inProof(p.gates[node][0]), p.inProof(p.gates[node][1]))
}

func (p *Prover) citeEquality(ids [2]ID, a, b aig.Lit) {
	p.cite(ids[0], false, a.Not(), b)
	p.cite(ids[1], false, a, b.Not())
}

// citeMerges cites the equalities that lead from a literal to the one that now stands for it.
func (p *Prover) citeMerges(l aig.Lit) {
	for node := l.Node(); p.into[node] != litOf(node); node = p.into[node].Node() {
		p.citeEquality(p.equalities[node], p.inProof(litOf(node)), p.inProof(p.into[node]))
	}
}

// citePresent cites what shows a gate to be the conjunction of its present operands.
func (p *Prover) citePresent(node int) {
	p.citeGate(node)
	p.citeMerges(p.gates[node][0])
	p.citeMerges(p.gates[node][1])
}

// proveMerges goes through the history from its start, when no node had been merged.
func (p *Prover) proveMerges(ctx context.Context, into []aig.Lit) {
	p.into, p.equalities = make([]aig.Lit, len(into)), make([][2]ID, len(into))
	for node := range into {
		p.into[node] = litOf(node)
	}
	for node, window := range p.merges() {
		if p.err = cmp.Or(p.err, context.Cause(ctx)); p.err != nil {
			return
		}
		if node == p.collapsed {
			p.splits = p.cases
		}
		// The side that is assumed false is cited first, so that the splits go through its cubes one by one.
		for i := range window {
			p.citePresent(int(window[len(window)-1-i]))
		}
		forward := p.Derive(litOf(node).Not(), into[node])
		for _, gate := range window {
			p.citePresent(int(gate))
		}
		p.equalities[node], p.into[node] = [2]ID{forward, p.Derive(litOf(node), into[node].Not())}, into[node]
		p.splits = nil
	}
}

// link proves each gate that is left equal to its twin in the goal's graph, and returns the equality for the root.
func (p *Prover) link(g *aig.Graph, stated []ID) [2]ID {
	if p.err != nil {
		return [2]ID{}
	}
	twins := p.copyTo(g)
	links := make([][2]ID, len(stated)) // by twin
	for _, node := range p.order() {
		twin := twins[node]
		a, b := p.operands(int(node))
		for sign := range aig.Lit(2) {
			p.citePresent(int(node))
			x, y, _ := g.Gate(twin.Node())
			p.citeDefinition(stated[twin.Node()], twin, x, y)
			for _, operand := range [...]int{a.Node(), b.Node()} {
				p.citeEquality(links[twins[operand].Node()], p.inProof(litOf(operand)), twins[operand])
			}
			links[twin.Node()][sign] = p.derive(p.inProof(litOf(int(node))).Not()^sign, twin^sign)
		}
	}
	return links[twins.of(p.resolve(p.root)).Node()]
}
