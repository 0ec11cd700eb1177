// Package aig builds and-inverter graphs, and turns them into clauses.
//
// Trust: it is trusted by every tool whose formulas it builds.
package aig

import "github.com/lratify/lratify/flat"

// A Lit is twice a node, plus one if it is negated. Node 0 is false.
type Lit uint32

// The constants.
const (
	False Lit = 0
	True  Lit = 1
)

// Not returns the negation of l.
func (l Lit) Not() Lit { return l ^ 1 }

// Node returns the index of l's node.
func (l Lit) Node() int { return int(l >> 1) }

// Number returns the literal in DIMACS, where a node's variable is its index. A
// constant has none.
func (l Lit) Number() int32 { return flat.Lit(l).Number() }

// FromNumber is the inverse of [Lit.Number].
func FromNumber(n int32) Lit { return Lit(flat.LitOf(n)) }

// A Graph is a list of inputs and gates. A gate comes after its two operands,
// neither of them constant, and no two gates are alike.
type Graph struct {
	operands [][2]Lit // by node; zero for an input
	gates    map[[2]Lit]Lit
}

// New returns a Graph whose nodes 1 to n are inputs.
func New(n int) *Graph { return &Graph{operands: make([][2]Lit, n+1), gates: map[[2]Lit]Lit{}} }

// Nodes returns how many there are.
func (g *Graph) Nodes() int { return len(g.operands) }

// Gate returns a node's operands, unless it is an input or the constant.
func (g *Graph) Gate(node int) (a, b Lit, isGate bool) {
	operands := g.operands[node]
	return operands[0], operands[1], operands[0] != 0
}

func (g *Graph) add(operands [2]Lit) Lit {
	if len(g.operands) == 1<<30 {
		panic("aig: too many nodes")
	}
	g.operands = append(g.operands, operands)
	return Lit(2 * (len(g.operands) - 1))
}

// Input adds an input.
func (g *Graph) Input() Lit { return g.add([2]Lit{}) }

// And returns the conjunction, which for none is True.
func (g *Graph) And(lits ...Lit) Lit {
	all := True
	for _, l := range lits {
		all = g.and(min(all, l), max(all, l))
	}
	return all
}

func (g *Graph) and(low, high Lit) Lit {
	switch {
	case low == False || low == high.Not():
		return False
	case low == True || low == high:
		return high
	}
	gate, known := g.gates[[2]Lit{low, high}]
	if !known {
		gate = g.add([2]Lit{low, high})
		g.gates[[2]Lit{low, high}] = gate
	}
	return gate
}

// Or returns the disjunction, which for none is False.
func (g *Graph) Or(lits ...Lit) Lit {
	none := True
	for _, l := range lits {
		none = g.And(none, l.Not())
	}
	return none.Not()
}

// If returns a if the test is true, and otherwise b.
func (g *Graph) If(test, a, b Lit) Lit {
	if a == b {
		return a
	}
	return g.Or(g.And(test, a), g.And(test.Not(), b))
}

// Same returns whether a and b are equal.
func (g *Graph) Same(a, b Lit) Lit { return g.If(a, b, b.Not()) }

// Walk visits the nodes that root depends on and that are not yet seen, each after
// its operands. visit must make its node seen.
func (g *Graph) Walk(root Lit, seen func(node int) bool, visit func(node int)) {
	for stack := []int{root.Node()}; len(stack) > 0; {
		node := stack[len(stack)-1]
		switch a, b, isGate := g.Gate(node); {
		case seen(node):
			stack = stack[:len(stack)-1]
		case isGate && !seen(a.Node()):
			stack = append(stack, a.Node())
		case isGate && !seen(b.Node()):
			stack = append(stack, b.Node())
		default:
			visit(node)
		}
	}
}

// Cone returns the inputs and the gates that the roots depend on, each gate after its operands.
func (g *Graph) Cone(roots ...Lit) (inputs, gates []int) {
	seen := make([]bool, g.Nodes())
	seen[0] = true
	for _, root := range roots {
		g.Walk(root, func(node int) bool { return seen[node] }, func(node int) {
			if _, _, isGate := g.Gate(node); isGate {
				gates = append(gates, node)
			} else {
				inputs = append(inputs, node)
			}
			seen[node] = true
		})
	}
	return inputs, gates
}

// Values holds 64 values for each node, one to a bit.
type Values []uint64

// Of returns a literal's values.
func (v Values) Of(l Lit) uint64 { return v[l.Node()] ^ -uint64(l&1) }

// IsTrue returns the first of a literal's values.
func (v Values) IsTrue(l Lit) bool { return v.Of(l)&1 == 1 }

// Set gives an input one value.
func (v Values) Set(input Lit, value bool) {
	v[input.Node()] = 0
	if value {
		v[input.Node()] = 1
	}
}

// Evaluate works out the gates' values from the inputs'.
func (g *Graph) Evaluate(values Values) {
	for node := range g.operands {
		if a, b, isGate := g.Gate(node); isGate {
			values[node] = values.Of(a) & values.Of(b)
		}
	}
}

// Simulate returns the values of every node, given those of the inputs by their variables.
func (g *Graph) Simulate(isTrue func(variable int32) bool) Values {
	values := make(Values, g.Nodes())
	for node := 1; node < len(values); node++ {
		values.Set(Lit(2*node), isTrue(int32(node)))
	}
	g.Evaluate(values)
	return values
}

// A Copy builds parts of one graph in another, as they are asked for.
type Copy struct {
	from, to *Graph

	// images has, by node, its image plus one, or 0 if it has none. It is made a page
	// at a time, so that a small part of a large graph costs little.
	images []*[pageSize]Lit
}

const pageSize = 64

// CopyTo returns a Copy. An input that is not bound becomes a new one.
func (g *Graph) CopyTo(to *Graph) *Copy {
	c := &Copy{from: g, to: to}
	c.Bind(False, False)
	return c
}

// Bind says what an input becomes. It must come before the input is used.
func (c *Copy) Bind(input, image Lit) {
	page := input.Node() / pageSize
	c.images = append(c.images, make([]*[pageSize]Lit, max(0, page+1-len(c.images)))...)
	if c.images[page] == nil {
		c.images[page] = new([pageSize]Lit)
	}
	c.images[page][input.Node()%pageSize] = (image ^ input&1) + 1
}

func (c *Copy) image(l Lit) Lit {
	return (c.images[l.Node()/pageSize][l.Node()%pageSize] - 1) ^ l&1
}

// Has reports whether the literal has been bound or built.
func (c *Copy) Has(l Lit) bool {
	page := l.Node() / pageSize
	return page < len(c.images) && c.images[page] != nil && c.images[page][l.Node()%pageSize] != 0
}

// Of returns what the literal becomes.
func (c *Copy) Of(l Lit) Lit {
	c.from.Walk(l, func(node int) bool { return c.Has(Lit(2 * node)) }, func(node int) {
		if a, b, isGate := c.from.Gate(node); isGate {
			c.Bind(Lit(2*node), c.to.And(c.image(a), c.image(b)))
		} else {
			c.Bind(Lit(2*node), c.to.Input())
		}
	})
	return c.image(l)
}
