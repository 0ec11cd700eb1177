package mc_test

// This file explores a random system state by state. It shares no code with the product.

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// A state is a predicate with the values of its arguments.
type state struct {
	predicate int
	values    [2]int
}

// nowhere is where an initial clause starts, and where a query ends.
var nowhere = state{predicate: -1}

type states map[state]bool

func (s states) within(other states) bool {
	for state := range s {
		if !other[state] {
			return false
		}
	}
	return true
}

// A firing is a clause with values for its variables, which need not satisfy its guard.
type firing struct {
	number   int
	values   []int
	from, to state
	enabled  bool
}

func (a *atom) at(values []int) state {
	if a == nil {
		return nowhere
	}
	s := state{predicate: a.predicate}
	for i, arg := range a.args {
		s.values[i] = arg.value(values)
	}
	return s
}

// tuples lists every choice of a value for each sort.
func tuples(domain []*sort) [][]int {
	all := [][]int{nil}
	for _, s := range domain {
		var longer [][]int
		for _, tuple := range all {
			for value := range s.literals {
				longer = append(longer, append(slices.Clone(tuple), value))
			}
		}
		all = longer
	}
	return all
}

// A graph has all the states and firings of a system.
type graph struct {
	system
	states    []state
	firings   []firing
	reachable states
	bug       []firing // a shortest counterexample, or nil
}

func explore(s system) graph {
	g := graph{system: s, reachable: states{}}
	for p, domain := range s.predicates {
		for _, tuple := range tuples(domain) {
			g.states = append(g.states, state{p, [2]int(append(tuple, 0, 0))})
		}
	}
	for i, c := range s.clauses {
		var domain []*sort
		for _, v := range c.variables {
			domain = append(domain, v.sort)
		}
		for _, values := range tuples(domain) {
			g.firings = append(g.firings, firing{i + 1, values, c.body.at(values), c.head.at(values), c.guard.value(values) == 1})
		}
	}
	paths := map[state][]firing{}
	for queue := []state{nowhere}; len(queue) > 0; queue = queue[1:] {
		for _, f := range g.firings {
			switch {
			case !f.enabled || f.from != queue[0] || g.reachable[f.to]:
			case f.to != nowhere:
				g.reachable[f.to], paths[f.to], queue = true, append(slices.Clone(paths[f.from]), f), append(queue, f.to)
			case g.bug == nil:
				g.bug = append(slices.Clone(paths[f.from]), f)
			}
		}
	}
	return g
}

// depth counts the transitions of the shortest counterexample.
func (g graph) depth() int { return max(0, len(g.bug)-2) }

// after returns where one clause leads from some states. It has nowhere if one of them is bad.
func (g graph) after(before states) states {
	next := states{}
	for _, f := range g.firings {
		if f.enabled && before[f.from] {
			next[f.to] = true
		}
	}
	return next
}

// isWitness reports whether a set of states is k-inductive, and rules out the queries.
func (g graph) isWitness(set states, k int) bool {
	good := func(some states) bool { return some.within(set) && !g.after(some)[nowhere] }
	if k == 1 {
		return good(set) && good(g.after(set)) && good(g.after(states{nowhere: true}))
	}
	base, step := states{nowhere: true}, set
	for range k {
		if base = g.after(base); !good(base) {
			return false
		}
		step = maps.Clone(step)
		maps.DeleteFunc(step, func(s state, _ bool) bool { return !set[s] })
		step = g.after(step)
		delete(step, nowhere)
	}
	return good(step)
}

// isCounterexample reports whether some firings derive false.
func isCounterexample(trace []firing) bool {
	at := nowhere
	for _, f := range trace {
		if !f.enabled || f.from != at {
			return false
		}
		at = f.to
	}
	return len(trace) > 0 && at == nowhere
}

// nearlyReachable returns the reachable states, with a few added or taken away.
func (g graph) nearlyReachable(random *rand.Rand) states {
	set := maps.Clone(g.reachable)
	for range random.IntN(4) {
		if s := pick(random, g.states...); set[s] && random.IntN(2) == 0 {
			delete(set, s)
		} else {
			set[s] = true
		}
	}
	return set
}

// witnessText defines each predicate by listing its states in a set.
func (g graph) witnessText(set states, k int) string {
	text := fmt.Sprintf("(set-info :k %d)\n", k)
	for p, domain := range g.predicates {
		var parameters []variable
		for i, s := range domain {
			parameters = append(parameters, variable{fmt.Sprint("a", i), s})
		}
		ways := []string{"false"}
		for _, s := range g.states {
			if s.predicate == p && set[s] {
				equations := []string{"true"}
				for i, v := range parameters {
					equations = append(equations, apply("=", v.name, v.literals[s.values[i]]))
				}
				ways = append(ways, apply("and", equations...))
			}
		}
		text += apply("define-fun", predicateNames[p], declarations(parameters), "Bool", apply("or", ways...)) + "\n"
	}
	return text
}

func (g graph) traceText(trace []firing) string {
	lines := []string{"(lratify-trace 1)"}
	for _, f := range trace {
		items := []string{fmt.Sprint(f.number)}
		for i, v := range g.clauses[f.number-1].variables {
			items = append(items, apply(v.name, v.literals[f.values[i]]))
		}
		lines = append(lines, apply("clause", items...))
	}
	return strings.Join(lines, "\n")
}
