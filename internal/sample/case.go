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

// A Step is a step of a proof in any format. A format without hints leaves those out.
type Step struct {
	Delete bool
	Clause
	Witness Witness // a deletion may repeat that of its lemma
	Hints   []Key   // as in LRAT: a negated key opens that candidate's case
}

// A Case is a formula, a proof, and how to write them.
type Case struct {
	Rule    Rule // by which the steps are read
	Formula []Clause
	Steps   []Step
	Defect  Defect
	Quirks  Quirks
}

// formula returns the clauses that the formula really has.
func (c Case) formula() (formula spec.Formula) {
	for _, clause := range c.Formula {
		if !clause.Decoy {
			formula = append(formula, clause.Literals)
		}
	}
	return formula
}

// Lists returns the formula and the proof without hints, as package spec takes them.
// The proof stops short of a witness that is no function.
func (c Case) Lists() (formula spec.Formula, proof spec.Proof) {
	formula = c.formula()
	live, sawWitness := formula, false
	for _, written := range c.Steps {
		read := c.Rule.read(written.body())
		step := spec.Step{Delete: written.Delete, Clause: read.Literals}
		switch {
		case written.Delete:
			// A deletion names a clause by its whole body if it can, and else by the part before a witness.
			whole := setOf(written.body())
			if !sawWitness || slices.ContainsFunc(live, func(clause spec.Clause) bool { return setOf(clause) == whole }) {
				step.Clause = written.body()
			}
		case !read.Witness.empty():
			w := read.substitution()
			if !w.isFunction() {
				return formula, proof
			}
			step.Witness, sawWitness = spec.Witness{True: spec.Assignment(w.trues.literals()), Mappings: w.pairs}, true
		}
		if proof = append(proof, step); c.Rule != RAT {
			live = spec.Apply(live, step)
		}
	}
	return formula, proof
}

// HasWitness reports whether a lemma has one, by the case's rule.
func (c Case) HasWitness() bool {
	return slices.ContainsFunc(c.Steps, func(step Step) bool { return !step.Delete && !c.Rule.read(step.body()).Witness.empty() })
}

// MalformedWitness reports whether a lemma's witness is no function, or ends in half a pair.
func (c Case) MalformedWitness() bool {
	_, proof := c.Lists()
	return len(proof) < len(c.Steps)
}

// Solution returns a solution of the formula, if it has one.
func (c Case) Solution() (spec.Assignment, bool) {
	var w database
	for _, clause := range c.formula() {
		w.live = append(w.live, entry{set: setOf(clause)})
	}
	falsified, ok := w.solve(0)
	return spec.Assignment(falsified.negated().literals()), ok
}

// Plain reports whether every checker should read the case: it has no quirk, no
// repeated literal, no tautology, no deletion of an absent clause, no unusual witness,
// and nothing after the empty clause, which is in the proof and not in the formula.
func (c Case) Plain() bool {
	formula, proof := c.Lists()
	if c.Quirks != 0 || len(formula) != len(c.Formula) || len(proof) != len(c.Steps) ||
		slices.ContainsFunc(formula, func(clause spec.Clause) bool { return len(clause) == 0 || !tidy(clause) }) {
		return false
	}
	known := setOf(slices.Concat(formula...))
	for i, step := range proof {
		next, written := spec.Apply(formula, step), c.Steps[i]
		known |= setOf(written.Literals)
		if !tidy(written.Literals) || !c.plainWitness(written, known) || len(next) == len(formula) || (len(step.Clause) == 0) != (i == len(proof)-1) {
			return false
		}
		formula = next
	}
	return true
}

// tidy reports whether no variable occurs twice.
func tidy(clause spec.Clause) bool { return setOf(clause).variables().size() == 2*len(clause) }

// plainWitness reports whether a step has no witness, or is a lemma whose witness is within the case's
// rule, has only known variables, names none twice, and sends none to itself.
func (c Case) plainWitness(step Step, known set) bool {
	w := step.Witness
	if w.empty() || len(step.Literals) == 0 {
		return true
	}
	return !step.Delete && (c.Rule == SR || c.Rule == PR && len(w.Pairs) == 0) &&
		setOf(step.body())&^known.variables() == 0 && tidy(slices.Concat(step.Literals[:1], w.True)) &&
		w.domain().size() == 2*(len(w.True)+len(w.Pairs)) &&
		!slices.ContainsFunc(w.Pairs, func(pair spec.Mapping) bool { return pair.From == pair.To || pair.To == 0 })
}

func (c Case) clone() Case {
	c.Formula, c.Steps = slices.Clone(c.Formula), slices.Clone(c.Steps)
	for _, clause := range c.clauses() {
		clause.Literals = slices.Clone(clause.Literals)
	}
	for i := range c.Steps {
		c.Steps[i].Hints, c.Steps[i].Witness = slices.Clone(c.Steps[i].Hints), c.Steps[i].Witness.clone()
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
