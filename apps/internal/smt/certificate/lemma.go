package certificate

// This file has the three rules. Each shows that the literals of a clause cannot all be false in any model.

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/term"
)

// A Rule says how a lemma is justified.
type Rule uint8

// The rules.
const (
	Farkas Rule = iota
	Congruence
	Trichotomy
)

var ruleNames = [...]string{"farkas", "congruence", "trichotomy"}

func (r Rule) String() string { return ruleNames[r] }

// A Lemma is a clause over a skeleton's variables that holds in the theories.
type Lemma struct {
	Rule   Rule
	Clause []int32

	Coefficients []*big.Rat     // for Farkas: one for each literal
	Merges       [][2]term.Term // for Congruence
}

func (k *Skeleton) checkLemma(lemma *Lemma) error {
	for _, literal := range lemma.Clause {
		if atom, _ := k.Atom(literal); atom == term.False {
			return fmt.Errorf("%d is not the literal of a term", literal)
		}
	}
	switch lemma.Rule {
	case Farkas:
		return k.checkFarkas(lemma)
	case Congruence:
		return k.checkCongruence(lemma)
	}
	return k.checkTrichotomy(lemma.Clause)
}

// A Constraint is an arithmetic atom as a linear form that is at most 0, or for an equality that is 0.
// The form is the left side less the right, scaled by a positive number so that its coefficients are coprime integers.
type Constraint struct {
	term.Linear
	Equality bool
	Integer  bool // every leaf is an Int, and so is the sum of the monomials
}

// Constraint returns an atom's, or nil if it is not arithmetic.
func (k *Skeleton) Constraint(atom term.Term) *Constraint {
	n := k.Terms.At(atom)
	if c := k.constraints[atom]; c != nil || n.Op != term.LessEqual && (n.Op != term.Equal || !k.Terms.Sort(n.Args[0]).IsNumeric()) {
		return c
	}
	var sum term.Sum
	sum.Add(big.NewRat(1, 1), k.Terms.Linear(n.Args[0]))
	sum.Add(big.NewRat(-1, 1), k.Terms.Linear(n.Args[1]))
	c := &Constraint{Linear: sum.Linear(), Equality: n.Op == term.Equal, Integer: true}
	for _, m := range c.Monomials {
		c.Integer = c.Integer && k.Terms.Sort(m.Leaf) == term.Int
	}
	if factor := c.Primitive(); factor.Cmp(k.Terms.At(term.True).Value) != 0 {
		var scaled term.Sum
		scaled.Add(factor, c.Linear)
		c.Linear = scaled.Linear()
	}
	k.constraints[atom] = c
	return c
}

// A Premise says that a multiple of a form is at most 0 or, if it is strict, less than 0.
type Premise struct {
	Factor *big.Rat
	term.Linear
	Strict bool
}

// Premise returns what follows from the negation of a literal, times its coefficient in a lemma of Farkas.
func (k *Skeleton) Premise(literal int32, factor *big.Rat) (Premise, error) {
	atom, holds := k.Atom(-literal)
	c := k.Constraint(atom)
	switch {
	case c == nil || c.Equality && !holds:
		return Premise{}, fmt.Errorf("the negation of %d is not an inequality or an equality of numbers", literal)
	case factor.Sign() == 0 || factor.Sign() < 0 && !c.Equality:
		return Premise{}, fmt.Errorf("%d cannot have the coefficient %s", literal, factor.RatString())
	case !holds:
		factor = new(big.Rat).Neg(factor)
	}
	form := c.Linear
	if c.Integer {
		form.Constant = tighten(form.Constant, factor.Sign() > 0, !holds)
	}
	return Premise{factor, form, !holds && !c.Integer}, nil
}

// checkFarkas adds up the premises. If the leaves cancel, what is left compares a constant with 0, and must be false.
func (k *Skeleton) checkFarkas(lemma *Lemma) error {
	if len(lemma.Coefficients) != len(lemma.Clause) {
		return errors.New("there is not one coefficient for each literal")
	}
	var sum term.Sum
	anyStrict := false
	for i, literal := range lemma.Clause {
		premise, err := k.Premise(literal, lemma.Coefficients[i])
		if err != nil {
			return err
		}
		anyStrict = anyStrict || premise.Strict
		sum.Add(premise.Factor, premise.Linear)
	}
	switch total := sum.Linear(); {
	case len(total.Monomials) > 0:
		return errors.New("the variables do not cancel")
	case total.Constant.Sign() < 0 || total.Constant.Sign() == 0 && !anyStrict:
		return errors.New("the sum is not a contradiction")
	}
	return nil
}

// tighten rounds the constant c in n + c ≤ 0, n + c ≥ 0 or n + c > 0, where n is an integer. The comparison is then not strict.
func tighten(c *big.Rat, atMost, strict bool) *big.Rat {
	rounded := term.RoundDown(c)
	switch {
	case atMost && !c.IsInt():
		return rounded.Add(rounded, big.NewRat(1, 1))
	case strict && c.IsInt():
		return rounded.Sub(rounded, big.NewRat(1, 1))
	}
	return rounded
}

// checkTrichotomy accepts the clause a = b, a < b or b < a, in any order.
func (k *Skeleton) checkTrichotomy(clause []int32) error {
	hasLess := func(b, a term.Term) bool {
		return slices.ContainsFunc(clause, func(literal int32) bool {
			atom, holds := k.Atom(literal)
			return !holds && k.Terms.At(atom).Op == term.LessEqual && slices.Equal(k.Terms.At(atom).Args, []term.Term{a, b})
		})
	}
	for _, literal := range clause[:min(3, len(clause))] {
		atom, holds := k.Atom(literal)
		if n := k.Terms.At(atom); holds && n.Op == term.Equal && hasLess(n.Args[0], n.Args[1]) && hasLess(n.Args[1], n.Args[0]) {
			return nil
		}
	}
	return errors.New("the clause is not a = b, a < b or b < a")
}

// classes is a union-find of terms that are known to be equal. A Boolean term is there as its
// literal's negative, and any other as itself.
type classes map[int64]int64

func (c classes) find(x int64) int64 {
	for parent, has := c[x]; has; parent, has = c[x] {
		if grandparent, has := c[parent]; has {
			c[x] = grandparent
		}
		x = c[x]
	}
	return x
}

func (c classes) merge(x, y int64) {
	if x, y = c.find(x), c.find(y); x != y {
		c[x] = y
	}
}

// checkCongruence assumes each literal false. Then each merge must join two applications of one function
// to equal arguments. In the end true must be false, or the sides of a false equality must be equal.
func (k *Skeleton) checkCongruence(lemma *Lemma) error {
	key := func(t term.Term) int64 {
		if k.Terms.Sort(t) == term.Bool {
			return -int64(k.entries[t].literal)
		}
		return int64(t)
	}
	equal, truth := classes{}, k.entries[term.True].literal
	same := func(a, b term.Term) bool { return equal.find(key(a)) == equal.find(key(b)) }
	var unequal [][]term.Term
	for _, literal := range lemma.Clause {
		atom, holds := k.Atom(-literal)
		assumed := k.entries[atom].literal
		if !holds {
			assumed = assumed.Not()
		}
		equal.merge(-int64(assumed), -int64(truth))
		equal.merge(-int64(assumed.Not()), -int64(truth.Not()))
		if n := k.Terms.At(atom); n.Op == term.Equal && holds {
			equal.merge(key(n.Args[0]), key(n.Args[1]))
		} else if n.Op == term.Equal {
			unequal = append(unequal, n.Args)
		}
	}
	for i, pair := range lemma.Merges {
		if !k.Has(pair[0]) || !k.Has(pair[1]) {
			return fmt.Errorf("merge %d has a term that the skeleton lacks", i+1)
		}
		a, b := k.Terms.At(pair[0]), k.Terms.At(pair[1])
		if a.Op != term.Apply || a.Function != b.Function || !slices.EqualFunc(a.Args, b.Args, same) {
			return fmt.Errorf("merge %d does not join applications of one function to equal arguments", i+1)
		}
		equal.merge(key(pair[0]), key(pair[1]))
	}
	if equal.find(-int64(truth)) == equal.find(-int64(truth.Not())) || slices.ContainsFunc(unequal, func(sides []term.Term) bool { return same(sides[0], sides[1]) }) {
		return nil
	}
	return errors.New("the merges lead to no contradiction")
}
