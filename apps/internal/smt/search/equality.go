package search

// This file gives applications and equalities to congruence closure.

import (
	"github.com/lratify/lratify/apps/internal/smt/search/egraph"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/flat"
)

type equality struct {
	graph        *egraph.Graph
	isStarted    bool // the graph has had no new node since its last Start
	nodes        map[term.Term]egraph.Node
	nodeTerms    []term.Term // by node
	functions    map[*term.Function]int32
	applications []term.Term // with no arguments too, each after those in its arguments

	chains    [][]lit // lemmas that are long chains of equalities, and wait for their shortcuts
	shortcuts map[[2]term.Term]bool
}

func (e *Engine) startEquality() {
	e.graph, e.nodeTerms = egraph.New(graphTrail{e}), []term.Term{term.False, term.True}
	e.nodes, e.functions, e.shortcuts = map[term.Term]egraph.Node{}, map[*term.Function]int32{}, map[[2]term.Term]bool{}
}

// enterApplication gives a node to an application with arguments, to each of those, and to any term of a declared sort.
func (e *Engine) enterApplication(t term.Term) {
	n := e.terms.At(t)
	if n.Op == term.Apply {
		e.applications = append(e.applications, t)
	}
	if n.Op == term.Apply && len(n.Args) > 0 || n.Sort.IsDeclared() {
		e.node(t)
	}
}

func (e *Engine) node(t term.Term) egraph.Node {
	if node, known := e.nodes[t]; known {
		return node
	}
	e.backtrack(0) // the facts are told anew, as they may bear on the node
	e.isStarted = false
	n := *e.terms.At(t)
	var args []egraph.Node
	if n.Op == term.Apply {
		for _, arg := range n.Args {
			args = append(args, e.node(arg)) // an argument that has arguments has been entered, so this goes no deeper
		}
		if _, known := e.functions[n.Function]; !known {
			e.functions[n.Function] = int32(len(e.functions) + 1)
		}
	}
	var l lit
	if n.Sort == term.Bool {
		l = flat.LitOf(e.skeleton.Literal(t))
	}
	node := e.graph.Add(e.functions[n.Function], args, l)
	if e.nodes[t], e.nodeTerms = node, append(e.nodeTerms, t); l != 0 {
		e.atoms[l>>1].nodes[l&1] = node
	}
	return node
}

// enterEquality takes an atom if it is an equality of two nodes. Those of Booleans are the skeleton's business.
func (e *Engine) enterEquality(t term.Term, l lit) {
	n := e.terms.At(t)
	a, hasFirst := e.nodes[n.Args[0]]
	b, hasSecond := e.nodes[n.Args[1]]
	if n.Op == term.Equal && hasFirst && hasSecond && e.terms.Sort(n.Args[0]) != term.Bool {
		e.atoms[l>>1].equality = e.graph.AddEquality(a, b, l) + 1
	}
}

// assertInGraph takes a true literal, and returns false after a conflict.
func (e *Engine) assertInGraph(a *atom, l lit) bool {
	for negated, node := range a.nodes {
		if node != 0 && !e.graph.AssertBoolean(node, int(l&1) == negated) {
			return false
		}
	}
	return a.equality == 0 || e.graph.AssertEquality(a.equality-1, l&1 == 0)
}

// A graphTrail is an Engine as congruence closure sees it.
type graphTrail struct{ *Engine }

func (t graphTrail) Sign(l lit) int8 { return t.solver.Sign(l) }

func (t graphTrail) Imply(l lit, cause egraph.Cause) bool {
	if l == 0 || t.solver.Sign(l) < 0 {
		t.addLemma(t.explainCause(l, cause), false)
		return false
	}
	t.atoms[l>>1].byBound, t.atoms[l>>1].cause = boundCause{}, cause
	t.solver.Imply(l)
	return true
}

// explainCause records the lemma that a cause implies a literal or, if that is 0, cannot be.
func (e *Engine) explainCause(implied lit, cause egraph.Cause) []lit {
	explanation := e.graph.Explain(cause)
	if implied != 0 {
		e.proof.addAssumed(implied.Not())
	}
	for _, l := range explanation.Literals {
		e.proof.addAssumed(l)
	}
	for _, pair := range explanation.Congruences {
		e.proof.addMerge(e.nodeTerms[pair[0]], e.nodeTerms[pair[1]])
	}
	clause := e.proof.endCongruence()
	if len(explanation.Congruences) == 0 && len(clause) >= longChain && len(e.shortcuts) < shortcutsPerTerm*len(e.nodes) {
		e.chains = append(e.chains, clause)
	}
	return clause
}

const (
	longChain        = 8
	shortcutsPerTerm = 4
)

// addShortcuts cuts each waiting chain x0 = x1, ..., x0 ≠ xn into lemmas that x0 = xi and xi = xi+1 give x0 = xi+1.
// With only the script's own atoms, a proof may have to list every path from x0 to xn, and those can be exponentially many.
func (e *Engine) addShortcuts() {
	for _, chain := range e.chains {
		type link struct {
			to      term.Term
			literal lit
		}
		links, first := map[term.Term][]link{}, term.False
		for _, l := range chain {
			atom, holds := e.skeleton.Atom(l.Number())
			if n := e.terms.At(atom); n.Op != term.Equal || !e.terms.Sort(n.Args[0]).IsDeclared() {
				first = term.False
				break
			} else if a, b := n.Args[0], n.Args[1]; holds {
				first = a
			} else {
				links[a], links[b] = append(links[a], link{b, l.Not()}), append(links[b], link{a, l.Not()})
			}
		}
		for at, from := first, first; len(links[at]) > 0; {
			next := links[at][0]
			if next.to == from {
				next = links[at][len(links[at])-1]
			}
			delete(links, at)
			if step := [2]term.Term{e.terms.Equal(first, at), next.to}; at != first && next.to != from && !e.shortcuts[step] {
				e.shortcuts[step] = true
				e.addCongruence([]lit{e.literal(step[0]), next.literal, e.literal(e.terms.Equal(first, next.to)).Not()})
			}
			from, at = at, next.to
		}
	}
	e.chains = e.chains[:0]
}

// addCongruence adds, for good, the lemma that some literals cannot all be true. It may need two applications to be merged.
func (e *Engine) addCongruence(assumed []lit, merges ...[2]term.Term) {
	for _, l := range assumed {
		e.proof.addAssumed(l)
	}
	for _, pair := range merges {
		e.proof.addMerge(pair[0], pair[1])
	}
	e.addLemma(e.proof.endCongruence(), true)
}
