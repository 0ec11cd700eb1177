package interpolant

// The search makes atoms that have symbols of both sides' own: equalities between the theories, and splits of integers.
// Each is divided by an auxiliary symbol, which is eliminated when the atom is resolved on. This is the method of
// Christ, Hoenicke and Nutz, "Proof Tree Preserving Interpolation".
//
//	The literal    A's share    B's share
//	a = b          a = x        x = b
//	a ≠ b          q(a)         not q(b)
//	a + b ≤ 0      a ≤ x        x + b ≤ 0
//	a + b > 0      a ≥ x        x + b > 0

import (
	"math/big"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/format"
)

type auxiliaries struct {
	variables  map[int32]term.Term      // x, by the atom's variable
	predicates map[int32]*term.Function // q, likewise
	bounding   map[term.Term]bool       // the x of inequalities

	// A partial interpolant has the x of an inequality only in a threshold, which is a marker applied to a sum s and to
	// a formula. That formula is monotone in x: it is false if s > 0, and true if s < -k, where k is the marker's slack.
	slacks  map[*term.Function]*big.Rat
	markers map[string]*term.Function // by slack

	// Each auxiliary symbol has one of 64 bits, and a term has those of its symbols. So a search for one can pass over most terms.
	bits    map[*term.Function]uint64
	filters map[term.Term]uint64

	err error
}

func newAuxiliaries() auxiliaries {
	return auxiliaries{variables: map[int32]term.Term{}, predicates: map[int32]*term.Function{}, bounding: map[term.Term]bool{},
		slacks: map[*term.Function]*big.Rat{}, markers: map[string]*term.Function{}, bits: map[*term.Function]uint64{}, filters: map[term.Term]uint64{}}
}

// maxCases bounds the values that are tried for an integer. Their number is the product of the coefficients of the splits so far.
const maxCases = 1 << 12

// ErrCut says that the refutation splits integers across the sides in a way that would make the interpolant too large.
var ErrCut = &format.LimitError{What: "the refutation needs a cut across the sides, and its interpolant would have too many cases", Limit: maxCases}

func (p *interpolator) auxiliary(domain []term.Sort, result term.Sort) *term.Function {
	f := p.NewFunction("auxiliary", domain, result)
	p.bits[f] = 1 << (len(p.bits) % 64)
	return f
}

func (p *interpolator) variable(literal int32) term.Term {
	v := max(literal, -literal)
	if _, known := p.variables[v]; !known {
		atom, _ := p.skeleton.Atom(v)
		sort, isBounding := p.Sort(p.At(atom).Args[0]), p.At(atom).Op == term.LessEqual
		if isBounding {
			if sort = term.Real; p.skeleton.Constraint(atom).Integer {
				sort = term.Int
			}
		}
		p.variables[v] = p.Apply(p.auxiliary(nil, sort))
		p.bounding[p.variables[v]] = isBounding
	}
	return p.variables[v]
}

func (p *interpolator) predicate(literal int32) *term.Function {
	v := max(literal, -literal)
	if p.predicates[v] == nil {
		p.predicates[v] = p.auxiliary([]term.Sort{p.Sort(p.variable(v))}, term.Bool)
	}
	return p.predicates[v]
}

// monotone returns the formula that a sum is less than 0 or, unless it must be strictly so, is 0 and a formula holds.
func (p *interpolator) monotone(sum term.Linear, strict bool, atZero term.Term) term.Term {
	body := p.or(p.compare(sum, true), p.and(p.compare(sum, strict), atZero))
	slack := zero
	if p.isIntegral(sum) && atZero == term.True {
		sum, slack = p.normalise(sum, strict), minusOne
	}
	return p.threshold(sum, slack, body)
}

// threshold marks a formula, unless its sum has no auxiliary variable of an inequality.
func (p *interpolator) threshold(sum term.Linear, slack *big.Rat, body term.Term) term.Term {
	if !slices.ContainsFunc(sum.Monomials, func(m term.Monomial) bool { return p.bounding[m.Leaf] }) {
		return body
	}
	key := slack.RatString()
	if p.markers[key] == nil {
		p.markers[key] = p.NewFunction("threshold", []term.Sort{term.Real, term.Bool}, term.Bool)
		p.slacks[p.markers[key]] = slack
	}
	return p.Apply(p.markers[key], p.value(sum, term.Real), body)
}

func (p *interpolator) filter(root term.Term) uint64 {
	p.Walk(root, func(t term.Term) bool { _, known := p.filters[t]; return known }, func(t term.Term) {
		filter := p.bits[p.At(t).Function]
		for _, arg := range p.At(t).Args {
			filter |= p.filters[arg]
		}
		p.filters[t] = filter
	})
	return p.filters[root]
}

// replace rewrites the outermost parts that have an auxiliary symbol and that the function gives an image.
func (p *interpolator) replace(root term.Term, symbol *term.Function, image func(term.Term) (term.Term, bool)) term.Term {
	images := map[term.Term]term.Term{}
	p.Walk(root, func(t term.Term) bool {
		if _, known := images[t]; known {
			return true
		}
		if p.err != nil || p.filter(t)&p.bits[symbol] == 0 {
			images[t] = t
		} else if replaced, matches := image(t); matches {
			images[t] = replaced
		}
		_, known := images[t]
		return known
	}, func(t term.Term) {
		n := *p.At(t)
		args := make([]term.Term, len(n.Args))
		for i, arg := range n.Args {
			args[i] = images[arg]
		}
		if slack := p.slacks[n.Function]; slack != nil {
			images[t] = p.threshold(p.Linear(args[0]), slack, args[1])
		} else if images[t] = t; !slices.Equal(args, n.Args) {
			images[t] = p.with(t, args)
		}
		if err := p.Within(images[t]); err != nil {
			p.err = err
		}
	})
	return images[root]
}

func (p *interpolator) substitute(root, x, value term.Term) term.Term {
	return p.replace(root, p.At(x).Function, func(t term.Term) (term.Term, bool) { return value, t == x })
}

// eliminate resolves on a mixed atom. One partial interpolant is for when it holds, and the other for when it fails.
func (p *interpolator) eliminate(variable int32, holds, fails term.Term) term.Term {
	x := p.variable(variable)
	if !p.bounding[x] {
		q := p.predicate(variable)
		return p.replace(fails, q, func(t term.Term) (term.Term, bool) {
			if p.At(t).Function != q {
				return t, false
			}
			return p.substitute(holds, x, p.At(t).Args[0]), true
		})
	}
	// The result says that some x satisfies both. As they are monotone, it is enough to pair their thresholds.
	replaceThresholds := func(root term.Term, image func(bound) term.Term) term.Term {
		return p.replace(root, p.At(x).Function, func(t term.Term) (term.Term, bool) {
			if b, found := p.boundOn(x, t); found {
				return image(b), true
			}
			return t, false
		})
	}
	return replaceThresholds(fails, func(upper bound) term.Term {
		return replaceThresholds(holds, func(lower bound) term.Term { return p.between(x, upper, lower) })
	})
}

// A bound is a threshold whose sum is a multiple of x, plus a rest.
type bound struct {
	coefficient *big.Rat
	rest        term.Linear
	slack       *big.Rat
	body        term.Term
}

func (p *interpolator) boundOn(x, t term.Term) (_ bound, found bool) {
	n := *p.At(t)
	if p.slacks[n.Function] == nil {
		return bound{}, false
	}
	sum := p.Linear(n.Args[0])
	i := slices.IndexFunc(sum.Monomials, func(m term.Monomial) bool { return m.Leaf == x })
	if i < 0 {
		return bound{}, false
	}
	rest := term.Linear{Monomials: slices.Delete(slices.Clone(sum.Monomials), i, i+1), Constant: sum.Constant}
	return bound{sum.Monomials[i].Coefficient, rest, p.slacks[n.Function], n.Args[1]}, true
}

// cases returns how many integers there are between the last for which a bound may hold and the first for which it must.
func (b bound) cases() *big.Rat {
	steps := new(big.Rat).Quo(b.slack, new(big.Rat).Abs(b.coefficient))
	return steps.Add(term.RoundDown(steps), one)
}

// between returns the formula that some x satisfies two bounds from opposite sides.
func (p *interpolator) between(x term.Term, a, b bound) term.Term {
	if b.cases().Cmp(a.cases()) < 0 || b.cases().Cmp(a.cases()) == 0 && new(big.Rat).Abs(b.coefficient).Cmp(one) == 0 {
		a, b = b, a
	}
	ofA, ofB := new(big.Rat).Abs(a.coefficient), new(big.Rat).Abs(b.coefficient)
	var total term.Sum
	total.Add(ofB, a.rest)
	total.Add(ofA, b.rest)
	sum, slack := total.Linear(), new(big.Rat).Add(new(big.Rat).Mul(ofB, a.slack), new(big.Rat).Mul(ofA, b.slack))
	bothHoldAt := func(value term.Term) term.Term { return p.substitute(p.and(a.body, b.body), x, value) }
	if p.Sort(x) == term.Real {
		limit := p.value(scaled(new(big.Rat).Quo(minusOne, a.coefficient), a.rest), term.Real)
		return p.threshold(sum, slack, p.or(p.compare(sum, true), p.and(p.compare(sum, false), bothHoldAt(limit))))
	}
	if a.cases().Cmp(big.NewRat(maxCases, 1)) > 0 {
		p.err = ErrCut
		return term.False
	}
	// The best x is the furthest that a allows. It is one of the first few from where a's sum passes 0.
	limit := p.Linear(p.value(scaled(new(big.Rat).Quo(minusOne, ofA), a.rest), term.Int))
	var cases []term.Term
	for i := range a.cases().Num().Int64() + 1 {
		value := difference(limit, term.Linear{Constant: big.NewRat(i, 1)})
		cases = append(cases, bothHoldAt(p.value(scaled(big.NewRat(int64(a.coefficient.Sign()), 1), value), term.Int)))
	}
	return p.threshold(sum, slack.Add(slack, new(big.Rat).Mul(ofA, ofB)), p.or(cases...))
}
