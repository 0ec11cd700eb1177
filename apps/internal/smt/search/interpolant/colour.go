package interpolant

import "github.com/lratify/lratify/apps/internal/smt/term"

// A side is A or B. Of a term it is those that have all its symbols: both if it is shared, and neither if it is mixed.
type side uint8

const (
	mixed side = iota
	sideA
	sideB
	shared = sideA | sideB
)

type colours struct {
	terms   *term.Store
	symbols map[*term.Function]side // a symbol that is not here is auxiliary, and shared
	known   map[term.Term]side
}

func colour(terms *term.Store, a, b []term.Term) *colours {
	c := &colours{terms: terms, symbols: map[*term.Function]side{}, known: map[term.Term]side{}}
	for _, f := range terms.Functions(a...) {
		c.symbols[f] |= sideA
	}
	for _, f := range terms.Functions(b...) {
		c.symbols[f] |= sideB
	}
	return c
}

func (c *colours) sides(root term.Term) side {
	c.terms.Walk(root, func(t term.Term) bool { _, known := c.known[t]; return known }, func(t term.Term) {
		n := c.terms.At(t)
		sides, isSymbol := c.symbols[n.Function]
		if !isSymbol {
			sides = shared
		}
		for _, arg := range n.Args {
			sides &= c.known[arg]
		}
		c.known[t] = sides
	})
	return c.known[root]
}

// ownOfA returns the part of a form whose leaves only A has, and the rest.
func (c *colours) ownOfA(form term.Linear) (own, rest term.Linear) {
	own.Constant, rest.Constant = zero, form.Constant
	for _, m := range form.Monomials {
		if c.sides(m.Leaf) == sideA {
			own.Monomials = append(own.Monomials, m)
		} else {
			rest.Monomials = append(rest.Monomials, m)
		}
	}
	return own, rest
}

// orient returns the sides of a mixed equality, with A's first.
func (c *colours) orient(equality term.Term) (ofA, ofB term.Term) {
	args := c.terms.At(equality).Args
	if c.sides(args[0]) == sideA {
		return args[0], args[1]
	}
	return args[1], args[0]
}
