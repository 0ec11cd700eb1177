package search

// A prover does not say what its Skolem functions stand for. This file finds out, by matching its clauses to ours.

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

// An alias says which of our symbols one of the prover's is. Ours may have fewer arguments, in another order.
type alias struct {
	ours   symbol
	places []int // by our argument: which of the prover's it is
}

func (s *searcher) withAliases(f node, aliases map[symbol]alias) node {
	return s.rebuild(f, func(n node) node {
		a, ok := aliases[n.Symbol]
		if !ok {
			return n
		}
		args := make([]node, len(a.places))
		for i, place := range a.places {
			args[i] = n.Args[place]
		}
		return s.Apply(a.ours, args...)
	})
}

// A skolemisation is ours of some premises. A prover may give each clause of its own a step, and all those steps must
// mean the same by a Skolem function, so there is one for each list of premises.
type skolemisation struct {
	premises  node
	clauses   map[node][]*clause // of each form of the premises that has been tried
	functions map[symbol]bool    // ours, which the prover's have been taken for
}

func (c *checker) skolemisationOf(steps []int, premises []node) *skolemisation {
	key := fmt.Sprint(slices.Sorted(slices.Values(steps)))
	if c.skolemisations[key] == nil {
		c.skolemisations[key] = &skolemisation{c.Make(tptp.And, premises...), map[node][]*clause{}, map[symbol]bool{}}
	}
	return c.skolemisations[key]
}

// functionsIn returns the Skolem functions of a formula that earlier steps from the same premises have brought in.
func (k *skolemisation) functionsIn(f node) []symbol {
	return slices.DeleteFunc(tptp.Symbols(f), func(s symbol) bool { return !k.functions[s] })
}

// skolemise derives a conclusion from premises, with aliases for its new functions.
func (s *searcher) skolemise(k *skolemisation, conclusion node, unknown []symbol) (map[symbol]alias, instances, bool) {
	targets := slices.DeleteFunc(s.clausify(conclusion, manyClauses), func(c *clause) bool {
		return s.isTautology(c) || !slices.ContainsFunc(tptp.Symbols(c.literals...), func(f symbol) bool { return slices.Contains(unknown, f) })
	})
	// Long clauses come first, as they leave the fewest choices.
	slices.SortStableFunc(targets, func(c, d *clause) int { return len(d.literals) - len(c.literals) })
	miniscoped, toMiniscoped := s.simplify(k.premises, asProvers, true)
	for _, form := range []node{miniscoped, k.premises} {
		if k.clauses[form] == nil {
			k.clauses[form] = s.clausify(form, manyClauses)
		}
		m := matcher{searcher: s, patterns: k.clauses[form], unknown: unknown, aliases: map[symbol]alias{}, budget: 5_000_000}
		if !m.clauses(targets) {
			continue
		}
		if list, ok := s.prove(m.patterns, s.withAliases(conclusion, m.aliases), slight); ok {
			if form != k.premises {
				list = append(list, toMiniscoped...)
			}
			for _, a := range m.aliases {
				k.functions[a.ours] = true
			}
			return m.aliases, list, true
		}
	}
	return nil, nil, false
}

func (s *searcher) isTautology(c *clause) bool {
	return slices.ContainsFunc(c.literals, func(l node) bool {
		return l.Op == tptp.Equal && l.Args[0] == l.Args[1] || slices.Contains(c.literals, s.Not(l))
	})
}

// A matcher looks for aliases under which each of the prover's clauses is subsumed by one of ours. Each method
// goes on to a continuation, and takes back its choices if that fails.
type matcher struct {
	*searcher
	patterns []*clause
	unknown  []symbol
	aliases  map[symbol]alias
	budget   int
}

func (m *matcher) clauses(targets []*clause) bool {
	if len(targets) == 0 {
		return true
	}
	var tried []map[symbol]alias // only the aliases matter to the other targets
	return slices.ContainsFunc(m.patterns, func(pattern *clause) bool {
		return m.literals(pattern.literals, targets[0].literals, map[node]node{}, func() bool {
			if slices.ContainsFunc(tried, m.hasAliases) {
				return false
			}
			tried = append(tried, maps.Clone(m.aliases))
			return m.clauses(targets[1:])
		})
	})
}

func (m *matcher) hasAliases(aliases map[symbol]alias) bool {
	return maps.EqualFunc(aliases, m.aliases, func(a, b alias) bool { return a.ours == b.ours && slices.Equal(a.places, b.places) })
}

func (m *matcher) literals(patterns, targets []node, values map[node]node, then func() bool) bool {
	if len(patterns) == 0 {
		return then()
	}
	rest := func() bool { return m.literals(patterns[1:], targets, values, then) }
	pattern := atomOf(patterns[0])
	if pattern.Op == tptp.Equal && pattern != patterns[0] && pattern.Args[0] == pattern.Args[1] {
		return rest()
	}
	return slices.ContainsFunc(targets, func(literal node) bool {
		target := atomOf(literal)
		return literal.Op == patterns[0].Op && (m.node(pattern, target, values, rest) ||
			pattern.Op == tptp.Equal && target.Op == tptp.Equal && m.nodes(pattern.Args, []node{target.Args[1], target.Args[0]}, values, rest))
	})
}

func (m *matcher) nodes(patterns, targets []node, values map[node]node, then func() bool) bool {
	if len(patterns) == 0 {
		return then()
	}
	return m.node(patterns[0], targets[0], values, func() bool { return m.nodes(patterns[1:], targets[1:], values, then) })
}

func (m *matcher) node(pattern, target node, values map[node]node, then func() bool) bool {
	switch m.budget--; {
	case m.budget < 0:
		return false
	case pattern.Op == tptp.Variable && values[pattern] != nil:
		return values[pattern] == target && then()
	case pattern.Op == tptp.Variable:
		values[pattern] = target
		defer delete(values, pattern)
		return target.Op == tptp.Variable && then()
	case pattern.Op != target.Op:
		return false
	case pattern.Symbol == target.Symbol:
		return m.nodes(pattern.Args, target.Args, values, then)
	case !slices.Contains(m.unknown, target.Symbol) || m.meanings[pattern.Symbol].Head == nil:
		return false
	}
	return m.arguments(pattern, target, nil, values, then)
}

// arguments matches a Skolem term of ours to one of the prover's, given the places of its first arguments.
func (m *matcher) arguments(pattern, target node, places []int, values map[node]node, then func() bool) bool {
	known, isKnown := m.aliases[target.Symbol]
	switch {
	case isKnown && known.ours != pattern.Symbol:
		return false
	case len(places) == len(pattern.Args) && isKnown:
		return then()
	case len(places) == len(pattern.Args):
		if m.aliases[target.Symbol] = (alias{pattern.Symbol, slices.Clone(places)}); then() {
			return true
		}
		delete(m.aliases, target.Symbol)
		return false
	}
	for place, arg := range target.Args {
		if (!isKnown || known.places[len(places)] == place) && m.node(pattern.Args[len(places)], arg, values, func() bool {
			return m.arguments(pattern, target, append(places, place), values, then)
		}) {
			return true
		}
	}
	return false
}
