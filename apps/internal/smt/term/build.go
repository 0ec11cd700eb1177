package term

// This file builds terms. It works out arithmetic on constants, which linear terms need, and simplifies little else.

import (
	"math/big"
	"slices"
)

// Constant returns the term for a value.
func (s *Store) Constant(sort Sort, value *big.Rat) Term {
	return s.intern(Node{Op: Constant, Sort: sort, Value: value})
}

// Integer is [Store.Constant] for a small integer.
func (s *Store) Integer(sort Sort, n int64) Term { return s.Constant(sort, big.NewRat(n, 1)) }

// Apply returns an application of a function.
func (s *Store) Apply(f *Function, args ...Term) Term {
	return s.intern(Node{Op: Apply, Sort: f.Range, Args: args, Function: f})
}

// Variable returns a new constant.
func (s *Store) Variable(name string, sort Sort) Term { return s.Apply(s.NewFunction(name, nil, sort)) }

// Not returns the negation. Its argument is never a negation itself.
func (s *Store) Not(t Term) Term {
	if s.nodes[t].Op == Not {
		return s.nodes[t].Args[0]
	}
	return s.intern(Node{Op: Not, Args: []Term{t}})
}

// And returns the conjunction, which for none is True.
func (s *Store) And(args ...Term) Term { return s.junction(And, True, args) }

// Or returns the disjunction, which for none is False.
func (s *Store) Or(args ...Term) Term { return s.junction(Or, False, args) }

func (s *Store) junction(op Op, neutral Term, args []Term) Term {
	switch len(args) {
	case 0:
		return neutral
	case 1:
		return args[0]
	}
	return s.intern(Node{Op: op, Args: args})
}

// Equal returns whether two terms of one sort are equal.
func (s *Store) Equal(a, b Term) Term {
	return s.intern(Node{Op: Equal, Args: []Term{a, b}})
}

// Ite returns a if the test is true, and otherwise b.
func (s *Store) Ite(test, a, b Term) Term {
	return s.intern(Node{Op: Ite, Sort: s.Sort(a), Args: []Term{test, a, b}})
}

// LessEqual returns whether a is at most b.
func (s *Store) LessEqual(a, b Term) Term { return s.intern(Node{Op: LessEqual, Args: []Term{a, b}}) }

// Less returns whether a is less than b.
func (s *Store) Less(a, b Term) Term { return s.Not(s.LessEqual(b, a)) }

// Add returns the sum of one or more terms. It is an Int if they all are.
func (s *Store) Add(args ...Term) Term {
	sort := Int
	for _, arg := range args {
		sort = max(sort, s.Sort(arg))
	}
	if len(args) > 1 && slices.ContainsFunc(args, func(t Term) bool { return s.nodes[t].Op != Constant }) {
		return s.intern(Node{Op: Add, Sort: sort, Args: args})
	}
	if len(args) == 1 {
		return args[0]
	}
	sum := new(big.Rat)
	for _, arg := range args {
		sum.Add(sum, s.nodes[arg].Value)
	}
	return s.Constant(sort, sum)
}

// Scale returns a multiple of a term. The sort may be Int only if the factor is an integer, and the term is an Int.
func (s *Store) Scale(sort Sort, factor *big.Rat, t Term) Term {
	if n := s.nodes[t]; n.Op == Constant {
		return s.Constant(sort, new(big.Rat).Mul(factor, n.Value))
	}
	return s.intern(Node{Op: Scale, Sort: sort, Args: []Term{t}, Value: factor})
}

// Negate returns minus a term.
func (s *Store) Negate(t Term) Term { return s.Scale(s.Sort(t), big.NewRat(-1, 1), t) }

// Floor returns the greatest integer that is at most the term.
func (s *Store) Floor(t Term) Term {
	if n := s.nodes[t]; n.Op == Constant {
		return s.Constant(Int, RoundDown(n.Value))
	}
	return s.intern(Node{Op: Floor, Sort: Int, Args: []Term{t}})
}

// RoundDown returns the greatest integer that is at most x.
func RoundDown(x *big.Rat) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())) // Div is Euclidean, and a denominator is positive
}

// Bits applies an operation from BitNot to Concat. All but Concat take operands of one width.
func (s *Store) Bits(op Op, args ...Term) Term {
	sort := s.Sort(args[0])
	switch op {
	case BitLess:
		sort = Bool
	case Concat:
		sort = BitVector(sort.Width() + s.Sort(args[1]).Width())
	}
	return s.intern(Node{Op: op, Sort: sort, Args: args})
}

// Extract returns the bits from high down to low.
func (s *Store) Extract(high, low int, t Term) Term {
	return s.intern(Node{Op: Extract, Sort: BitVector(high - low + 1), Args: []Term{t}, Value: big.NewRat(int64(low), 1)})
}

// With returns a term like t, with other arguments of the same sorts.
func (s *Store) With(t Term, args []Term) Term {
	switch n := s.nodes[t]; n.Op {
	case Not:
		return s.Not(args[0])
	case Add:
		return s.Add(args...)
	case Scale:
		return s.Scale(n.Sort, n.Value, args[0])
	case Floor:
		return s.Floor(args[0])
	default:
		n.Args = args
		return s.intern(n)
	}
}

// Rewrite returns what a term becomes if each of its parts that is in images is replaced, and
// each other part is rebuilt by the function from its new arguments. It adds those parts to images.
func (s *Store) Rewrite(root Term, images map[Term]Term, rebuild func(t Term, args []Term) (Term, error)) (_ Term, err error) {
	var args []Term
	s.Walk(root, func(t Term) bool { _, known := images[t]; return known || err != nil }, func(t Term) {
		if err != nil {
			return
		}
		args = args[:0]
		for _, arg := range s.nodes[t].Args {
			args = append(args, images[arg])
		}
		if images[t], err = rebuild(t, args); err == nil {
			err = s.Within(images[t])
		}
	})
	return images[root], err
}

// Substitute is [Store.Rewrite] that changes nothing else. It at most doubles the terms, and checks no limit.
func (s *Store) Substitute(root Term, images map[Term]Term) Term {
	var args []Term
	s.Walk(root, func(t Term) bool { _, known := images[t]; return known }, func(t Term) {
		args = args[:0]
		for _, arg := range s.nodes[t].Args {
			args = append(args, images[arg])
		}
		if images[t] = t; !slices.Equal(args, s.nodes[t].Args) {
			images[t] = s.With(t, args)
		}
	})
	return images[root]
}

// Variables returns the uninterpreted constants that some terms have, oldest first.
func (s *Store) Variables(roots ...Term) (variables []Term) {
	seen := map[Term]bool{}
	for _, root := range roots {
		s.Walk(root, func(t Term) bool { return seen[t] }, func(t Term) {
			if seen[t] = true; s.nodes[t].Op == Apply && len(s.nodes[t].Args) == 0 {
				variables = append(variables, t)
			}
		})
	}
	slices.Sort(variables)
	return variables
}

// Functions returns the uninterpreted symbols that some terms have, in the order in which they are met.
func (s *Store) Functions(roots ...Term) (functions []*Function) {
	seen, listed := map[Term]bool{}, map[*Function]bool{nil: true}
	for _, root := range roots {
		s.Walk(root, func(t Term) bool { return seen[t] }, func(t Term) {
			if f := s.nodes[t].Function; !listed[f] {
				listed[f], functions = true, append(functions, f)
			}
			seen[t] = true
		})
	}
	return functions
}
