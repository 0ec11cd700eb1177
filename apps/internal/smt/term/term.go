// Package term has the terms of quantifier-free formulas over Booleans, uninterpreted functions, linear
// arithmetic and bit-vectors, and their meaning. Equal terms are one, so a term is a graph and not a tree.
//
// Trust: every SMT answer rests on it. Its callers must give operands of the right sorts.
package term

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/lratify/lratify/format"
)

// A Sort is Bool, Int, Real, a declared sort or, if it is negative, a bit-vector's.
type Sort int32

// The sorts that every store has.
const (
	Bool Sort = iota
	Int
	Real
)

// BitVector returns the sort of the given width.
func BitVector(width int) Sort { return Sort(-width) }

// Width returns how many bits a bit-vector has, and 0 for any other sort.
func (s Sort) Width() int { return max(0, -int(s)) }

// IsNumeric reports whether the sort is Int or Real.
func (s Sort) IsNumeric() bool { return s == Int || s == Real }

// IsDeclared reports whether the sort is uninterpreted.
func (s Sort) IsDeclared() bool { return s > Real }

// A Function is an uninterpreted symbol. One with no arguments is a constant, or a variable.
type Function struct {
	Name   string
	Domain []Sort
	Range  Sort
	id     int
}

// An Op says what a term does with its arguments. The rest of SMT-LIB is written with these.
type Op uint8

// The operations.
const (
	Constant Op = iota // its Value
	Apply              // its Function
	Not
	And
	Or
	Equal
	Ite

	LessEqual
	Add
	Scale // its Value times its argument
	Floor

	BitNot
	BitAnd
	BitOr
	BitXor
	BitAdd
	BitMultiply
	BitDivide    // unsigned; all ones if the divisor is 0
	BitRemainder // unsigned; the dividend if the divisor is 0
	ShiftLeft
	ShiftRight
	BitLess // unsigned
	Concat  // the first argument has the high bits
	Extract // from bit Value upward
)

// A Term is a node of a [Store]. Its arguments are less than it.
type Term int32

// The terms that every store has.
const (
	False Term = iota
	True
)

// A Node is what a term is made of. Nothing in it may be changed.
//
// Every value is a rational. A Boolean is 0 or 1, a bit-vector is its unsigned number, and the
// elements of a declared sort are 0, 1 and so on.
type Node struct {
	Op       Op
	Sort     Sort
	Args     []Term
	Value    *big.Rat
	Function *Function

	// bits estimates the logarithm of the largest number in the term's linear form.
	bits float32
}

// A Store holds terms.
type Store struct {
	nodes     []Node
	index     map[string]Term
	key       []byte
	sorts     []string // their names
	functions int
	linear    map[Term]Linear
}

// NewStore returns a Store with just False and True.
func NewStore() *Store {
	s := &Store{index: map[string]Term{}, sorts: []string{"Bool", "Int", "Real"}, linear: map[Term]Linear{}}
	s.Integer(Bool, 0)
	s.Integer(Bool, 1)
	return s
}

// Size returns how many terms there are.
func (s *Store) Size() int { return len(s.nodes) }

// At returns what a term is made of.
func (s *Store) At(t Term) *Node { return &s.nodes[t] }

// Sort returns a term's sort.
func (s *Store) Sort(t Term) Sort { return s.nodes[t].Sort }

// NewSort declares a sort.
func (s *Store) NewSort(name string) Sort {
	s.sorts = append(s.sorts, name)
	return Sort(len(s.sorts) - 1)
}

// SortName returns the name that a sort was declared with or, for a bit-vector, what SMT-LIB calls it.
func (s *Store) SortName(sort Sort) string {
	if sort.Width() > 0 {
		return fmt.Sprintf("(_ BitVec %d)", sort.Width())
	}
	return s.sorts[sort]
}

// NewFunction declares a function that differs from all others, whatever its name.
func (s *Store) NewFunction(name string, domain []Sort, result Sort) *Function {
	s.functions++
	return &Function{Name: name, Domain: domain, Range: result, id: s.functions}
}

// intern returns the term for a node, which it adds if that is new.
func (s *Store) intern(n Node) Term {
	key := binary.AppendVarint(append(s.key[:0], byte(n.Op)), int64(n.Sort))
	key = binary.AppendUvarint(key, uint64(len(n.Args)))
	for _, arg := range n.Args {
		key = binary.AppendUvarint(key, uint64(arg))
	}
	if n.Function != nil {
		key = binary.AppendUvarint(key, uint64(n.Function.id))
	}
	if n.Value != nil {
		key = appendValue(key, n.Value)
	}
	s.key = key
	t, known := s.index[string(key)]
	if !known {
		t, n.Args, n.bits = Term(len(s.nodes)), slices.Clone(n.Args), s.bitsOf(&n)
		s.nodes, s.index[string(key)] = append(s.nodes, n), t
	}
	return t
}

// appendValue appends a text that no other value has, and that is the start of no other's.
func appendValue(key []byte, value *big.Rat) []byte {
	key = append(value.Num().Append(key, 16), '/')
	if !value.IsInt() {
		key = value.Denom().Append(key, 16)
	}
	return append(key, ' ')
}

func (s *Store) bitsOf(n *Node) float32 {
	var bits, sum float64
	for _, arg := range n.Args {
		if n.Sort.IsNumeric() {
			bits = max(bits, float64(s.nodes[arg].bits))
		}
	}
	switch {
	case n.Op == Add:
		for _, arg := range n.Args {
			sum += math.Exp2(float64(s.nodes[arg].bits) - bits)
		}
		bits += math.Log2(sum)
	case n.Value != nil && n.Sort.IsNumeric():
		bits += float64(max(n.Value.Num().BitLen(), n.Value.Denom().BitLen()) - 1)
	}
	return float32(bits)
}

// The limits on a store. A short script could pass either by sharing, as each let or definition may double a size.
const (
	MaxTerms = 1 << 23
	MaxBits  = 1 << 17 // of a number, and of a bit-vector
)

// The errors for those limits.
var (
	ErrTooManyTerms = &format.LimitError{What: "too many terms", Limit: MaxTerms}
	ErrTooManyBits  = &format.LimitError{What: "a number or a bit-vector has too many bits", Limit: MaxBits}
)

// Within returns an error if the store, or the term, is past a limit.
func (s *Store) Within(t Term) error {
	switch {
	case len(s.nodes) > MaxTerms:
		return ErrTooManyTerms
	case s.nodes[t].bits > MaxBits || s.Sort(t).Width() > MaxBits:
		return ErrTooManyBits
	}
	return nil
}

// Walk visits the terms that root is made of and that are not yet seen, each after its
// arguments and those from left to right. visit must make its term seen.
func (s *Store) Walk(root Term, seen func(Term) bool, visit func(Term)) {
	type frame struct {
		term Term
		next int32
	}
	if seen(root) {
		return
	}
	for stack := append(make([]frame, 0, 16), frame{term: root}); len(stack) > 0; {
		top := &stack[len(stack)-1]
		if args := s.nodes[top.term].Args; int(top.next) == len(args) {
			visit(top.term)
			stack = stack[:len(stack)-1]
		} else if top.next++; !seen(args[top.next-1]) {
			stack = append(stack, frame{term: args[top.next-1]})
		}
	}
}
