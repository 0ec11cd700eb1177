package mc_test

// This file makes random systems of Horn clauses, and writes them in every form that is accepted.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A sort's values are numbered from 0. Every state that can be reached has only those.
type sort struct {
	name     string
	literals []string
	confine  string // says that %[1]s has one of the values
	next     string // the value after %[1]s, or the first after the last
	atMost   string
}

var sorts = []*sort{
	{"Int", []string{"(- 1)", "0", "1", "2"}, "(<= (- 1) %[1]s 2)", "(- (mod (+ %[1]s 2) 4) 1)", "<="},
	{"Int", []string{"0", "1", "2", "3"}, "(and (>= %[1]s 0) (< %[1]s 4))", "(ite (< %[1]s 3) (+ %[1]s 1) 0)", "<="},
	{"Real", []string{"0.0", "0.5", "1.0", "(/ 3.0 2.0)"}, "(or (= %[1]s 0.0) (= (* 2.0 %[1]s) 1.0) (= %[1]s 1.0) (= %[1]s 1.5))", "(ite (< %[1]s 1.25) (+ %[1]s 0.5) 0.0)", "<="},
	{"Bool", []string{"false", "true"}, "(or %[1]s (not %[1]s))", "(not %[1]s)", "=>"},
	{"(_ BitVec 2)", []string{"#b00", "#b01", "(_ bv2 2)", "#b11"}, "(bvule %[1]s #b11)", "(bvadd %[1]s #b01)", "bvule"},
}

// These names need bars, or are like those that lratify makes up or writes.
var (
	predicateNames = []string{"P", "|the; end|", "v0_x", "|R\n(|"}
	variableNames  = []string{"x", "y", "|a b|", "|let|", "div", "?!0", "x!1", "|u\r\n)|", "x@0", "|0|"}
)

// An expression is a text with its meaning, given the values of a clause's variables.
type expression struct {
	text  string
	value func(values []int) int
}

type variable struct {
	name string
	*sort
}

type atom struct {
	predicate int
	args      []expression
}

type clause struct {
	variables  []variable // the last is in neither atom
	body, head *atom
	guard      expression
}

type system struct {
	predicates [][]*sort
	clauses    []clause
	text       string
}

type generator struct {
	*rand.Rand
	system
	variables []variable // of the clause at hand
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func truth(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// apply writes an application, which has no parentheses if it has no arguments.
func apply(function string, args ...string) string {
	if len(args) == 0 {
		return function
	}
	return "(" + function + " " + strings.Join(args, " ") + ")"
}

func randomSystem(random *rand.Rand) system {
	g, palette := generator{Rand: random}, []*sort{pick(random, sorts...), pick(random, sorts...)}
	for range 1 + g.IntN(len(predicateNames)) {
		var domain []*sort
		for range pick(random, 0, 1, 1, 2, 2, 2) {
			domain = append(domain, pick(random, palette...))
		}
		g.predicates = append(g.predicates, domain)
	}
	const none = -1
	count := len(g.predicates)
	ends := [][2]int{{none, 0}, {0, 0}, {count - 1, none}}
	for p := range count {
		ends = append(ends, [2]int{p, (p + 1) % count})
	}
	for range g.IntN(3) {
		ends = append(ends, [2]int{g.IntN(count+1) - 1, g.IntN(count+1) - 1})
	}
	if g.IntN(20) == 0 {
		ends = ends[1:] // there may be no initial state
	}
	g.Shuffle(len(ends), func(i, j int) { ends[i], ends[j] = ends[j], ends[i] })
	for _, end := range ends {
		g.clauses = append(g.clauses, g.clause(end[0], end[1], palette))
	}
	g.text = g.script()
	return g.system
}

func (g *generator) variable(i int) expression {
	return expression{g.variables[i].name, func(values []int) int { return values[i] }}
}

func (g *generator) constant(s *sort) expression {
	n := g.IntN(len(s.literals))
	return expression{s.literals[n], func([]int) int { return n }}
}

func successor(s *sort, e expression) expression {
	return expression{fmt.Sprintf(s.next, e.text), func(values []int) int { return (e.value(values) + 1) % len(s.literals) }}
}

func (g *generator) term(s *sort) expression {
	for _, i := range g.Perm(len(g.variables)) {
		if g.variables[i].sort == s && g.IntN(6) > 0 {
			return pick(g.Rand, g.variable(i), successor(s, g.variable(i)))
		}
	}
	return g.constant(s)
}

// test compares a variable with a constant or a term.
func (g *generator) test(i int, relation string) expression {
	s := g.variables[i].sort
	a, b := g.variable(i), pick(g.Rand, g.constant(s), g.constant(s), g.term(s))
	if relation == "<=" {
		return expression{apply(s.atMost, a.text, b.text), func(values []int) int { return truth(a.value(values) <= b.value(values)) }}
	}
	return expression{apply(relation, a.text, b.text), func(values []int) int { return truth(a.value(values) == b.value(values) == (relation == "=")) }}
}

// clause leads from one predicate to another. A negative number stands for none.
func (g *generator) clause(from, to int, palette []*sort) (c clause) {
	g.variables = nil
	names, conjuncts := g.Perm(len(variableNames)), []expression(nil)
	declare := func(s *sort, confined bool) expression {
		g.variables = append(g.variables, variable{variableNames[names[len(g.variables)]], s})
		v := g.variable(len(g.variables) - 1)
		if confined {
			conjuncts = append(conjuncts, expression{fmt.Sprintf(s.confine, v.text), func([]int) int { return 1 }})
		}
		return v
	}
	if from >= 0 {
		c.body = &atom{predicate: from}
		for _, s := range g.predicates[from] {
			switch g.IntN(8) {
			case 0:
				c.body.args = append(c.body.args, g.term(s)) // a constant, or a variable that is used twice
			case 1:
				c.body.args = append(c.body.args, successor(s, declare(s, true)))
			default:
				c.body.args = append(c.body.args, declare(s, false))
			}
		}
	}
	if g.IntN(5) == 0 {
		declare(pick(g.Rand, palette...), true) // an input
	}
	if to >= 0 {
		c.head = &atom{predicate: to}
		for _, s := range g.predicates[to] {
			c.head.args = append(c.head.args, g.term(s))
		}
	}
	declare(pick(g.Rand, palette...), true)
	for i := range g.variables {
		if to < 0 {
			conjuncts = append(conjuncts, g.test(i, pick(g.Rand, "=", "=", "=", "<=")))
		} else if g.IntN(4) == 0 {
			conjuncts = append(conjuncts, g.test(i, pick(g.Rand, "=", "distinct", "<=", "<=")))
		}
	}
	c.variables, c.guard = g.variables, expression{apply("and", texts(conjuncts)...), func(values []int) int {
		return truth(!slices.ContainsFunc(conjuncts, func(e expression) bool { return e.value(values) == 0 }))
	}}
	return c
}

func texts(expressions []expression) (list []string) {
	for _, e := range expressions {
		list = append(list, e.text)
	}
	return list
}

func (a *atom) text(otherwise string) string {
	if a == nil {
		return otherwise
	}
	return apply(predicateNames[a.predicate], texts(a.args)...)
}

func declarations(variables []variable) string {
	var pairs []string
	for _, v := range variables {
		pairs = append(pairs, apply(v.name, v.sort.name))
	}
	return "(" + strings.Join(pairs, " ") + ")"
}

func quantify(quantifier string, variables []variable, formula string) string {
	if len(variables) == 0 {
		return formula
	}
	return apply(quantifier, declarations(variables), formula)
}

// spell writes a clause in one of its forms, and any definition that this needs.
func (g *generator) spell(c clause, name string) (definition, formula string) {
	all, outer, local := c.variables, c.variables[:len(c.variables)-1], c.variables[len(c.variables)-1:]
	body, guard, head := c.body.text("true"), c.guard.text, c.head.text("false")
	premise := apply("and", body, guard)
	plain := quantify("forall", all, apply("=>", premise, head))
	switch g.IntN(11) {
	case 0:
		return "", quantify("forall", all, apply("=>", body, guard, head))
	case 1:
		return "", quantify("forall", all, apply("or", head, apply("not", guard), apply("not", body)))
	case 2:
		return "", apply("not", quantify("exists", all, apply("and", apply("not", head), premise)))
	case 3:
		return "", quantify("forall", outer, apply("=>", quantify("exists", local, premise), head))
	case 4:
		return "", quantify("forall", outer, apply("=>", body, quantify("forall", local, apply("or", apply("not", guard), head))))
	case 5: // one quantifier is used twice
		return "", quantify("forall", outer, fmt.Sprintf("(let ((twice %s)) (=> (and twice twice) %s))", quantify("exists", local, premise), head))
	case 6:
		return "", apply("!", plain, ":named", name)
	case 7:
		return apply("define-fun", name, "()", "Bool", plain) + "\n", name
	case 8:
		var names []string
		for _, v := range all {
			names = append(names, v.name)
		}
		return apply("define-fun", name, declarations(all), "Bool", premise) + "\n", quantify("forall", all, apply("=>", apply(name, names...), head))
	}
	return "", plain
}

func (g *generator) script() string {
	text := "(set-logic HORN)\n"
	for p, domain := range g.predicates {
		var names []string
		for _, s := range domain {
			names = append(names, s.name)
		}
		text += fmt.Sprintf("(declare-fun %s (%s) Bool)\n", predicateNames[p], strings.Join(names, " "))
	}
	var conjuncts []string
	for i, c := range g.clauses {
		definition, formula := g.spell(c, fmt.Sprint("c", i))
		text, conjuncts = text+definition, append(conjuncts, formula)
		// A conjunction is split only if it has a predicate or a quantifier, as each of these does.
		if i == len(g.clauses)-1 || g.IntN(5) > 0 {
			if len(conjuncts) > 1 {
				formula = apply("and", conjuncts...)
			}
			text, conjuncts = text+apply("assert", formula)+"\n", nil
		}
	}
	return text + "(check-sat)\n"
}
