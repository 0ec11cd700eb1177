package horn

// This file has the queries that must be unsatisfiable, for a system to be safe.

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/claims"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// Violation returns formulas which say that an invariant falsifies a clause.
func (s *System) Violation(invariant Invariant, c *Clause) []term.Term {
	formulas := []term.Term{c.Constraint}
	if c.Body != nil {
		formulas = append(formulas, s.Holds(invariant, *c.Body))
	}
	if c.Head != nil {
		formulas = append(formulas, s.Terms.Not(s.Holds(invariant, *c.Head)))
	}
	return formulas
}

// fails returns whether a frame breaks an invariant, or a query fires in it.
func (f *Frame) fails(invariant Invariant) term.Term {
	_, fires := f.Queries()
	return f.Terms.Or(fires, f.Breaks(invariant))
}

// unroll returns a frame, and those after so many more transitions.
func unroll(first *Frame, transitions int) (path []*Frame, err error) {
	path = []*Frame{first}
	for len(path) <= transitions && err == nil {
		var next *Frame
		next, err = path[len(path)-1].Next()
		path = append(path, next)
	}
	return path, err
}

// base says that no state fails that is reached by at most so many transitions.
func (s *System) base(name, says string, invariant Invariant, depth int) claims.Obligation {
	return claims.Obligation{Terms: s.Terms, Name: name, Says: says, Formulas: func() (formulas []term.Term, _ error) {
		path, err := unroll(s.FirstFrame(), depth)
		var failures []term.Term
		for _, f := range path {
			formulas, failures = append(formulas, f.Link), append(failures, f.fails(invariant))
		}
		return append(formulas, s.Terms.Or(failures...)), err
	}}
}

// Bounded returns what it takes for the system to have no bug to a depth.
func (s *System) Bounded(depth int) []claims.Obligation {
	return []claims.Obligation{s.base("unrolling", fmt.Sprint("there is no bug to depth ", depth), nil, depth)}
}

// Safe returns what it takes for a witness to hold. To see why that is enough, take a shortest path to a state that
// breaks the invariant or is bad. By the base it has k transitions or more. Its last k then contradict the step.
func (s *System) Safe(w Witness) (obligations []claims.Obligation) {
	if w.K == 1 {
		for _, c := range s.Clauses {
			obligations = append(obligations, claims.Obligation{Terms: s.Terms, Name: fmt.Sprint("clause ", c.Number), Says: fmt.Sprintf("the invariant satisfies %v", c),
				Explain:  func(model *term.Evaluator) string { return s.DescribeViolation(w.Lemmas, c, model) },
				Formulas: func() ([]term.Term, error) { return s.Violation(w.Invariant, c), nil }})
		}
		return obligations
	}
	return []claims.Obligation{
		s.base("base", fmt.Sprintf("to depth %d the lemmas hold, and there is no bug", w.K-1), w.Invariant, w.K-1),
		{Terms: s.Terms, Name: "step", Says: fmt.Sprintf("after %d states with the lemmas, the next has them too, and is not bad", w.K), Formulas: func() (formulas []term.Term, _ error) {
			path, err := unroll(s.AnyFrame(), w.K)
			for _, f := range path[:len(path)-1] {
				formulas = append(formulas, f.Link, s.Terms.Not(f.Breaks(w.Invariant)))
			}
			last := path[len(path)-1]
			return slices.Concat(formulas, []term.Term{last.Link, last.fails(w.Invariant)}), err
		}},
	}
}
