package search

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

// A step is an input, or follows from its premises by its instances.
type step struct {
	label     string // for messages
	formula   node
	premises  []int // earlier steps
	instances instances
	side      tptp.Side // of an input
	clause    *clause   // if it is one of an input's clauses
}

// A refutation is steps that the last, which is false, rests on.
type refutation []step

// A checker turns the lines of a TSTP derivation into a refutation.
type checker struct {
	*searcher
	file   string
	inputs []tptp.Input
	lines  map[string]tptp.Step

	steps      refutation
	ofLine     map[string]int // -1 while a line's parents are being checked
	ofInput    map[int]int
	firstInput map[inputKey]int // made when findInput first needs it
	known      map[symbol]bool
	aliases    map[symbol]alias
	origins    map[symbol]tptp.Step // the line that brings in each of the prover's symbols

	skolemisations map[string]*skolemisation // by the premises' steps

	// given finds the step for a formula that the prover was given, by its name or else by itself.
	given func(name string, formula node) (step int, ok bool)
}

func (s *searcher) newChecker(file string, inputs []tptp.Input) *checker {
	c := &checker{searcher: s, file: file, inputs: inputs, lines: map[string]tptp.Step{},
		ofLine: map[string]int{}, ofInput: map[int]int{}, known: map[symbol]bool{}, aliases: map[symbol]alias{}, origins: map[symbol]tptp.Step{},
		skolemisations: map[string]*skolemisation{}}
	for symbol := range s.Sides {
		c.known[symbol] = true
	}
	c.given = c.findInput
	return c
}

func (c *checker) add(s step) int {
	for _, symbol := range tptp.Symbols(s.formula) {
		c.known[symbol] = true
	}
	c.steps = append(c.steps, s)
	return len(c.steps) - 1
}

func (c *checker) input(i int) int {
	if _, ok := c.ofInput[i]; !ok {
		c.ofInput[i] = c.add(step{label: "formula " + c.inputs[i].Name, formula: c.inputs[i].Formula, side: c.inputs[i].Side})
	}
	return c.ofInput[i]
}

func (c *checker) findInput(name string, formula node) (int, bool) {
	if c.firstInput == nil {
		c.firstInput = map[inputKey]int{}
		for i, in := range slices.Backward(c.inputs) {
			for _, key := range keysOf(in.Name, in.Formula) {
				c.firstInput[key] = i
			}
		}
	}
	for _, key := range keysOf(name, formula) {
		if i, ok := c.firstInput[key]; ok {
			return c.input(i), true
		}
	}
	if i := slices.IndexFunc(c.inputs, func(in tptp.Input) bool { return formula != nil && c.isRearranged(in.Formula, formula) }); i >= 0 {
		return c.input(i), true
	}
	return 0, false
}

// An inputKey finds an input by its name, its formula or both.
type inputKey struct {
	named   bool
	name    string
	formula node
}

// keysOf returns the best first.
func keysOf(name string, formula node) [3]inputKey {
	return [...]inputKey{{true, name, formula}, {formula: formula}, {named: true, name: name}}
}

// isRearranged recognises an input that a prover has left unnamed, and printed with its equations turned round.
func (s *searcher) isRearranged(input, formula node) bool {
	if input.Weight != formula.Weight || len(tptp.Symbols(input, formula)) != len(tptp.Symbols(input)) {
		return false
	}
	_, ok := s.entail([]node{input}, formula, slight)
	return ok
}

// check checks the lines that the first contradiction rests on.
func (c *checker) check(lines []tptp.Step) (refutation, error) {
	last := slices.IndexFunc(lines, func(line tptp.Step) bool { return line.Formula == c.False || line.Formula == c.Not(c.True) })
	if last < 0 {
		return nil, certify.Falsef("%s: no step derives $false", c.file)
	}
	for _, line := range lines {
		c.lines[line.Name] = line
	}
	contradiction, needed := lines[last].Name, map[string]bool{}
	for stack := []string{contradiction}; len(stack) > 0; {
		name := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !needed[name] {
			needed[name], stack = true, append(stack, c.lines[name].Parents...)
		}
	}
	lines = slices.DeleteFunc(slices.Clone(lines), func(line tptp.Step) bool { return !needed[line.Name] || c.isChoiceAxiom(line) })
	c.noteSkolemisations(lines)
	c.noteDefinitions(lines)
	for _, line := range lines {
		if _, err := c.line(line); err != nil {
			return nil, err
		}
	}
	return c.steps[:c.ofLine[contradiction]+1], nil
}

func (c *checker) line(line tptp.Step) (index int, err error) {
	s := step{label: fmt.Sprintf("%s:%d: step %s", c.file, line.Line, line.Name)}
	if index, ok := c.ofLine[line.Name]; ok && index < 0 {
		return 0, certify.Falsef("%s rests on itself", s.label)
	} else if ok {
		return index, nil
	}
	c.ofLine[line.Name] = -1
	defer func() { c.ofLine[line.Name] = index }()
	for _, name := range line.Parents {
		var premise int
		if parent, ok := c.lines[name]; ok && c.isChoiceAxiom(parent) {
			continue
		} else if ok {
			if premise, err = c.line(parent); err != nil {
				return 0, err
			}
		} else if premise, ok = c.given(name, nil); !ok {
			return 0, certify.Falsef("%s cites %s, which is neither a step nor a formula of the problem", s.label, name)
		}
		s.premises = append(s.premises, premise)
	}
	if len(line.Parents) == 0 {
		if err := c.checkOrigins(line.Formula); err != nil {
			return 0, err
		}
	}
	s.formula = c.withAliases(line.Formula, c.aliases)
	if len(line.Parents) == 0 {
		if c.define(&s) {
			return c.add(s), nil
		}
		if premise, ok := c.given(line.Input, s.formula); ok {
			s.premises = []int{premise}
		}
	}
	if len(s.premises) == 1 && c.isVariant(c.steps[s.premises[0]].formula, s.formula) {
		return s.premises[0], nil
	}
	if err := c.justify(&s, len(line.Parents) > 0); err != nil {
		return 0, err
	}
	return c.add(s), nil
}

// isVariant reports whether two closed formulas are the same, or are clauses that differ only in the order of their literals,
// their variables and the sides of their equations. A prover restates each clause in an order of its own, which is no step.
func (s *searcher) isVariant(f, g node) bool {
	if f == g || f.Weight != g.Weight || isNotClause(f) || isNotClause(g) {
		return f == g
	}
	literalsOf := func(clause node) []node {
		for i := 0; clause.Op == tptp.ForAll; i++ {
			clause = s.Instance(clause, s.Variable(i))
		}
		return operands(tptp.Or, clause)
	}
	subsumes := func(patterns, targets []node) bool {
		p := saturation{searcher: s, mostWork: slight.work}
		return p.subsumes(patterns, targets, make([]bool, len(targets)))
	}
	first, second := literalsOf(f), literalsOf(g)
	return subsumes(first, second) && subsumes(second, first)
}

// counterexample returns Skolem terms for the first variables of a universal formula. By the instances, the formula holds if it holds of those.
func (s *searcher) counterexample(f node, variables int) (terms []node, list instances) {
	for range variables {
		w := s.witness(f)
		f, terms, list = s.Instance(f, w), append(terms, w), append(list, tptp.Instance{Of: w})
	}
	return terms, list
}

// justify finds the instances of a step.
func (c *checker) justify(s *step, isInferred bool) error {
	var premises []node
	for _, premise := range s.premises {
		premises = append(premises, c.steps[premise].formula)
	}
	k := c.skolemisationOf(s.premises, premises)
	unknown, reused := c.unknown(s.formula), k.functionsIn(s.formula)
	if len(unknown)+len(reused) > 0 {
		if aliases, list, ok := c.skolemise(k, s.formula, unknown); ok {
			maps.Copy(c.aliases, aliases)
			s.formula, s.instances = c.withAliases(s.formula, aliases), list
			return nil
		}
	}
	// An earlier step may have fitted more than one meaning for a reused function, so ours shows no step to be wrong.
	denial := append(slices.Clone(premises), c.Not(c.weaken(s.formula, slices.Concat(unknown, reused))))
	for _, e := range []effort{slight, thorough} {
		var ok bool
		if s.instances, ok = c.entail(premises, s.formula, e); ok {
			return nil
		}
		size := modelSize(c.ctx, denial, e)
		switch {
		case c.ctx.Err() != nil:
			return context.Cause(c.ctx)
		case size > 0 && len(premises) == 0 && !isInferred:
			return certify.Falsef("%s has no premises, and is neither a formula of the problem nor a definition", s.label)
		case size > 0:
			return certify.Falsef("%s does not follow from its premises: there is a countermodel of size %d", s.label, size)
		}
	}
	if len(unknown) > 0 {
		return fmt.Errorf("%s is undecided: no meaning was found for its new symbol %v", s.label, unknown[0])
	}
	if len(reused) > 0 {
		return fmt.Errorf("%s is undecided: it was not found to Skolemise its premises as earlier steps do", s.label)
	}
	return fmt.Errorf("%s is undecided: neither a proof of it nor a countermodel was found", s.label)
}

// weaken returns a consequence of a formula that lacks the given symbols. If even that does not follow
// from a step's premises, then no meaning for those symbols makes the step right.
func (s *searcher) weaken(f node, unknown []symbol) node {
	if len(unknown) == 0 {
		return f
	}
	var conjuncts []node
	var outer []node
	for _, u := range unknown {
		if u.Arity == 0 && !u.Predicate {
			outer = append(outer, s.Apply(u))
		}
	}
	if len(outer) == len(unknown) {
		conjuncts = []node{f}
	} else {
		for _, c := range s.clausify(f, manyClauses) {
			if weaker, ok := s.weakenClause(c, unknown); ok {
				conjuncts = append(conjuncts, weaker)
			}
		}
	}
	f = s.Make(tptp.And, conjuncts...)
	for _, constant := range outer {
		f = s.Quantify(tptp.Exists, constant, f)
	}
	return f
}

// weakenClause puts an existential variable for each application of an unknown function. It gives up on
// a clause with an unknown predicate, or with a symbol that clausifying has brought in.
func (s *searcher) weakenClause(c *clause, unknown []symbol) (_ node, ok bool) {
	ok = !slices.ContainsFunc(c.instances, func(i tptp.Instance) bool { return i.Term == nil })
	var variables []node
	f := s.rebuild(s.Make(tptp.Or, c.literals...), func(n node) node {
		switch {
		case !slices.Contains(unknown, n.Symbol):
		case n.Op == tptp.Predicate:
			ok = false
		case len(n.Args) > 0:
			variables = append(variables, s.NewVariable())
			return variables[len(variables)-1]
		}
		return n
	})
	for _, v := range variables {
		f = s.Quantify(tptp.Exists, v, f)
	}
	return s.Close(f), ok
}
