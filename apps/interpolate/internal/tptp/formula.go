// Package tptp reads first-order problems, and says what must be checked of an interpolant or a common model.
//
// A refutation is checked in QF_UF, where each closed formula that starts with a quantifier is an atom. The search
// supplies instances, which tie those atoms to their bodies. No clausifier and no step of a proof is trusted.
//
// Trust: every first-order verdict rests on it, except for print.go and tstp.go.
package tptp

import (
	"hash/maphash"
	"slices"
	"strconv"
)

// A Symbol is a function or a predicate. Those that differ in kind or arity are unrelated, whatever their names.
type Symbol struct {
	Name      string
	Arity     int
	Predicate bool
}

// An Op says what a node does with its arguments.
type Op uint8

// The operations. The first three make terms.
const (
	Bound    Op = iota // the variable of the quantifier that is Index further out than the nearest
	Variable           // a free one, numbered by Index
	Function
	Predicate
	Equal
	Not
	And
	Or
	Iff
	ForAll
	Exists
)

// A Node is a term or a formula. Nodes that differ only in the names of bound variables are one pointer.
//
// Invariant: only the Args of a quantifier have a Bound outside its binder, and [Store.Instance] is the way
// to them. So substituting never captures a variable.
type Node struct {
	Op     Op
	Symbol *Symbol
	Index  int
	Args   []*Node

	Weight                      int // how many symbols, variables and equality signs it has, up to maxWeight
	HasVariables, HasQuantifier bool

	hash  uint64
	loose int   // how many binders it needs around it
	next  *Node // another that has the same hash
}

const maxWeight = 1 << 30

// IsQuantifier reports whether the node is a ForAll or an Exists.
func (n *Node) IsQuantifier() bool { return n.Op == ForAll || n.Op == Exists }

// A Store holds symbols and nodes.
type Store struct {
	True, False *Node

	symbols          map[Symbol]*Symbol
	names            map[string]bool
	nodes            map[uint64]*Node // by hash, with the rest of each chain in next
	seed             maphash.Seed
	fresh, variables int
}

// NewStore returns a Store with no symbols.
func NewStore() *Store {
	s := &Store{symbols: map[Symbol]*Symbol{}, names: map[string]bool{}, nodes: map[uint64]*Node{}, seed: maphash.MakeSeed()}
	s.True, s.False = s.Make(And), s.Make(Or)
	return s
}

// Symbol returns the one pointer that stands for a symbol.
func (s *Store) Symbol(symbol Symbol) *Symbol {
	if s.symbols[symbol] == nil {
		s.symbols[symbol], s.names[symbol.Name] = &symbol, true
	}
	return s.symbols[symbol]
}

// Fresh returns a new symbol like the given one, whose name is that one's with a number.
func (s *Store) Fresh(symbol Symbol) *Symbol {
	for prefix := symbol.Name; symbol.Name == prefix || s.names[symbol.Name]; s.fresh++ {
		symbol.Name = prefix + strconv.Itoa(s.fresh)
	}
	return s.Symbol(symbol)
}

func (s *Store) intern(op Op, symbol *Symbol, index int, args []*Node) *Node {
	hash := mix(maphash.Comparable(s.seed, symbol), uint64(index)<<8|uint64(op))
	for _, arg := range args {
		hash = mix(hash, arg.hash)
	}
	first := s.nodes[hash]
	for n := first; n != nil; n = n.next {
		if n.Op == op && n.Symbol == symbol && n.Index == index && slices.Equal(n.Args, args) {
			return n
		}
	}
	n := &Node{Op: op, Symbol: symbol, Index: index, Args: slices.Clone(args), HasVariables: op == Variable, hash: hash, next: first}
	if op <= Equal {
		n.Weight = 1
	}
	for _, arg := range args {
		n.Weight, n.loose = n.Weight+min(arg.Weight, maxWeight-n.Weight), max(n.loose, arg.loose)
		n.HasVariables, n.HasQuantifier = n.HasVariables || arg.HasVariables, n.HasQuantifier || arg.HasQuantifier
	}
	if op == Bound {
		n.loose = index + 1
	} else if n.IsQuantifier() {
		n.loose, n.HasQuantifier = max(n.loose-1, 0), true
	}
	s.nodes[hash] = n
	return n
}

// mix adds a word to a hash.
func mix(hash, word uint64) uint64 {
	hash = (hash*3 + word) * 0x9e3779b97f4a7c15
	return hash ^ hash>>32
}

// Variable returns the free variable of the given number.
func (s *Store) Variable(index int) *Node { return s.intern(Variable, nil, index, nil) }

// NewVariable returns a free variable that it has not returned before. Its number is negative.
func (s *Store) NewVariable() *Node {
	s.variables--
	return s.Variable(s.variables)
}

// Apply returns a term or an atom.
func (s *Store) Apply(symbol *Symbol, args ...*Node) *Node {
	if symbol.Predicate {
		return s.intern(Predicate, symbol, 0, args)
	}
	return s.intern(Function, symbol, 0, args)
}

// Make applies Equal or a connective. Two negations cancel, and an And or an Or of one formula is that formula.
func (s *Store) Make(op Op, args ...*Node) *Node {
	switch {
	case op == Not && args[0].Op == Not:
		return args[0].Args[0]
	case (op == And || op == Or) && len(args) == 1:
		return args[0]
	}
	return s.intern(op, nil, 0, args)
}

// Not returns the negation.
func (s *Store) Not(f *Node) *Node { return s.Make(Not, f) }

// Implies returns the implication, as a disjunction.
func (s *Store) Implies(f, g *Node) *Node { return s.Make(Or, s.Not(f), g) }

// Map returns a node like n, with the images of its arguments.
func (s *Store) Map(n *Node, image func(*Node) *Node) *Node {
	args := make([]*Node, 0, 4) // on the stack, for most nodes
	for _, arg := range n.Args {
		args = append(args, image(arg))
	}
	switch {
	case slices.Equal(args, n.Args):
		return n
	case n.Op == Not:
		return s.Not(args[0])
	}
	return s.intern(n.Op, n.Symbol, 0, args)
}

// rewrite replaces each outermost part that has an image. The depth is the number of quantifiers above the part.
func (s *Store) rewrite(root *Node, image func(n *Node, depth int) *Node) *Node {
	type place struct {
		node  *Node
		depth int
	}
	const unremembered = 64 // visits; most formulas are done in fewer, and sooner with no map
	done, visits := map[place]*Node{}, 0
	var visit func(n *Node, depth int) *Node
	visit = func(n *Node, depth int) *Node {
		if result := image(n, depth); result != nil {
			return result
		}
		if n.IsQuantifier() {
			depth++
		}
		result := done[place{n, depth}]
		if result == nil {
			result = s.Map(n, func(arg *Node) *Node { return visit(arg, depth) })
			if visits++; visits > unremembered {
				done[place{n, depth}] = result
			}
		}
		return result
	}
	return visit(root, 0)
}

// Substitute puts terms for free variables or constants, all at once.
func (s *Store) Substitute(n *Node, images map[*Node]*Node) *Node {
	return s.rewrite(n, func(n *Node, _ int) *Node { return images[n] })
}

// Quantify binds a free variable, or a constant.
func (s *Store) Quantify(op Op, leaf, body *Node) *Node {
	return s.Make(op, s.rewrite(body, func(n *Node, depth int) *Node {
		if n == leaf {
			return s.intern(Bound, nil, depth, nil)
		}
		return nil
	}))
}

// Instance returns the body of a quantifier, with a term for its variable.
func (s *Store) Instance(quantifier, term *Node) *Node {
	return s.rewrite(quantifier.Args[0], func(n *Node, depth int) *Node {
		switch {
		case n.loose <= depth:
			return n
		case n.Op == Bound:
			return term
		}
		return nil
	})
}

// Close returns the universal closure.
func (s *Store) Close(f *Node) *Node {
	for _, variable := range slices.Backward(Variables(f)) {
		f = s.Quantify(ForAll, variable, f)
	}
	return f
}

// Walk visits each distinct part of some nodes once, after its arguments.
func Walk(roots []*Node, visit func(*Node)) {
	seen := map[*Node]bool{}
	var walk func([]*Node)
	walk = func(nodes []*Node) {
		for _, n := range nodes {
			if !seen[n] {
				seen[n] = true
				walk(n.Args)
				visit(n)
			}
		}
	}
	walk(roots)
}

// Variables returns the free variables of some nodes, from left to right.
func Variables(roots ...*Node) (variables []*Node) {
	Walk(roots, func(n *Node) {
		if n.Op == Variable {
			variables = append(variables, n)
		}
	})
	return variables
}

// Symbols returns the distinct symbols of some nodes.
func Symbols(roots ...*Node) (symbols []*Symbol) {
	seen := map[*Symbol]bool{nil: true}
	Walk(roots, func(n *Node) {
		if !seen[n.Symbol] {
			seen[n.Symbol], symbols = true, append(symbols, n.Symbol)
		}
	})
	return symbols
}
