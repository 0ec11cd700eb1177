package search

// This file turns a complete trail into a model, or finds why it is none.

import (
	"math/big"

	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/search/egraph"
	"github.com/lratify/lratify/apps/internal/smt/search/rational"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/flat"
)

// checkModel sets Tables, unless it adds an atom or a lemma.
func (e *Engine) checkModel() {
	if e.ctx.Err() != nil || e.branch() { // the simplex may have given up
		return
	}
	m := modeller{Engine: e, delta: e.simplex.Concrete(), elements: map[egraph.Node]*big.Rat{}, sizes: map[term.Sort]int64{}}
	m.tabulate()
}

// A modeller reads values off the trail and the theories.
type modeller struct {
	*Engine
	delta    rational.Rat
	elements map[egraph.Node]*big.Rat // by the root of a class
	sizes    map[term.Sort]int64      // how many elements each declared sort has so far
}

func (m *modeller) isTrue(literal int32) bool { return m.solver.Sign(flat.LitOf(literal)) > 0 }

func (m *modeller) value(t term.Term) *big.Rat {
	switch sort := m.terms.Sort(t); {
	case sort.IsNumeric():
		form := m.terms.Linear(t)
		sum := rational.FromBig(form.Constant)
		for _, monomial := range form.Monomials {
			if x, known := m.unknowns[monomial.Leaf]; known {
				sum = sum.Add(rational.FromBig(monomial.Coefficient).Mul(m.concrete(x, m.delta)))
			}
		}
		return sum.Big()
	case sort.IsDeclared():
		root := m.graph.Root(m.nodes[t])
		if m.elements[root] == nil {
			m.elements[root] = big.NewRat(m.sizes[sort], 1)
			m.sizes[sort]++
		}
		return m.elements[root]
	}
	return bitsValue(m.skeleton, t, m.isTrue)
}

// bitsValue returns the value of a Boolean term, or of a bit-vector variable.
func bitsValue(skeleton *certificate.Skeleton, t term.Term, isTrue func(int32) bool) *big.Rat {
	literals := skeleton.Bits(t)
	if skeleton.Terms.Sort(t) == term.Bool {
		literals = []int32{skeleton.Literal(t)}
	}
	value := new(big.Int)
	for i := len(literals) - 1; i >= 0; i-- {
		if isTrue(literals[i]) {
			value.SetBit(value, i, 1)
		}
	}
	return new(big.Rat).SetInt(value)
}

// tabulate enters each application's value at the values of its arguments. The theories share no equalities before
// this, so two may clash. They then get a lemma, as in de Moura and Bjørner, "Model-based Theory Combination".
func (m *modeller) tabulate() {
	type clash struct{ a, b term.Term }
	var clashes []clash
	m.Tables = term.Tables{}
	owners := map[*term.Function][]term.Term{} // by entry
	for _, t := range m.applications {
		n := *m.terms.At(t)
		entry := term.Entry{Value: m.value(t)}
		for _, arg := range n.Args {
			entry.Args = append(entry.Args, m.value(arg))
		}
		if m.Tables[n.Function] == nil {
			m.Tables[n.Function] = new(term.Table)
		}
		table := m.Tables[n.Function]
		if i := table.Add(entry); i == len(owners[n.Function]) {
			owners[n.Function] = append(owners[n.Function], t)
		} else if table.Entries[i].Value.Cmp(entry.Value) != 0 {
			clashes = append(clashes, clash{owners[n.Function][i], t})
		}
	}
	for _, c := range clashes {
		m.addAckermann(c.a, c.b)
	}
}

// addAckermann adds the lemma that two applications are equal if their arguments are.
func (e *Engine) addAckermann(a, b term.Term) {
	var assumed []lit
	// relate assumes that two terms are equal, or are not. Booleans are so by the values that they have.
	relate := func(x, y term.Term, equal bool) {
		switch {
		case x == y:
		case e.terms.Sort(x) != term.Bool && equal:
			l := e.literal(e.terms.Equal(x, y))
			e.split(e.atoms[l>>1].comparison, unguarded) // the lemma may make it false
			assumed = append(assumed, l)
		case e.terms.Sort(x) != term.Bool:
			assumed = append(assumed, e.literal(e.terms.Equal(x, y)).Not())
		default:
			for _, l := range []lit{e.literal(x), e.literal(y)} {
				if e.solver.Sign(l) < 0 {
					l = l.Not()
				}
				assumed = append(assumed, l)
			}
		}
	}
	for i, arg := range e.terms.At(a).Args {
		relate(arg, e.terms.At(b).Args[i], true)
	}
	relate(a, b, false)
	e.addCongruence(assumed, [2]term.Term{a, b})
}
