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
		for i := 0; format == LRAT && i < len(s.best.Steps); i++ {
			cut(&s, func(c *Case) *[]Key { return &c.Steps[i].Hints })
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

// variables returns them in the order in which they first appear.
func (c Case) variables() (variables []spec.Literal) {
	for _, clause := range c.clauses() {
		for _, l := range clause.Literals {
			if v := max(l, -l); !slices.Contains(variables, v) {
				variables = append(variables, v)
			}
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
}

// renumber numbers the variables in order, each positive where it first appears,
// so that cases which differ only in names come out equal.
func (c *Case) renumber() {
	names := map[spec.Literal]spec.Literal{}
	for _, clause := range c.clauses() {
		for i, l := range clause.Literals {
			if names[l] == 0 {
				name := spec.Literal(len(names)/2 + 1)
				names[l], names[-l] = name, -name
			}
			clause.Literals[i] = names[l]
		}
	}
}
