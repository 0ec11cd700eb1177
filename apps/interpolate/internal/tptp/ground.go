package tptp

import (
	"context"
	"errors"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// A Grounding turns closed nodes into terms of QF_UF. A quantifier becomes an atom, so whatever has a model keeps one.
type Grounding struct {
	Terms *term.Store

	sort      term.Sort
	functions map[*Symbol]*term.Function
	images    map[*Node]term.Term
}

// NewGrounding returns one with a store of its own.
func NewGrounding() *Grounding {
	terms := term.NewStore()
	return &Grounding{terms, terms.NewSort("$i"), map[*Symbol]*term.Function{}, map[*Node]term.Term{}}
}

// All returns the images of some nodes.
func (g *Grounding) All(nodes []*Node) []term.Term {
	images := make([]term.Term, len(nodes))
	for i, n := range nodes {
		images[i] = g.Of(n)
	}
	return images
}

// Of returns the image of a node.
func (g *Grounding) Of(n *Node) term.Term {
	image, ok := g.images[n]
	switch {
	case ok:
	case n.IsQuantifier():
		image = g.Terms.Variable("quantified", term.Bool)
	default:
		image = g.apply(n, g.All(n.Args))
	}
	g.images[n] = image
	return image
}

// apply does what a node does, to the given arguments. A quantifier's are the instances of its body.
func (g *Grounding) apply(n *Node, args []term.Term) term.Term {
	switch n.Op {
	case Equal, Iff:
		return g.Terms.Equal(args[0], args[1])
	case Not:
		return g.Terms.Not(args[0])
	case And, ForAll:
		return g.Terms.And(args...)
	case Or, Exists:
		return g.Terms.Or(args...)
	}
	if g.functions[n.Symbol] == nil {
		result := g.sort
		if n.Symbol.Predicate {
			result = term.Bool
		}
		g.functions[n.Symbol] = g.Terms.NewFunction(n.Symbol.Name, slices.Repeat([]term.Sort{g.sort}, len(args)), result)
	}
	return g.Terms.Apply(g.functions[n.Symbol], args...)
}

// The limits on a finite model: its elements, and the nodes that are visited to write out the quantifiers over them.
const (
	MaxElements  = 16
	maxExpansion = 1 << 20
)

// ErrTooLarge says that formulas have too many instances over a domain.
var ErrTooLarge = errors.New("the formulas have too many instances over so many elements")

// An expansion writes out quantifiers over some elements, which need not be distinct.
type expansion struct {
	*Grounding
	elements []term.Term
	closure  []term.Term // says of each application that it is an element
	closed   map[term.Term]bool
	visits   int
}

// HasModel reports whether closed formulas have a model with at most so many elements. If so, one has been evaluated.
func HasModel(ctx context.Context, formulas []*Node, size int) (bool, error) {
	e := expansion{Grounding: NewGrounding(), closed: map[term.Term]bool{}}
	for range size {
		e.elements = append(e.elements, e.Terms.Variable("element", e.sort))
	}
	var facts []term.Term
	for _, f := range formulas {
		facts = append(facts, e.expand(f, nil))
	}
	if e.visits > maxExpansion {
		return false, ErrTooLarge
	}
	solver := smt.Solver{Terms: e.Terms}
	answer, err := solver.Solve(ctx, smt.Query{Facts: append(facts, e.closure...)})
	return err == nil && answer.Satisfiable, err
}

// expand takes the values of the bound variables, outermost first.
func (e *expansion) expand(n *Node, bound []term.Term) term.Term {
	var args []term.Term
	switch e.visits++; {
	case n.Op == Bound:
		return bound[len(bound)-1-n.Index]
	case n.IsQuantifier() && e.visits > maxExpansion:
		return term.False
	case n.IsQuantifier():
		for _, element := range e.elements {
			args = append(args, e.expand(n.Args[0], append(bound, element)))
		}
	default:
		for _, arg := range n.Args {
			args = append(args, e.expand(arg, bound))
		}
	}
	image := e.apply(n, args)
	if n.Op == Function && !e.closed[image] {
		var cases []term.Term
		for _, element := range e.elements {
			cases = append(cases, e.Terms.Equal(image, element))
		}
		e.closed[image], e.closure = true, append(e.closure, e.Terms.Or(cases...))
	}
	return image
}
