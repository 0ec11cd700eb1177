package sample

import (
	"slices"

	"github.com/lratify/lratify/spec"
)

// Shrink returns a case that still fails, and that no single cut makes smaller.
// To stop it early, have fails return false from then on.
func Shrink(c Case, format Format, fails func(Case) bool) Case {
	s := shrinker{best: c, fails: fails}
	for s.improved = true; s.improved; {
		s.improved = false
		for i := range quirkNames {
			if quirk := Quirks(1) << i; s.best.Quirks.has(quirk) {
				s.try(func(c *Case) { c.Quirks &^= quirk })
			}
		}
		cut(&s, func(c *Case) *[]Step { return &c.Steps })
		cut(&s, func(c *Case) *[]Clause { return &c.Formula })
		for _, v := range s.best.variables() {
			for _, l := range []spec.Literal{v, -v} {
				if slices.Contains(s.best.variables(), v) {
					s.try(func(c *Case) { c.assign(l) })
				}
			}
		}
		for i := range s.best.clauses() {
			cut(&s, func(c *Case) *[]spec.Literal { return (*[]spec.Literal)(&c.clauses()[i].Literals) })
		}
		for i := range s.best.Steps {
			cut(&s, func(c *Case) *[]spec.Literal { return (*[]spec.Literal)(&c.Steps[i].Witness.True) })
			cut(&s, func(c *Case) *[]spec.Mapping { return &c.Steps[i].Witness.Pairs })
			if format.Hinted() || format == FRAT {
				cut(&s, func(c *Case) *[]Key { return &c.Steps[i].Hints })
			}
		}
	}
	s.try((*Case).renumber)
	return s.best
}

type shrinker struct {
	best     Case
	fails    func(Case) bool
	improved bool
}

func (s *shrinker) try(change func(*Case)) bool {
	c := s.best.clone()
	change(&c)
	if !s.fails(c) {
		return false
	}
	s.best, s.improved = c, true
	return true
}

// cut takes ever shorter runs out of one of the case's lists.
func cut[T any](s *shrinker, list func(*Case) *[]T) {
	for size := len(*list(&s.best)); size > 0; size /= 2 {
		for start := 0; start+size <= len(*list(&s.best)); {
			if !s.try(func(c *Case) { *list(c) = slices.Delete(*list(c), start, start+size) }) {
				start += size
			}
		}
	}
}

// literals returns those of the clauses and then those of the witnesses, to be changed.
func (c Case) literals() (all []*spec.Literal) {
	add := func(list spec.Clause) {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	for _, clause := range c.clauses() {
		add(clause.Literals)
	}
	for _, step := range c.Steps {
		add(step.Witness.True)
		for i := range step.Witness.Pairs {
			pair := &step.Witness.Pairs[i]
			if all = append(all, &pair.From); pair.To != 0 {
				all = append(all, &pair.To)
			}
		}
	}
	return all
}

// variables returns them in the order in which they first appear.
func (c Case) variables() (variables []spec.Literal) {
	for _, l := range c.literals() {
		if v := max(*l, -*l); !slices.Contains(variables, v) {
			variables = append(variables, v)
		}
	}
	return variables
}

// assign makes a literal true, and simplifies the formula and the proof.
func (c *Case) assign(l spec.Literal) {
	c.Formula = slices.DeleteFunc(c.Formula, func(clause Clause) bool { return slices.Contains(clause.Literals, l) })
	c.Steps = slices.DeleteFunc(c.Steps, func(step Step) bool { return slices.Contains(step.Literals, l) })
	for _, clause := range c.clauses() {
		clause.Literals = slices.DeleteFunc(clause.Literals, func(other spec.Literal) bool { return other == -l })
	}
	for i := range c.Steps {
		c.Steps[i].Witness.assign(l)
	}
}

// assign takes a true literal's variable out of the witness. What was sent to it gets its value.
func (w *Witness) assign(l spec.Literal) {
	isAssigned := func(other spec.Literal) bool { return other == l || other == -l }
	for _, pair := range w.Pairs {
		if isAssigned(pair.To) {
			w.True = append(w.True, pair.From*(pair.To/l))
		}
	}
	w.True = slices.DeleteFunc(w.True, isAssigned)
	w.Pairs = slices.DeleteFunc(w.Pairs, func(pair spec.Mapping) bool { return isAssigned(pair.From) || isAssigned(pair.To) })
}

// renumber numbers the variables in order, each positive where it first appears,
// so that cases which differ only in names come out equal.
func (c *Case) renumber() {
	names := map[spec.Literal]spec.Literal{}
	for _, l := range c.literals() {
		if names[*l] == 0 {
			name := spec.Literal(len(names)/2 + 1)
			names[*l], names[-*l] = name, -name
		}
		*l = names[*l]
	}
}
