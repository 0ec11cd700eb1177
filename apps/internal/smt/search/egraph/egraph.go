// Package egraph is congruence closure, with backtracking and explanations. The explanations are
// by a proof forest, as in Nieuwenhuis and Oliveras, "Fast Congruence Closure and Extensions".
//
// Trust: none. Each explanation lists the congruences that it uses.
package egraph

import "github.com/lratify/lratify/flat"

// A Node is a term.
type Node int32

// The nodes that every graph has. Each is always the root of its class.
const (
	False Node = iota
	True

	none Node = -1
)

// An Equality is an atom that says that two nodes are equal.
type Equality int32

type node struct {
	root, next Node  // the members of a class form a ring
	size       int32 // of a root: how many members there are
	weight     int32 // of a root: how much work it is to move them all

	function int32
	args     []Node
	literal  flat.Lit // of a Boolean term; else 0
	parents  []Node
	sides    []Equality // those that it is a side of

	// The proof forest has an edge for each merge. A reason of 0 stands for a congruence.
	edge          Node
	reason        flat.Lit
	onPath, cited int64 // the last search for an ancestor that passed it, and the last explanation that took its edge
}

type equality struct {
	a, b    Node
	literal flat.Lit
}

// A Cause says why the graph has implied a literal: two nodes are equal or, for the negation of an
// equality, its sides are equal to those of a false one.
type Cause struct {
	a, b    Node
	unequal flat.Lit // the false equality, or 0
	c, d    Node     // its sides, which equal a and b
}

// A Trail is the SAT solver's side.
type Trail interface {
	// Sign returns 1 for a true literal, -1 for a false one, and otherwise 0.
	Sign(l flat.Lit) int8

	// Imply is told of a literal that is not true, and must be. It returns false if the literal is false.
	// The literal is 0 if the cause is a contradiction by itself.
	Imply(l flat.Lit, cause Cause) bool
}

// A Graph holds classes of equal nodes.
type Graph struct {
	trail      Trail
	nodes      []node
	equalities []equality

	signatures hashTable // of applications, by their function and the roots of their arguments
	unequal    hashTable // of false equalities, by the roots of their sides

	merges    []merge // oldest first
	congruent [][2]Node
	explainer
}

// A merge has moved the class of root, by an edge between two nodes.
type merge struct{ root, from, to Node }

// New returns a Graph with just False and True.
func New(trail Trail) *Graph {
	g := &Graph{trail: trail}
	g.Add(0, nil, 0)
	g.Add(0, nil, 0)
	return g
}

// Add adds a node, with its literal if it is Boolean. One with no arguments is a constant that differs from
// all others, whatever its function. Nothing may be asserted at the time, and [Graph.Start] must follow.
func (g *Graph) Add(function int32, args []Node, literal flat.Lit) Node {
	n := Node(len(g.nodes))
	g.nodes = append(g.nodes, node{root: n, next: n, size: 1, function: function, args: args, literal: literal, edge: none})
	for _, arg := range args {
		g.nodes[arg].parents = append(g.nodes[arg].parents, n)
	}
	return n
}

// AddEquality adds an atom. It may come at any time.
func (g *Graph) AddEquality(a, b Node, literal flat.Lit) Equality {
	e := Equality(len(g.equalities))
	g.equalities = append(g.equalities, equality{a, b, literal})
	g.nodes[a].sides, g.nodes[b].sides = append(g.nodes[a].sides, e), append(g.nodes[b].sides, e)
	return e
}

// Start takes back all that was asserted, and makes the graph ready for its nodes. No two may have the same function and arguments.
func (g *Graph) Start() {
	g.Undo(Mark{})
	g.signatures.reset(len(g.nodes))
	g.unequal.reset(len(g.nodes) + len(g.equalities))
	for i := range g.nodes {
		n := &g.nodes[i]
		if n.weight = int32(1 + len(n.parents) + len(n.sides)); len(n.args) > 0 {
			g.signatures.add(g.signature(n), int32(i))
		}
	}
}

// Root returns the node that stands for a node's class.
func (g *Graph) Root(n Node) Node { return g.nodes[n].root }

// A Mark is a moment that the graph can go back to.
type Mark struct{ merges, signatures, unequal int32 }

// Mark returns the present moment.
func (g *Graph) Mark() Mark {
	return Mark{int32(len(g.merges)), int32(len(g.signatures.entries)), int32(len(g.unequal.entries))}
}

// Undo takes back what has been asserted since a mark.
func (g *Graph) Undo(mark Mark) {
	g.signatures.truncate(mark.signatures)
	g.unequal.truncate(mark.unequal)
	for ; len(g.merges) > int(mark.merges); g.merges = g.merges[:len(g.merges)-1] {
		m := g.merges[len(g.merges)-1]
		if g.nodes[m.from].edge != m.to { // a later merge has turned the edge round
			m.from = m.to
		}
		g.nodes[m.from].edge = none
		small := &g.nodes[m.root]
		large := &g.nodes[small.root]
		small.next, large.next = large.next, small.next
		large.size, large.weight = large.size-small.size, large.weight-small.weight
		g.setRoots(m.root, m.root)
	}
}

func (g *Graph) setRoots(member, root Node) {
	for n := g.nodes[member].next; ; n = g.nodes[n].next {
		if g.nodes[n].root = root; n == member {
			return
		}
	}
}

// AssertBoolean tells the graph that a Boolean node's literal has a value. It returns false after a conflict.
func (g *Graph) AssertBoolean(n Node, value bool) bool {
	if value {
		return g.close(n, True, g.nodes[n].literal)
	}
	return g.close(n, False, g.nodes[n].literal.Not())
}

// AssertEquality tells the graph that an equality's literal has a value. It returns false after a conflict.
func (g *Graph) AssertEquality(e Equality, value bool) bool {
	if atom := g.equalities[e]; value {
		return g.close(atom.a, atom.b, atom.literal)
	}
	return g.revisit(e)
}

// close merges two classes, and then those that become congruent.
func (g *Graph) close(a, b Node, reason flat.Lit) bool {
	g.congruent = g.congruent[:0]
	consistent := g.merge(a, b, reason)
	for i := 0; consistent && i < len(g.congruent); i++ {
		consistent = g.merge(g.congruent[i][0], g.congruent[i][1], 0)
	}
	return consistent
}

func (g *Graph) merge(from, to Node, reason flat.Lit) bool {
	small, large := g.nodes[from].root, g.nodes[to].root
	if small == large {
		return true
	}
	if small <= True || large > True && g.nodes[small].weight > g.nodes[large].weight {
		from, to, small, large = to, from, large, small
	}
	g.addEdge(from, to, reason)
	g.merges = append(g.merges, merge{small, from, to})
	g.setRoots(small, large)
	moved, kept := &g.nodes[small], &g.nodes[large]
	moved.next, kept.next = kept.next, moved.next
	kept.size, kept.weight = kept.size+moved.size, kept.weight+moved.weight
	if small <= True {
		return g.trail.Imply(0, Cause{a: False, b: True})
	}
	member := large
	for range moved.size { // the moved members now follow the root
		if member = g.nodes[member].next; !g.follow(member) {
			return false
		}
	}
	return true
}

// follow draws the consequences of a node's new root.
func (g *Graph) follow(member Node) bool {
	n := &g.nodes[member]
	if n.root <= True {
		implied := n.literal
		if n.root == False {
			implied = implied.Not()
		}
		if g.trail.Sign(implied) <= 0 && !g.trail.Imply(implied, Cause{a: member, b: n.root}) {
			return false
		}
	}
	for _, parent := range n.parents {
		g.findCongruent(parent)
	}
	for _, e := range n.sides {
		if !g.revisit(e) {
			return false
		}
	}
	return true
}

func (g *Graph) signature(n *node) uint32 {
	hash := uint32(n.function)
	for _, arg := range n.args {
		hash = mix(hash, uint32(g.nodes[arg].root))
	}
	return hash
}

// findCongruent notes an application that is congruent to the given one or, if there is none, enters that one in the table.
func (g *Graph) findCongruent(application Node) {
	n := &g.nodes[application]
	hash := g.signature(n)
entries:
	for at := g.signatures.first(hash); at != nil; at = g.signatures.next(at) {
		other := &g.nodes[at.item]
		if at.hash != hash || other.function != n.function {
			continue
		}
		for i, arg := range n.args {
			if g.nodes[arg].root != g.nodes[other.args[i]].root {
				continue entries
			}
		}
		if other.root != n.root {
			g.congruent = append(g.congruent, [2]Node{application, Node(at.item)})
		}
		return
	}
	g.signatures.add(hash, int32(application))
}

// revisit gives an equality the value that the classes of its sides call for. If it is the first false one
// between those classes, then so are all the others.
func (g *Graph) revisit(e Equality) bool {
	atom := &g.equalities[e]
	x, y, sign := g.nodes[atom.a].root, g.nodes[atom.b].root, g.trail.Sign(atom.literal)
	if x == y || sign > 0 { // a true one is merged in its turn
		return sign > 0 || g.trail.Imply(atom.literal, Cause{a: atom.a, b: atom.b})
	}
	hash := mix(mix(0, uint32(min(x, y))), uint32(max(x, y)))
	for at := g.unequal.first(hash); at != nil; at = g.unequal.next(at) {
		if known := &g.equalities[at.item]; at.hash == hash && g.joins(known, x, y) {
			return sign < 0 || g.refute(atom, known)
		}
	}
	if sign == 0 {
		return true
	}
	g.unequal.add(hash, int32(e))
	member := x
	if g.nodes[y].weight < g.nodes[x].weight {
		member = y
	}
	for range g.nodes[member].size {
		for _, other := range g.nodes[member].sides {
			if open := &g.equalities[other]; g.joins(open, x, y) && g.trail.Sign(open.literal) == 0 {
				g.refute(open, atom)
			}
		}
		member = g.nodes[member].next
	}
	return true
}

// joins reports whether an equality has a side in each of two classes.
func (g *Graph) joins(atom *equality, x, y Node) bool {
	a, b := g.nodes[atom.a].root, g.nodes[atom.b].root
	return a == x && b == y || a == y && b == x
}

// refute implies that an equality is false, as another between the same classes is.
func (g *Graph) refute(atom, known *equality) bool {
	cause := Cause{a: atom.a, b: atom.b, unequal: known.literal, c: known.a, d: known.b}
	if g.nodes[atom.a].root != g.nodes[known.a].root {
		cause.c, cause.d = known.b, known.a
	}
	return g.trail.Imply(atom.literal.Not(), cause)
}
