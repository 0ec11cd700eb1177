// Package sample makes small formulas with proofs that go deep into a checker:
// valid refutations, and near misses in which one step is wrong. It writes them
// as files really vary, says what the right verdict is, and shrinks them.
//
// It shares no code with the engines or the readers, which it is there to test.
package sample

import (
	"slices"

	"github.com/lratify/lratify/spec"
)

// MaxVariable is the largest variable of any case.
const MaxVariable = 31

// A Key names a clause for hints, wherever shrinking moves it. It is positive.
type Key int

// A Clause is a clause of the formula, or of a step.
type Clause struct {
	Key      Key
	Literals spec.Clause

	// Decoy marks a clause that the proof relies on but the formula lacks. The
	// file shows it in a way that a careless parser takes for real.
	Decoy bool
}

// A Step is a step of both a DRAT and an LRAT proof.
type Step struct {
	Delete bool
	Clause
	Hints []Key // as in LRAT: a negated key opens that candidate's case
}

// A Case is a formula, a proof, and how to write them.
type Case struct {
	Formula []Clause
	Steps   []Step
	Defect  Defect
	Quirks  Quirks
}

// Lists returns the formula and the DRAT proof as package spec takes them.
func (c Case) Lists() (formula spec.Formula, proof spec.Proof) {
	for _, clause := range c.Formula {
		if !clause.Decoy {
			formula = append(formula, clause.Literals)
		}
	}
	for _, step := range c.Steps {
		proof = append(proof, spec.Step{Delete: step.Delete, Clause: step.Literals})
	}
	return formula, proof
}

// Solution returns a solution of the formula, if it has one.
func (c Case) Solution() (spec.Assignment, bool) {
	var w database
	formula, _ := c.Lists()
	for _, clause := range formula {
		w.live = append(w.live, entry{set: setOf(clause)})
	}
	falsified, ok := w.solve(0)
	return spec.Assignment(falsified.negated().literals()), ok
}

// Plain reports whether every checker should read the case: it has no quirk, no
// repeated literal, no tautology, no deletion of an absent clause, and nothing
// after the empty clause, which is in the proof and not in the formula.
func (c Case) Plain() bool {
	tidy := func(clause spec.Clause) bool {
		s := setOf(clause)
		return s.size() == len(clause) && !s.contradictory()
	}
	formula, proof := c.Lists()
	if c.Quirks != 0 || len(formula) != len(c.Formula) ||
		slices.ContainsFunc(formula, func(clause spec.Clause) bool { return len(clause) == 0 || !tidy(clause) }) {
		return false
	}
	for i, step := range proof {
		next := spec.Apply(formula, step)
		if !tidy(step.Clause) || len(next) == len(formula) || (len(step.Clause) == 0) != (i == len(proof)-1) {
			return false
		}
		formula = next
	}
	return true
}

func (c Case) clone() Case {
	c.Formula, c.Steps = slices.Clone(c.Formula), slices.Clone(c.Steps)
	for _, clause := range c.clauses() {
		clause.Literals = slices.Clone(clause.Literals)
	}
	for i := range c.Steps {
		c.Steps[i].Hints = slices.Clone(c.Steps[i].Hints)
	}
	return c
}

// clauses returns the clauses of the formula and of the steps, to be changed.
func (c Case) clauses() []*Clause {
	var all []*Clause
	for i := range c.Formula {
		all = append(all, &c.Formula[i])
	}
	for i := range c.Steps {
		all = append(all, &c.Steps[i].Clause)
	}
	return all
}
