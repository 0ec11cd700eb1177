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

// A Sum adds up linear forms. The zero Sum is 0.
type Sum struct {
	coefficients map[Term]*big.Rat
	constant     big.Rat
}

// Add adds a multiple of a form.
func (s *Sum) Add(factor *big.Rat, form Linear) {
	if s.coefficients == nil {
		s.coefficients = map[Term]*big.Rat{}
	}
	for _, m := range form.Monomials {
		accumulate(s.coefficients, m.Leaf, new(big.Rat).Mul(factor, m.Coefficient))
	}
	if form.Constant.Sign() != 0 {
		s.constant.Add(&s.constant, new(big.Rat).Mul(factor, form.Constant))
	}
}

// accumulate adds to an entry. It changes no number in place, as numbers are shared.
func accumulate(sums map[Term]*big.Rat, t Term, x *big.Rat) {
	if old := sums[t]; old != nil {
		x = new(big.Rat).Add(old, x)
	}
	sums[t] = x
}

// Linear returns the sum so far.
func (s *Sum) Linear() Linear {
	form := Linear{Constant: new(big.Rat).Set(&s.constant)}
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
			weight = new(big.Rat).Mul(weight, s.nodes[t].Value)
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
