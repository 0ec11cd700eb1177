// Package search makes first-order interpolants from refutations, and finds the instances that certify them.
//
// Every function that derives a formula also returns instances, with which that derivation holds in QF_UF. Instances
// may have free variables, and then serve for any terms that are put for those.
//
// Trust: none.
package search

import (
	"context"
	"slices"

	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

type (
	node      = *tptp.Node
	symbol    = *tptp.Symbol
	instances = []tptp.Instance
)

// maxWeight is that of the largest formula that is built.
const maxWeight = 1 << 22

// A searcher works on one problem.
type searcher struct {
	*tptp.Problem
	ctx context.Context

	meanings map[symbol]tptp.Introduction
	clauses  map[node][]*clause // of the formulas that have been premises
	anything node               // a constant, for a variable whose value does not matter
}

func newSearcher(ctx context.Context, p *tptp.Problem) *searcher {
	s := &searcher{Problem: p, ctx: ctx, meanings: map[symbol]tptp.Introduction{}, clauses: map[node][]*clause{}}
	s.anything = s.newConstant()
	return s
}

func (s *searcher) newConstant() node { return s.Apply(s.Fresh(tptp.Symbol{Name: "c"})) }

// introduce applies a new symbol to the free variables of a formula, which gives it its meaning.
func (s *searcher) introduce(like tptp.Symbol, body node) node {
	parameters := tptp.Variables(body)
	like.Arity = len(parameters)
	head := s.Apply(s.Fresh(like), parameters...)
	s.meanings[head.Symbol] = tptp.Introduction{Head: head, Body: body}
	return head
}

// witness returns a new Skolem term for a quantifier.
func (s *searcher) witness(quantifier node) node {
	return s.introduce(tptp.Symbol{Name: "sk"}, quantifier)
}

func (s *searcher) isDefined(n node) bool {
	return n.Op == tptp.Predicate && s.meanings[n.Symbol].Head != nil
}

func (s *searcher) signed(f node, positive bool) node {
	if positive {
		return f
	}
	return s.Not(f)
}

func atomOf(literal node) node {
	if literal.Op == tptp.Not {
		return literal.Args[0]
	}
	return literal
}

// dual returns what a negation makes of a junction or a quantifier, unless positive is set.
func dual(op tptp.Op, positive bool) tptp.Op {
	if positive {
		return op
	}
	return [...]tptp.Op{tptp.And: tptp.Or, tptp.Or: tptp.And, tptp.ForAll: tptp.Exists, tptp.Exists: tptp.ForAll}[op]
}

// conjunctionFor returns an equivalence, or its negation, as two disjunctions.
func (s *searcher) conjunctionFor(iff node, positive bool) node {
	f, g := iff.Args[0], s.signed(iff.Args[1], positive)
	return s.Make(tptp.And, s.Implies(f, g), s.Implies(g, f))
}

// mapInstances applies a function to the nodes of instances.
func mapInstances(list instances, image func(node) node) instances {
	list = slices.Clone(list)
	for i := range list {
		if list[i].Of = image(list[i].Of); list[i].Term != nil {
			list[i].Term = image(list[i].Term)
		}
	}
	return list
}

func mapNodes(nodes []node, image func(node) node) []node {
	images := make([]node, len(nodes))
	for i, n := range nodes {
		images[i] = image(n)
	}
	return images
}

func pairUp(keys, values []node) map[node]node {
	images := make(map[node]node, len(keys))
	for i, key := range keys {
		images[key] = values[i]
	}
	return images
}

// substitution returns a function that puts terms for variables or constants.
func (s *searcher) substitution(images map[node]node) func(node) node {
	return func(n node) node { return s.Substitute(n, images) }
}

// distinct returns the first of each set of equal items.
func distinct[T comparable](items []T) (firsts []T) {
	seen := make(map[T]bool, len(items))
	for _, item := range items {
		if !seen[item] {
			seen[item], firsts = true, append(firsts, item)
		}
	}
	return firsts
}

func occurs(part, whole node) bool {
	return part == whole || whole.Weight >= part.Weight && slices.ContainsFunc(whole.Args, func(arg node) bool { return occurs(part, arg) })
}

// rebuild applies a function to each part of a node, once it has been applied to the arguments.
func (s *searcher) rebuild(root node, image func(node) node) node {
	images := map[node]node{}
	tptp.Walk([]node{root}, func(n node) { images[n] = image(s.Map(n, func(arg node) node { return images[arg] })) })
	return images[root]
}
