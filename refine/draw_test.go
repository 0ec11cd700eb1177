package refine_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// A source draws formulas and steps. A random lemma is rarely valid, so most
// steps are made from the live clauses.
type source struct {
	*rand.Rand
	variables int            // formulas use this many, and lemmas a few more
	symmetry  []spec.Mapping // of the formula, if one was planted
}

const newVariables = 3

func newSource(seed uint64, variables int) source {
	return source{Rand: rand.New(rand.NewPCG(seed, 0)), variables: variables}
}

func pick[T any](s source, items []T) T { return items[s.IntN(len(items))] }

func (s source) oneIn(n int) bool { return s.IntN(n) == 0 }

func (s source) sign(variable int) spec.Literal { return spec.Literal(variable * (1 - 2*s.IntN(2))) }

func (s source) literal() spec.Literal { return s.sign(1 + s.IntN(s.variables)) }

func (s source) newLiteral() spec.Literal { return s.sign(s.variables + 1 + s.IntN(newVariables)) }

// clause may repeat a literal, or be a tautology.
func (s source) clause(size int) spec.Clause {
	clause := make(spec.Clause, size)
	for i := range clause {
		clause[i] = s.literal()
	}
	return clause
}

// formula draws each clause's size from the given ones.
func (s source) formula(clauses int, sizes ...int) spec.Formula {
	formula := make(spec.Formula, clauses)
	for i := range formula {
		formula[i] = s.clause(pick(s, sizes))
	}
	return formula
}

func satisfiable(formula spec.Formula) bool {
	_, ok := refine.Solve(formula)
	return ok
}

// unsatisfiable returns a formula with no solution, that propagation does not refute.
func (s source) unsatisfiable() spec.Formula {
	for {
		formula := s.formula(s.IntN(3), 1)
		for satisfiable(formula) {
			formula = append(formula, s.formula(2, 2, 3, 3)...)
		}
		if !spec.RUP(formula, nil) {
			return formula
		}
	}
}

// shuffled returns the same set of literals in another order, perhaps with a repeat.
func (s source) shuffled(clause spec.Clause) spec.Clause {
	clause = slices.Clone(clause)
	if len(clause) > 0 && s.oneIn(5) {
		clause = append(clause, pick(s, clause))
	}
	s.Shuffle(len(clause), func(i, j int) { clause[i], clause[j] = clause[j], clause[i] })
	return clause
}

// member returns one of the clauses, or a random one if there is none.
func (s source) member(clauses spec.Formula) spec.Clause {
	if len(clauses) == 0 {
		return s.clause(2)
	}
	return pick(s, clauses)
}

func filter(formula spec.Formula, keep func(spec.Clause) bool) spec.Formula {
	return slices.DeleteFunc(slices.Clone(formula), func(clause spec.Clause) bool { return !keep(clause) })
}

func containing(formula spec.Formula, l spec.Literal) spec.Formula {
	return filter(formula, func(clause spec.Clause) bool { return slices.Contains(clause, l) })
}

func without(clause spec.Clause, l spec.Literal) spec.Clause {
	return slices.DeleteFunc(slices.Clone(clause), func(other spec.Literal) bool { return other == l })
}

func distinct(clause spec.Clause) spec.Clause { return spec.Remaining(clause, nil) }

// reasons returns the clauses that force a literal, or conflict, with no assumption.
func reasons(formula spec.Formula) spec.Formula {
	facts := spec.Propagate(formula, nil)
	return filter(formula, func(clause spec.Clause) bool { return len(spec.Remaining(clause, facts)) <= 1 })
}

// lemma returns a clause that is not empty, and is valid more often than not.
func (s source) lemma(formula spec.Formula) spec.Clause {
	parent := s.member(formula)
	l := pick(s, parent)
	var lemma spec.Clause
	switch s.IntN(14) {
	case 0, 1, 2: // a resolvent
		lemma = s.shuffled(distinct(slices.Concat(without(parent, l), without(s.member(containing(formula, -l)), -l))))
	case 3, 4:
		lemma = s.blocked(formula, s.literal())
	case 5: // part of a new variable's definition
		lemma = s.blocked(formula, s.newLiteral())
	case 6: // a copy
		lemma = s.shuffled(parent)
	case 7: // a weaker clause, often a tautology
		lemma = s.shuffled(append(s.clause(1), parent...))
	case 8: // a stronger one
		lemma = s.shuffled(without(parent, l))
	case 9: // an implication, so that chains of facts form
		lemma = spec.Clause{s.literal(), -l}
	case 10, 11, 12:
		lemma = s.learned(formula)
	}
	if len(lemma) == 0 {
		return s.clause(1 + s.IntN(3))
	}
	return lemma
}

// learned makes decisions until they conflict, as a solver would, and returns
// their negations. It gives up after a few, with a clause that is not RUP.
func (s source) learned(formula spec.Formula) spec.Clause {
	lemma := s.clause(1)
	for len(lemma) < 4 && !spec.RUP(formula, lemma) {
		lemma = append(lemma, s.literal())
	}
	return lemma
}

// fact draws a few unit clauses in search of a valid one. Where there are many
// variables, the first seldom is.
func (s source) fact(formula spec.Formula) spec.Clause {
	unit := s.clause(1)
	for tries := 0; tries < 8 && !spec.Redundant(formula, unit, spec.Witness{}); tries++ {
		unit = s.clause(1)
	}
	return unit
}

// blocked returns a clause whose resolvents on the pivot are tautologies. Now
// and then it leaves one to propagation, which may or may not refute it.
func (s source) blocked(formula spec.Formula, pivot spec.Literal) spec.Clause {
	tail := s.clause(s.IntN(2))
	for _, candidate := range containing(formula, -pivot) {
		others := without(candidate, -pivot)
		if len(others) > 0 && !spec.Satisfied(others, spec.Negation(tail)) && !s.oneIn(4) {
			tail = append(tail, -pick(s, others))
		}
	}
	return append(spec.Clause{pivot}, s.shuffled(tail)...)
}

// toDelete returns a clause to delete.
func (s source) toDelete(formula spec.Formula) spec.Clause {
	switch s.IntN(8) {
	case 0, 1:
		return s.shuffled(s.member(reasons(formula)))
	case 2:
		return s.shuffled(s.member(filter(formula, func(clause spec.Clause) bool { return len(distinct(clause)) == 1 })))
	case 3: // likely absent, but close to a live clause
		clause := s.member(formula)
		return pick(s, spec.Formula{clause[1:], append(spec.Clause{s.newLiteral()}, clause...)})
	}
	return s.shuffled(s.member(formula))
}

// A tally counts the situations that a test has reached.
type tally map[string]int

func (t tally) note(situation string, reached bool) {
	if reached {
		t[situation]++
	}
}

// require fails a test whose generators have stopped reaching what it is for.
func (t tally) require(test *testing.T, least int, situations ...string) {
	test.Helper()
	for _, situation := range situations {
		test.Logf("%s: %d", situation, t[situation])
		if t[situation] < least {
			test.Errorf("%q was reached %d times, want at least %d", situation, t[situation], least)
		}
	}
}
