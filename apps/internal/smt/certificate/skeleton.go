// Package certificate checks that SMT formulas are unsatisfiable. The kernel must refute their Boolean
// skeleton together with some theory lemmas, and each lemma must pass one of three rules.
//
// Trust: all of it is trusted, and none of it is proved. It never imports the search.
package certificate

import (
	"math/big"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/table"
)

// A Skeleton is the clauses of some formulas, with variables for their Boolean terms.
//
// Invariant: take any model of the asserted formulas, and give each variable the value of its term or
// its gate. That satisfies every clause. So whatever terms it is asked for, no model is lost.
//
// The numbers of its variables, terms and clauses are part of the format of certificates. They
// depend only on the formulas, and not on what else the store has.
type Skeleton struct {
	Terms *term.Store

	clauses  dimacs.Formula
	entries  map[term.Term]entry
	order    []term.Term // as they were entered, which is each after its arguments
	meanings []term.Term // by variable; False for one that is no term's
	gates    aig.Encoder // its graph has a node for each variable
	words    map[term.Term]aig.Word
	work     int   // on words; see MaxGates
	err      error // once that is too much

	uses        map[term.Term]int // see countUses
	asserted    map[term.Term]bool
	equalities  map[[2]term.Term]aig.Lit // so that b = a has the variable of a = b
	constraints map[term.Term]*Constraint
}

type entry struct {
	literal aig.Lit // of a Boolean term
	number  int32   // its place in order
}

// NewSkeleton returns a Skeleton in which variable 1 is true.
func NewSkeleton(terms *term.Store) *Skeleton {
	k := &Skeleton{Terms: terms, entries: map[term.Term]entry{}, words: map[term.Term]aig.Word{},
		uses: map[term.Term]int{}, asserted: map[term.Term]bool{}, equalities: map[[2]term.Term]aig.Lit{}, constraints: map[term.Term]*Constraint{}}
	k.gates = aig.Encoder{Graph: aig.New(0), Add: func(clause []int32) { k.clauses = append(k.clauses, clause) }}
	k.Literal(term.True)
	return k
}

// Clauses returns the clauses so far. The caller must not change them.
func (k *Skeleton) Clauses() dimacs.Formula { return k.clauses }

// Order returns the terms so far, each after its arguments. The caller must not change the list.
func (k *Skeleton) Order() []term.Term { return k.order }

// Number returns the place in [Skeleton.Order] of a term that is there.
func (k *Skeleton) Number(t term.Term) int { return int(k.entries[t].number) }

// Variables returns how many there are.
func (k *Skeleton) Variables() int { return k.gates.Graph.Nodes() - 1 }

// Err returns an error if the clauses have grown too many. Some are then left out.
func (k *Skeleton) Err() error { return k.err }

// Atom returns the term of a literal's variable, and whether the literal says that it holds.
// The term is False if the variable is a gate's, a bit's, or none at all.
func (k *Skeleton) Atom(literal int32) (_ term.Term, holds bool) {
	if variable := max(literal, -literal); variable > 0 && int(variable) < len(k.meanings) {
		return k.meanings[variable], literal > 0
	}
	return term.False, literal > 0
}

// Literal returns the literal of a Boolean term, and adds the clauses that define it.
func (k *Skeleton) Literal(t term.Term) int32 {
	if !k.Has(t) {
		k.countUses(t)
	}
	return k.literal(t).Number()
}

// Has reports whether a term is in [Skeleton.Order].
func (k *Skeleton) Has(t term.Term) bool { _, entered := k.entries[t]; return entered }

// literal enters a term, after its operands.
func (k *Skeleton) literal(root term.Term) aig.Lit {
	type frame struct {
		term     term.Term
		operands []term.Term
		next     int
	}
	var stack []frame
	push := func(t term.Term) {
		if n := k.Terms.At(t); k.Has(t) {
			return
		} else if n.Op == term.And || n.Op == term.Or {
			stack = append(stack, frame{term: t, operands: k.operands(t, n.Op)})
		} else {
			stack = append(stack, frame{term: t, operands: n.Args})
		}
	}
	for push(root); len(stack) > 0; {
		if top := &stack[len(stack)-1]; top.next < len(top.operands) {
			top.next++
			push(top.operands[top.next-1])
		} else {
			k.enter(top.term, top.operands)
			stack = stack[:len(stack)-1]
		}
	}
	return k.entries[root].literal
}

// Assert adds the clauses which say that a formula holds. Its outer conjunctions, and the disjunctions
// just inside those, need no variables.
func (k *Skeleton) Assert(formula term.Term) {
	if k.asserted[formula] {
		return
	}
	k.countUses(formula)
	for _, conjunct := range k.operands(formula, term.And) {
		if !k.asserted[conjunct] {
			k.asserted[conjunct] = true
			k.gates.Assert(k.literals(k.operands(conjunct, term.Or))...)
		}
	}
	k.asserted[formula] = true
}

func (k *Skeleton) literals(terms []term.Term) []aig.Lit {
	literals := make([]aig.Lit, len(terms))
	for i, t := range terms {
		literals[i] = k.literal(t)
	}
	return literals
}

// enter takes a term whose operands have been entered.
func (k *Skeleton) enter(t term.Term, operands []term.Term) {
	n, e := *k.Terms.At(t), entry{number: int32(len(k.order))}
	n.Args = operands
	mirror, hasMirror := k.equalities[sidesOf(&n)]
	switch {
	case hasMirror:
		k.entries[t], k.order = entry{mirror, e.number}, append(k.order, t)
		return
	case t == term.False:
		e.literal = k.entries[term.True].literal.Not()
	case n.Op == term.Not:
		e.literal = k.entries[n.Args[0]].literal.Not()
	case n.Sort == term.Bool:
		e.literal = k.gates.Graph.Input()
		table.Extend(&k.meanings, e.literal.Node()+1)
		if k.meanings[e.literal.Node()] = t; n.Op == term.Equal {
			k.equalities[sidesOf(&n)] = e.literal
		}
	}
	k.entries[t], k.order = e, append(k.order, t)
	switch {
	case n.Sort.Width() > 0:
		k.words[t] = k.blast(&n)
	case n.Sort == term.Bool:
		k.define(t, &n, e.literal)
	case n.Op == term.Ite:
		// To the theories such a term is a constant, and only these clauses say what it is.
		test := k.entries[n.Args[0]].literal
		k.gates.Assert(test.Not(), k.literal(k.Terms.Equal(t, n.Args[1])))
		k.gates.Assert(test, k.literal(k.Terms.Equal(t, n.Args[2])))
	case n.Op == term.Floor:
		k.gates.Assert(k.literal(k.Terms.LessEqual(t, n.Args[0])))
		k.gates.Assert(k.literal(k.Terms.Less(n.Args[0], k.Terms.Add(t, k.Terms.Constant(term.Int, big.NewRat(1, 1))))))
	}
}

// sidesOf returns those of an equality, in an order that does not depend on which is first. For any other term it returns what no equality has.
func sidesOf(n *term.Node) [2]term.Term {
	if n.Op != term.Equal {
		return [2]term.Term{-1, -1}
	}
	return [2]term.Term{min(n.Args[0], n.Args[1]), max(n.Args[0], n.Args[1])}
}

// define adds the clauses of a connective, or of a comparison of bit-vectors. Any other Boolean term is an atom.
func (k *Skeleton) define(t term.Term, n *term.Node, out aig.Lit) {
	switch {
	case t == term.True:
		k.gates.Assert(out)
	case n.Op == term.And:
		k.defineAnd(out, k.literals(n.Args))
	case n.Op == term.Or:
		args := k.literals(n.Args)
		for i := range args {
			args[i] = args[i].Not()
		}
		k.defineAnd(out.Not(), args)
	case n.Op == term.Ite:
		args := k.literals(n.Args)
		k.defineIte(out, args[0], args[1], args[2])
	case n.Op == term.Equal && k.Terms.Sort(n.Args[0]) == term.Bool:
		args := k.literals(n.Args)
		k.defineIte(out, args[0], args[1], args[1].Not())
	case n.Op == term.BitLess || n.Op == term.Equal && k.Terms.Sort(n.Args[0]).Width() > 0:
		k.defineAnd(out, []aig.Lit{k.compare(n)})
	}
}

func (k *Skeleton) defineAnd(out aig.Lit, args []aig.Lit) {
	converse := []aig.Lit{out}
	for _, arg := range args {
		k.gates.Assert(out.Not(), arg)
		converse = append(converse, arg.Not())
	}
	k.gates.Assert(converse...)
}

func (k *Skeleton) defineIte(out, test, a, b aig.Lit) {
	k.gates.Assert(out.Not(), test.Not(), a)
	k.gates.Assert(out.Not(), test, b)
	k.gates.Assert(out, test.Not(), a.Not())
	k.gates.Assert(out, test, b.Not())
}
