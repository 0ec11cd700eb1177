package systems

// Induction assumes that the earlier states are good. A query only says when some values of its own
// variables make a state bad, so this file looks for a formula over the state alone.

import (
	"maps"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/apps/mc/internal/horn"
)

// A property holds of every state that a safe system can reach.
type property struct {
	good      horn.Invariant
	exact     bool // it rules out every query
	lookahead int  // a state that breaks it leads to a bad one in at most so many transitions
}

// propertyOf negates the queries. If that leaves a predicate with no good state, the clauses that lead to it are queries too.
func propertyOf(system *horn.System) property {
	p := property{good: horn.Invariant{}, exact: true}
	into := map[*horn.Predicate][]*horn.Clause{}
	for _, c := range system.Clauses {
		var head *horn.Predicate
		if c.Head != nil {
			head = c.Head.Predicate
		}
		into[head] = append(into[head], c)
	}
	for queries := into[nil]; len(queries) > 0; p.lookahead++ {
		var next []*horn.Clause
		for _, c := range queries {
			if c.Body == nil {
				continue
			}
			bad, found := project(system.Terms, c)
			at := c.Body.Predicate
			switch {
			case !found:
				p.exact = p.exact && c.Head != nil
			case has(p.good, at) && p.good[at] == term.False:
			case bad == term.True:
				p.good[at], next = term.False, append(next, into[at]...)
			default:
				p.good = conjoin(system, p.good, horn.Invariant{at: system.Terms.Not(bad)})
			}
		}
		queries = next
	}
	p.lookahead--
	return p
}

func has(invariant horn.Invariant, p *horn.Predicate) bool { _, given := invariant[p]; return given }

// conjuncts returns the parts of a conjunction, however it is nested or written.
func conjuncts(terms *term.Store, formula term.Term) (parts []term.Term) {
	seen := map[term.Term]bool{term.True: true, terms.Not(term.False): true}
	for pending := []term.Term{formula}; len(pending) > 0; {
		t := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[t] {
			continue
		}
		seen[t] = true
		switch negation := *terms.At(terms.Not(t)); {
		case terms.At(t).Op == term.And:
			for _, arg := range slices.Backward(terms.At(t).Args) {
				pending = append(pending, arg)
			}
		case negation.Op == term.Or:
			for _, arg := range slices.Backward(negation.Args) {
				pending = append(pending, terms.Not(arg))
			}
		default:
			parts = append(parts, t)
		}
	}
	return parts
}

// project returns when a clause's constraint can hold, as a formula over the parameters of its body. It
// finds one if each of the other variables is defined by an equation, or stands only in conjuncts that are then true.
func project(terms *term.Store, c *horn.Clause) (_ term.Term, found bool) {
	images, parts := map[term.Term]term.Term{}, conjuncts(terms, c.Constraint)
	isOpen := func(t term.Term) bool { _, known := images[t]; return !known && terms.At(t).Op == term.Apply }
	for _, parameter := range c.Body.Parameters {
		images[parameter] = parameter
	}
	for i, arg := range c.Body.Args {
		switch parameter := c.Body.Parameters[i]; arg {
		case term.True:
			parts = append(parts, parameter)
		case term.False:
			parts = append(parts, terms.Not(parameter))
		default:
			parts = append(parts, terms.Equal(parameter, arg))
		}
	}
	slices.Reverse(parts) // so that the arguments come first
	var closed []term.Term
	for progress := true; progress; {
		progress = false
		parts = slices.DeleteFunc(parts, func(part term.Term) bool {
			n := *terms.At(part)
			sides := []term.Term{part, term.True}
			if n.Op == term.Equal {
				sides = n.Args
			} else if n.Op == term.Not {
				sides = []term.Term{n.Args[0], term.False}
			}
			isKnown := func(t term.Term) bool { return !slices.ContainsFunc(terms.Variables(t), isOpen) }
			switch {
			case isKnown(part):
				closed = append(closed, terms.Substitute(part, images))
			case isOpen(sides[0]) && isKnown(sides[1]):
				images[sides[0]] = terms.Substitute(sides[1], images)
			case isOpen(sides[1]) && isKnown(sides[0]):
				images[sides[1]] = terms.Substitute(sides[0], images)
			default:
				return false
			}
			progress = true
			return true
		})
	}
	slices.Reverse(closed)
	return terms.And(closed...), len(parts) == 0
}

// conjoin returns the conjunction of two invariants.
func conjoin(system *horn.System, a, b horn.Invariant) horn.Invariant {
	both := horn.Invariant{}
	maps.Copy(both, a)
	for _, p := range system.Predicates {
		switch {
		case !has(b, p) || has(a, p) && a[p] == term.False:
		case !has(a, p) || b[p] == term.False:
			both[p] = b[p]
		default:
			both[p] = system.Terms.And(conjuncts(system.Terms, system.Terms.And(a[p], b[p]))...)
		}
	}
	return both
}

// conjunctsOf takes an invariant apart.
func conjunctsOf(system *horn.System, invariant horn.Invariant) (lemmas []horn.Lemma) {
	for _, p := range system.Predicates {
		if has(invariant, p) {
			for _, part := range conjuncts(system.Terms, invariant[p]) {
				lemmas = append(lemmas, horn.Lemma{Predicate: p, Formula: part})
			}
		}
	}
	return lemmas
}
