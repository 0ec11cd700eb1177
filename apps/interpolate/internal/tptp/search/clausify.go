package search

import (
	"slices"

	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

// A clause follows from a formula by its instances, or else from its parents.
type clause struct {
	literals  []node
	variables []node // of the literals
	instances instances
	parents   []use
}

// A use of a clause has a term for each of its variables.
type use struct {
	*clause
	terms []node
}

// How many clauses one disjunction may come to, before its operands are given names.
const (
	fewClauses  = 32
	manyClauses = 1 << 13
)

type signedFormula struct {
	formula  node
	positive bool
}

type clausifier struct {
	*searcher
	most        int
	done        map[signedFormula][]*clause
	definitions []*clause
}

// clausify returns the clauses of a closed formula, with Skolem functions that no other call has.
func (s *searcher) clausify(f node, most int) (clauses []*clause) {
	c := clausifier{searcher: s, most: most, done: map[signedFormula][]*clause{}}
	own := c.of(f, true)
	for _, next := range slices.Concat(own, c.definitions) {
		clauses = append(clauses, &clause{literals: next.literals, variables: tptp.Variables(next.literals...), instances: next.instances})
	}
	return clauses
}

// clausesOf is clausify for a premise, whose Skolem functions stay inside the check of a step.
func (s *searcher) clausesOf(f node) []*clause {
	if s.clauses[f] == nil {
		s.clauses[f] = s.clausify(f, fewClauses)
	}
	return s.clauses[f]
}

func (c *clausifier) of(f node, positive bool) []*clause {
	clauses, ok := c.done[signedFormula{f, positive}]
	switch {
	case ok || c.ctx.Err() != nil:
	case f.Op == tptp.Not:
		clauses = c.of(f.Args[0], !positive)
	case f.Op == tptp.Iff:
		clauses = c.of(c.conjunctionFor(f, positive), true)
	case f.IsQuantifier():
		clauses = c.quantified(f, positive)
	case f.Op != tptp.And && f.Op != tptp.Or:
		clauses = []*clause{{literals: []node{c.signed(f, positive)}}}
	case dual(f.Op, positive) == tptp.Or:
		clauses = c.disjunction(f.Args, positive)
	default:
		for _, arg := range f.Args {
			clauses = append(clauses, c.of(arg, positive)...)
		}
	}
	c.done[signedFormula{f, positive}] = clauses
	return clauses
}

func (c *clausifier) quantified(f node, positive bool) (clauses []*clause) {
	term := c.NewVariable()
	instance := tptp.Instance{Of: f, Term: term}
	if dual(f.Op, positive) == tptp.Exists {
		term = c.witness(f)
		instance = tptp.Instance{Of: term}
	}
	for _, inner := range c.of(c.Instance(f, term), positive) {
		clauses = append(clauses, join(&clause{instances: instances{instance}}, inner))
	}
	return clauses
}

func (c *clausifier) disjunction(args []node, positive bool) []*clause {
	product := []*clause{{}}
	for _, arg := range args {
		factor := c.of(arg, positive)
		if len(factor) > 1 && len(product)*len(factor) > c.most {
			factor = c.name(c.signed(arg, positive), factor)
		}
		var next []*clause
		for _, left := range product {
			for _, right := range factor {
				next = append(next, join(left, right))
			}
		}
		product = next
	}
	return product
}

// name returns a unit clause that stands for a formula's clauses.
func (c *clausifier) name(f node, clauses []*clause) []*clause {
	atom := c.introduce(tptp.Symbol{Name: "def", Predicate: true}, f)
	unfolding := instances{{Of: atom}}
	for _, inner := range clauses {
		c.definitions = append(c.definitions, join(&clause{literals: []node{c.Not(atom)}, instances: unfolding}, inner))
	}
	return []*clause{{literals: []node{atom}, instances: unfolding}}
}

func join(c, d *clause) *clause {
	return &clause{literals: slices.Concat(c.literals, d.literals), instances: slices.Concat(c.instances, d.instances)}
}

// formulaOf returns the universal closure of a clause.
func (s *searcher) formulaOf(c *clause) node {
	return s.Close(s.Make(tptp.Or, distinct(c.literals)...))
}

// instancesOf returns those by which a use of a clause follows from its formula.
func (s *searcher) instancesOf(u use) instances {
	images := pairUp(u.variables, u.terms)
	for _, instance := range u.instances {
		if v := instance.Term; v != nil && v.Op == tptp.Variable && images[v] == nil {
			images[v] = s.anything
		}
	}
	return mapInstances(u.instances, s.substitution(images))
}

// maxUses limits the ground clauses behind a derivation, which may be exponentially many.
const maxUses = 50_000

// leaves returns the ground uses of clauses with no parents that imply a ground clause, unless they are too many or too large.
func (s *searcher) leaves(root *clause) (leaves []use, ok bool) {
	type key struct {
		clause *clause
		terms  node
	}
	seen := map[key]bool{}
	for stack := []use{{clause: root}}; len(stack) > 0; {
		u := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		k := key{u.clause, s.Make(tptp.And, u.terms...)} // as a tuple
		if len(seen) > maxUses || k.terms.Weight > maxUses {
			return nil, false
		}
		if seen[k] {
			continue
		}
		if seen[k] = true; len(u.parents) == 0 {
			leaves = append(leaves, u)
		}
		ground := s.substitution(pairUp(u.variables, u.terms))
		for _, parent := range u.parents {
			stack = append(stack, use{parent.clause, mapNodes(parent.terms, ground)})
		}
	}
	return leaves, true
}
