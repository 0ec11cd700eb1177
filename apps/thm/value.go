package thm

import (
	"math/big"
	"math/bits"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/thm/internal/lisp"
)

// A value stands for an ACL2 object. At most one of its kinds is true; with none it
// is another atom, such as a string or a fraction. A field means something only
// when its kind is true.
type value struct {
	isCons, isInteger, isSymbol aig.Lit

	integer number
	symbol  number // its index: first those that the file has, then fresh ones
	origin  number // which unknown it is, or 0; the same unknown is equal to itself

	// identity numbers the equivalence class of an unknown under equal. It is left
	// unconstrained, so one of its values is the origin of the first unknown in that class.
	identity number

	parts [2]*value             // the car and the cdr, once they have been asked for
	grow  func(part int) *value // makes one

	// stringFlag makes the literal that tells a string from a character or a fraction. It is nil for a value that
	// is never a string. Few terms need it, so only [values.isString] calls it, on demand.
	stringFlag func() aig.Lit
}

func (v *value) part(i int) *value {
	if v.parts[i] == nil {
		v.parts[i] = v.grow(i)
	}
	return v.parts[i]
}

// values builds them in a graph.
type values struct {
	arithmetic
	file        *lisp.File // for its symbols
	width       int        // of an unknown's integer
	identities  bool
	unknowns    int64
	owners      []owner
	constants   map[lisp.Value]*value
	stringFlags map[*value]aig.Lit // what isString has answered so far
}

// An owner is the variable whose inputs are the nodes from first up to last.
type owner struct{ first, last, variable int }

func (g *values) isOther(v *value) aig.Lit { return g.Or(v.isCons, v.isInteger, v.isSymbol).Not() }

// isString gives one answer for a value, however often it is asked.
func (g *values) isString(v *value) aig.Lit {
	if v.stringFlag == nil || g.isOther(v) == aig.False {
		return aig.False
	}
	if _, asked := g.stringFlags[v]; !asked {
		g.stringFlags[v] = g.And(g.isOther(v), v.stringFlag())
	}
	return g.stringFlags[v]
}

func (g *values) isUnknown(v *value) aig.Lit { return g.bitsLess(zero, v.origin) }

func (g *values) isTrue(v *value) aig.Lit {
	if v.isSymbol == aig.False {
		return aig.True
	}
	isNil, _ := g.same(v.symbol, zero)
	return g.And(v.isSymbol, isNil).Not()
}

func (g *values) boolean(l aig.Lit) *value {
	return &value{isSymbol: aig.True, symbol: g.choose(l, one, zero), origin: zero}
}

func integer(n number) *value { return &value{isInteger: aig.True, integer: n, origin: zero} }

// someFraction and someString stand for one of which nothing more is known.
func someFraction() *value { return &value{origin: zero} }
func someString() *value   { return &value{origin: zero, stringFlag: func() aig.Lit { return aig.True }} }

func pair(car, cdr *value) *value {
	return &value{isCons: aig.True, parts: [2]*value{car, cdr}, origin: zero}
}

func (g *values) constant(c lisp.Value) *value {
	if g.constants[c] == nil {
		switch c := c.(type) {
		case lisp.Integer:
			g.constants[c] = integer(exactly(c.Int))
		case lisp.Symbol:
			g.constants[c] = &value{isSymbol: aig.True, symbol: exactly(big.NewInt(int64(g.file.Index[c]))), origin: zero}
		case *lisp.Cons:
			g.constants[c] = pair(g.constant(c.Car), g.constant(c.Cdr))
		}
	}
	return g.constants[c]
}

// unknown stands for every object. Its car and cdr are unknowns too. The n-th may be
// any of n fresh symbols, so that all can differ.
func (g *values) unknown(variable int) *value {
	g.unknowns++
	first, high, low := g.Nodes(), g.Input(), g.Input() // two bits pick one of the four kinds
	v := &value{
		isSymbol: g.And(high.Not(), low.Not()), isInteger: g.And(high.Not(), low), isCons: g.And(high, low.Not()),
		integer: g.anyNumber(g.width), origin: exactly(big.NewInt(g.unknowns)),
		grow: func(int) *value { return g.unknown(variable) }, stringFlag: g.Input,
	}
	v.symbol = g.anyUpTo(uint(len(g.file.Symbols)) + uint(g.unknowns))
	if g.identities {
		v.identity = g.anyUpTo(uint(g.unknowns))
	}
	g.owners = append(g.owners, owner{first, g.Nodes(), variable})
	return v
}

// anyUpTo stands for every natural number that has no more bits than the given one.
func (g *values) anyUpTo(most uint) number {
	width := bits.Len(most)
	n := span(big.NewInt(0), big.NewInt(1<<width-1))
	for i := range width {
		n.bits[i] = g.Input()
	}
	return n
}

// either is a if the test is true, and otherwise b.
func (g *values) either(test aig.Lit, a, b *value) *value {
	switch {
	case test == aig.True || a == b:
		return a
	case test == aig.False:
		return b
	}
	// A field is merged only if both sides may have its kind.
	among := func(inA, inB aig.Lit) aig.Lit {
		switch {
		case inA == aig.False:
			return aig.False
		case inB == aig.False:
			return aig.True
		}
		return test
	}
	var identity number
	if g.identities {
		identity = g.choose(among(g.isUnknown(a), g.isUnknown(b)), a.identity, b.identity)
	}
	return &value{
		identity: identity,
		isCons:   g.If(test, a.isCons, b.isCons), isInteger: g.If(test, a.isInteger, b.isInteger), isSymbol: g.If(test, a.isSymbol, b.isSymbol),
		integer:    g.choose(among(a.isInteger, b.isInteger), a.integer, b.integer),
		symbol:     g.choose(among(a.isSymbol, b.isSymbol), a.symbol, b.symbol),
		origin:     g.choose(test, a.origin, b.origin),
		stringFlag: func() aig.Lit { return g.If(test, g.isString(a), g.isString(b)) },
		grow: func(i int) *value {
			switch among(a.isCons, b.isCons) {
			case aig.True:
				return a.part(i)
			case aig.False:
				return b.part(i)
			}
			return g.either(test, a.part(i), b.part(i))
		},
	}
}

// project is car for 0, and cdr for 1.
func (g *values) project(v *value, i int) *value {
	if v.isCons == aig.False {
		return g.constant(lisp.Nil)
	}
	return g.either(v.isCons, v.part(i), g.constant(lisp.Nil))
}

// asInteger is the value to a function on bits: 0 if it is no integer.
func (g *values) asInteger(v *value) number { return g.choose(v.isInteger, v.integer, zero) }

// asNumber is the value in arithmetic: 0 if it is no number, and anything if it may be a fraction.
func (g *values) asNumber(v *value) number {
	n, other := g.asInteger(v), g.isOther(v)
	n.above, n.below = g.Or(n.above, other), g.Or(n.below, other)
	return n
}
