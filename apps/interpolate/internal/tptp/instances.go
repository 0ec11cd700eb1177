package tptp

// This file has the only first-order rules that are trusted. Every model of some formulas can be extended to the
// introduced symbols, in their order, so that every instance is true. So if the formulas and the instances have no
// common model, the formulas have none.

import (
	"io"
	"slices"
)

// An Introduction gives a new symbol its meaning. The Head applies it to distinct variables, which are all that is
// free in the Body. A predicate is equivalent to its Body. For a function, the Body starts with a quantifier, and the
// value is an example for an Exists, or a counterexample for a ForAll, if there is any.
type Introduction struct{ Head, Body *Node }

// An Instance is a quantifier with a term for its variable. Or it is an application of an introduced symbol, with no Term.
type Instance struct{ Of, Term *Node }

// Fact returns the formula that an instance stands for. The introduction is that of its symbol, if it has one.
func (s *Store) Fact(i Instance, meaning Introduction) *Node {
	switch i.Of.Op {
	case ForAll:
		return s.Implies(i.Of, s.Instance(i.Of, i.Term))
	case Exists:
		return s.Implies(s.Instance(i.Of, i.Term), i.Of)
	}
	body := s.Unfold(i.Of, meaning)
	switch {
	case i.Of.Op == Predicate:
		return s.Make(Iff, i.Of, body)
	case body.Op == Exists:
		return s.Implies(body, s.Instance(body, i.Of))
	}
	return s.Implies(s.Instance(body, i.Of), body)
}

// Unfold returns the body of an introduction, with the arguments of an application of its symbol.
func (s *Store) Unfold(application *Node, meaning Introduction) *Node {
	images := map[*Node]*Node{}
	for i, parameter := range meaning.Head.Args {
		images[parameter] = application.Args[i]
	}
	return s.Substitute(meaning.Body, images)
}

// An extension is some closed formulas, and the facts that have been added to them.
type extension struct {
	formulas []*Node
	used     map[*Symbol]bool // by the first formulas, or by an introduction
	meanings map[*Symbol]Introduction
}

func (e *extension) use(nodes ...*Node) {
	for _, symbol := range Symbols(nodes...) {
		e.used[symbol] = true
	}
}

// Extend reads a file of instances, and returns each side's formulas with the facts that it has for that side.
func (s *Store) Extend(formulas map[Side][]*Node, name string, file io.Reader) (map[Side][]*Node, error) {
	sides := map[Side]*extension{}
	for _, side := range []Side{A, B} {
		sides[side] = &extension{slices.Clone(formulas[side]), map[*Symbol]bool{}, map[*Symbol]Introduction{}}
		sides[side].use(formulas[side]...)
	}
	r := s.newReader(name, file)
	for r.kind != end {
		rule := r.name("a rule")
		r.expect("(")
		side := r.name("left or right")
		r.expect(",")
		switch e := sides[sidesByName[side.text]]; {
		case e == nil:
			r.failAt(side, "expected left or right, not %v", side)
		case rule.text == "skolem":
			r.introduction(e, rule, r.term())
		case rule.text == "define":
			r.introduction(e, rule, r.unit())
		case rule.text == "witness":
			r.introduced(e, rule, r.term())
		case rule.text == "unfold":
			r.introduced(e, rule, r.unit())
		case rule.text == "instance":
			r.instance(e, rule)
		default:
			r.failAt(rule, "%v is not a rule", rule)
		}
		clear(r.free)
		r.expect(")", ".")
	}
	return map[Side][]*Node{A: sides[A].formulas, B: sides[B].formulas}, r.err
}

func (r *reader) introduction(e *extension, rule token, head *Node) {
	r.expect(",")
	body := r.formula()
	e.use(body)
	switch {
	case head.Symbol == nil || !slices.Equal(head.Args, Variables(head, body)):
		r.failAt(rule, "the new symbol's arguments must be distinct variables, and all that are free")
	case e.used[head.Symbol]:
		r.failAt(rule, "%v is not new", head.Symbol)
	case head.Op == Function && !body.IsQuantifier():
		r.failAt(rule, "a Skolem function needs a formula that starts with a quantifier")
	default:
		e.used[head.Symbol], e.meanings[head.Symbol] = true, Introduction{head, body}
	}
}

func (r *reader) introduced(e *extension, rule token, application *Node) {
	r.requireClosed()
	if meaning, ok := e.meanings[application.Symbol]; ok {
		e.formulas = append(e.formulas, r.store.Fact(Instance{Of: application}, meaning))
	} else {
		r.failAt(rule, "the symbol has not been introduced")
	}
}

func (r *reader) instance(e *extension, rule token) {
	quantifier := r.formula()
	r.expect(",")
	term := r.term()
	if r.requireClosed(); quantifier.IsQuantifier() {
		e.formulas = append(e.formulas, r.store.Fact(Instance{quantifier, term}, Introduction{}))
	} else {
		r.failAt(rule, "an instance needs a formula that starts with a quantifier")
	}
}
