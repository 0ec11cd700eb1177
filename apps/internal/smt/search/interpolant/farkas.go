package interpolant

import (
	"math/big"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// ofFarkas returns the sum of A's share. Its own leaves cancel, since they do in the whole sum, and B's share has none.
func (p *interpolator) ofFarkas(lemma *certificate.Lemma) term.Term {
	var sum term.Sum
	strict := false
	for i, literal := range lemma.Clause {
		atom, _ := p.skeleton.Atom(literal)
		premise, _ := p.skeleton.Premise(literal, lemma.Coefficients[i]) // a wrong lemma gives a wrong interpolant, which is caught
		switch label := p.label(literal); {
		case label == sideA:
			sum.Add(premise.Factor, premise.Linear)
			strict = strict || premise.Strict
		case label == sideB:
		case p.At(atom).Op == term.LessEqual:
			own, _ := p.ownOfA(premise.Linear)
			sum.Add(premise.Factor, difference(own, p.Linear(p.variable(literal))))
		default:
			ofA, _ := p.orient(atom)
			half := difference(p.Linear(ofA), p.Linear(p.variable(literal)))
			scale := p.scaleOf(atom)
			if c := p.skeleton.Constraint(atom); c.Integer && !c.Constant.IsInt() {
				// The equality is false by itself, as its sides differ by a fraction.
				_, rest := p.ownOfA(scaled(scale, half))
				return p.isInteger(rest)
			}
			if ofA != p.At(atom).Args[0] {
				scale.Neg(scale)
			}
			sum.Add(premise.Factor, scaled(scale, half))
		}
	}
	return p.monotone(sum.Linear(), strict, term.True)
}

// scaleOf returns the positive number by which an atom's constraint is a multiple of its left side less its right.
func (p *interpolator) scaleOf(atom term.Term) *big.Rat {
	args := p.At(atom).Args
	return difference(p.Linear(args[0]), p.Linear(args[1])).Primitive()
}

// ofTrichotomy takes the lemma a = b, a < b or b < a, where only A has a and only B has b. The variables of the
// two inequalities bound a from both sides, and B knows that they bound b. If they meet, there is the shared term.
func (p *interpolator) ofTrichotomy(clause []int32) term.Term {
	equality := clause[slices.IndexFunc(clause, func(l int32) bool { return l > 0 })]
	atom, _ := p.skeleton.Atom(equality)
	ofA, ofB := p.orient(atom)
	above := p.Linear(p.variable(p.skeleton.Literal(p.LessEqual(ofA, ofB))))
	below := p.Linear(p.variable(p.skeleton.Literal(p.LessEqual(ofB, ofA))))
	_, rest := p.ownOfA(p.Linear(ofA))
	var value, gap term.Sum
	value.Add(new(big.Rat).Inv(p.scaleOf(atom)), above)
	value.Add(one, rest)
	gap.Add(minusOne, above)
	gap.Add(minusOne, below)
	return p.monotone(gap.Linear(), false, p.Apply(p.predicate(equality), p.value(value.Linear(), p.Sort(ofA))))
}
