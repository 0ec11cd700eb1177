package search

// This file is for the lines of a derivation that bring in symbols. A definition does not cite the lines that bring
// in the other symbols that it has, and may come before them, so those are found first.

import (
	"slices"

	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

// unknown returns the symbols of a formula that neither the problem nor any step so far has.
func (c *checker) unknown(f node) []symbol {
	return slices.DeleteFunc(tptp.Symbols(f), func(s symbol) bool { return c.known[s] })
}

// noteSkolemisations finds the functions that an inference has and its parents lack.
func (c *checker) noteSkolemisations(lines []tptp.Step) {
	for _, line := range lines {
		var parents []node
		for _, name := range line.Parents {
			if parent, ok := c.lines[name]; ok && !c.isChoiceAxiom(parent) {
				parents = append(parents, parent.Formula)
			}
		}
		inherited := tptp.Symbols(parents...)
		for _, symbol := range c.unknown(line.Formula) {
			if _, ok := c.origins[symbol]; !ok && len(line.Parents) > 0 && !symbol.Predicate && !slices.Contains(inherited, symbol) {
				c.origins[symbol] = line
			}
		}
	}
}

// noteDefinitions takes a line with no parents to define the one predicate in it that is not yet accounted for.
func (c *checker) noteDefinitions(lines []tptp.Step) {
	waiting := slices.DeleteFunc(slices.Clone(lines), func(line tptp.Step) bool { return len(line.Parents) > 0 })
	for before := 0; before != len(waiting); {
		before = len(waiting)
		waiting = slices.DeleteFunc(waiting, func(line tptp.Step) bool {
			predicates := slices.DeleteFunc(c.unknown(line.Formula), func(s symbol) bool { return !s.Predicate || c.origins[s].Formula != nil })
			if len(predicates) == 1 {
				c.origins[predicates[0]] = line
			}
			return len(predicates) <= 1
		})
	}
}

// checkOrigins checks the lines that bring in a definition's other symbols.
func (c *checker) checkOrigins(definition node) error {
	for _, symbol := range c.unknown(definition) {
		if origin, ok := c.origins[symbol]; ok && c.ofLine[origin.Name] >= 0 {
			if _, err := c.line(origin); err != nil {
				return err
			}
		}
	}
	return nil
}

// isChoiceAxiom reports whether a line has the form in which Vampire announces Skolem functions: if there is an example,
// a new term is one. Such a line is left out, and the step that cites it must Skolemise its other premises.
func (c *checker) isChoiceAxiom(line tptp.Step) bool {
	f := line.Formula
	for f.Op == tptp.ForAll {
		f = f.Args[0]
	}
	return len(line.Parents) == 0 && f.Op == tptp.Or && len(f.Args) == 2 && f.Args[0].Op == tptp.Not && f.Args[0].Args[0].Op == tptp.Exists &&
		slices.ContainsFunc(tptp.Symbols(f.Args[1]), func(s symbol) bool {
			return !s.Predicate && c.Sides[s] == 0 && !slices.Contains(tptp.Symbols(f.Args[0]), s)
		})
}

// define takes a step that says that a new predicate, or its negation, is equivalent to some formula. Vampire may
// state just one direction, and then use the other to fold the definition, so the step becomes the equivalence.
func (c *checker) define(s *step) bool {
	f := s.formula
	for f.Op == tptp.ForAll {
		f = c.Instance(f, c.NewVariable())
	}
	if f.Op != tptp.Iff && f.Op != tptp.Or {
		return false
	}
	for i, literal := range f.Args {
		head := atomOf(literal)
		if head.Op != tptp.Predicate || c.known[head.Symbol] {
			continue
		}
		rest := c.signed(c.Make(tptp.Or, without(f.Args, i)...), f.Op == tptp.Iff)
		body := c.signed(rest, head == literal)
		if slices.Equal(head.Args, tptp.Variables(head, body)) && !slices.Contains(tptp.Symbols(body), head.Symbol) {
			c.meanings[head.Symbol], s.formula = tptp.Introduction{Head: head, Body: body}, c.Close(c.Make(tptp.Iff, head, body))
			terms, list := c.counterexample(s.formula, len(head.Args))
			s.instances = append(list, tptp.Instance{Of: c.Apply(head.Symbol, terms...)})
			return true
		}
	}
	return false
}
