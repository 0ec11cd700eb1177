package term

import (
	"cmp"
	"math/big"
	"slices"
)

// A Linear form is a sum of multiples of leaves, plus a constant. A leaf is a numeric term that is
// not a constant, a sum or a multiple. The leaves are in rising order, and no coefficient is 0.
type Linear struct {
	Monomials []Monomial
	Constant  *big.Rat
}

// A Monomial is a multiple of a leaf.
type Monomial struct {
	Coefficient *big.Rat
	Leaf        Term
}

// Primitive returns the positive factor that makes the coefficients coprime integers.
func (form Linear) Primitive() *big.Rat {
	divisor, multiple := new(big.Int), big.NewInt(1) // the greatest common one of the numerators, and the least of the denominators
	for _, m := range form.Monomials {
		divisor.GCD(nil, nil, divisor, m.Coefficient.Num())
		if !m.Coefficient.IsInt() {
			multiple.Mul(multiple, new(big.Int).Quo(m.Coefficient.Denom(), new(big.Int).GCD(nil, nil, multiple, m.Coefficient.Denom())))
		}
	}
	if divisor.Sign() == 0 || divisor.Cmp(multiple) == 0 {
		return big.NewRat(1, 1)
	}
	return new(big.Rat).SetFrac(multiple, divisor)
}

// A Sum adds up linear forms. The zero Sum is 0.
type Sum struct {
	coefficients map[Term]*big.Rat
	constant     *big.Rat
}

// Add adds a multiple of a form.
func (s *Sum) Add(factor *big.Rat, form Linear) {
	if s.coefficients == nil {
		s.coefficients = map[Term]*big.Rat{}
	}
	for _, m := range form.Monomials {
		accumulate(s.coefficients, m.Leaf, times(factor, m.Coefficient))
	}
	if form.Constant.Sign() != 0 {
		s.constant = plus(s.constant, times(factor, form.Constant))
	}
}

// accumulate adds to an entry. It changes no number in place, as numbers are shared.
func accumulate(sums map[Term]*big.Rat, t Term, x *big.Rat) {
	sums[t] = plus(sums[t], x)
}

// plus and times spare integers the search for a common factor. For plus, nil stands for 0.
func plus(x, y *big.Rat) *big.Rat {
	switch z := new(big.Rat); {
	case x == nil:
		return y
	case x.IsInt() && y.IsInt():
		z.Num().Add(x.Num(), y.Num())
		return z
	default:
		return z.Add(x, y)
	}
}

func times(x, y *big.Rat) *big.Rat {
	z := new(big.Rat)
	if !x.IsInt() || !y.IsInt() {
		return z.Mul(x, y)
	}
	z.Num().Mul(x.Num(), y.Num())
	return z
}

// Linear returns the sum so far.
func (s *Sum) Linear() Linear {
	form := Linear{Constant: plus(s.constant, new(big.Rat))}
	for leaf, coefficient := range s.coefficients {
		if coefficient.Sign() != 0 {
			form.Monomials = append(form.Monomials, Monomial{coefficient, leaf})
		}
	}
	slices.SortFunc(form.Monomials, func(a, b Monomial) int { return cmp.Compare(a.Leaf, b.Leaf) })
	return form
}

// Linear returns the linear form of a numeric term.
//
// It passes weights down from the root, each part before its arguments, so that a shared part is
// visited once. It stops at a part whose form has been asked for before.
func (s *Store) Linear(root Term) Linear {
	if form, known := s.knownForm(root); known {
		return form
	}
	var inner []Term
	seen := map[Term]bool{}
	s.Walk(root, func(t Term) bool { return seen[t] || !s.needsExpanding(t) }, func(t Term) {
		seen[t], inner = true, append(inner, t)
	})
	weights := map[Term]*big.Rat{root: big.NewRat(1, 1)}
	for _, t := range slices.Backward(inner) {
		weight := weights[t]
		if delete(weights, t); s.nodes[t].Op == Scale {
			weight = times(weight, s.nodes[t].Value)
		}
		for _, arg := range s.nodes[t].Args {
			accumulate(weights, arg, weight)
		}
	}
	var sum Sum
	for t, weight := range weights {
		form, _ := s.knownForm(t)
		sum.Add(weight, form)
	}
	s.linear[root] = sum.Linear()
	return s.linear[root]
}

func (s *Store) needsExpanding(t Term) bool {
	return (s.nodes[t].Op == Add || s.nodes[t].Op == Scale) && s.linear[t].Constant == nil
}

func (s *Store) knownForm(t Term) (form Linear, known bool) {
	switch n := s.nodes[t]; n.Op {
	case Constant:
		return Linear{Constant: n.Value}, true
	case Add, Scale:
		form, known = s.linear[t]
		return form, known
	}
	return Linear{[]Monomial{{s.nodes[True].Value, t}}, s.nodes[False].Value}, true
}
