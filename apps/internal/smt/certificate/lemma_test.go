package certificate

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/smt/term"
)

const declarations = `(declare-const x Real) (declare-const y Real) (declare-const i Int) (declare-const j Int)
(declare-const p Bool) (declare-const q Bool) (declare-const v (_ BitVec 2)) (declare-const w (_ BitVec 2))
(declare-sort U 0) (declare-const a U) (declare-const b U) (declare-const c U)
(declare-fun f (U) U) (declare-fun g (U) U) (declare-fun h (U U) U) (declare-fun P (U) Bool) (declare-fun B (Bool) U)`

// lemmaOf returns a lemma which says that some formulas contradict each other. Its arguments are coefficients, or the terms of merges.
func lemmaOf(t *testing.T, rule Rule, assumed, arguments string) (*Skeleton, *Lemma) {
	merged := ""
	if rule == Congruence {
		merged, arguments = arguments, ""
	}
	_, terms := read(t, declarations+"(get-value ("+merged+"))")
	s, all := read(t, declarations+"(get-value ("+merged+" "+assumed+"))")
	k, lemma := NewSkeleton(s.Terms), &Lemma{Rule: rule}
	for _, formula := range all[len(terms):] {
		lemma.Clause = append(lemma.Clause, -k.Literal(formula))
	}
	for pair := range slices.Chunk(all[:len(terms)], 2) {
		lemma.Merges = append(lemma.Merges, [2]term.Term(pair))
	}
	for text := range strings.FieldsSeq(arguments) {
		n, _ := strconv.Atoi(text)
		lemma.Coefficients = append(lemma.Coefficients, integer(n))
	}
	return k, lemma
}

// Each lemma that is refused differs little from one that is accepted, and just one condition stands in its way.
func TestNearMisses(t *testing.T) {
	const (
		accepted        = ""
		noContradiction = "contradiction"
		noCancelling    = "do not cancel"
		badCoefficient  = "cannot have the coefficient"
		notArithmetic   = "not an inequality or an equality"
		notTrichotomy   = "is not a = b"
		notCongruent    = "does not join"
	)
	for _, c := range []struct {
		rule                        Rule
		assumed, arguments, refusal string
	}{
		// Strictness.
		{Farkas, "(<= x 0) (> x 0)", "1 1", accepted},
		{Farkas, "(< x 0) (>= x 0)", "1 1", accepted},
		{Farkas, "(<= x 0) (>= x 0)", "1 1", noContradiction},
		{Farkas, "(<= x 0) (>= x 0.001)", "1 1", accepted},
		{Farkas, "(< x 0.001) (> x 0)", "1 1", noContradiction},
		{Farkas, "(<= x 0) (>= x 0) (< y 0)", "1 1 0", badCoefficient},
		{Farkas, "(< 0 0)", "1", accepted},
		{Farkas, "(<= 0 0)", "1", noContradiction},
		{Farkas, "(< 0.0 0.5)", "1", noContradiction},
		{Farkas, "", "", noContradiction},
		// Coefficients.
		{Farkas, "(<= x 0) (<= x 1)", "1 -1", badCoefficient},
		{Farkas, "(> x 0) (> x 1)", "1 -1", badCoefficient},
		{Farkas, "(<= x 0) (= x 1)", "1 -1", accepted},
		{Farkas, "(<= x 1) (= x 0)", "1 -1", noContradiction},
		{Farkas, "(<= x 0) (distinct x 0)", "1 1", notArithmetic},
		{Farkas, "(<= x 0) (> x 0)", "1 2", noCancelling},
		{Farkas, "(<= x 0) (> y 0)", "1 1", noCancelling},
		{Farkas, "(<= x 0) (> x 0)", "1", "one coefficient for each"},
		{Farkas, "(<= x 0) (> x 0)", "1 1 1", "one coefficient for each"},
		{Farkas, "(<= (+ (* 4 x) (* 6 y)) 0) (> (+ (/ x 3) (/ y 2)) 0)", "1 1", accepted},
		{Farkas, "(<= (* (- 2) x) 0) (>= x 1)", "1 1", noCancelling},
		// Atoms of other theories.
		{Farkas, "p (not p)", "1 1", notArithmetic},
		{Farkas, "(= #b01 (bvadd v w)) (= #b10 (bvadd v w))", "1 -1", notArithmetic},
		{Farkas, "(= a b)", "1", notArithmetic},
		// Rounding.
		{Farkas, "(> i 0) (< i 1)", "1 1", accepted},
		{Farkas, "(> x 0) (< x 1)", "1 1", noContradiction},
		{Farkas, "(> i 0) (< i 2)", "1 1", noContradiction},
		{Farkas, "(> i 0) (<= i 1)", "1 1", noContradiction},
		{Farkas, "(>= i 0) (<= i 0)", "1 1", noContradiction},
		{Farkas, "(>= (* 3 i) 1) (<= (* 3 i) 2)", "1 1", accepted},
		{Farkas, "(>= (* 3 i) (- 2)) (<= (* 3 i) (- 1))", "1 1", accepted},
		{Farkas, "(>= (* 3 x) 1) (<= (* 3 x) 2)", "1 1", noContradiction},
		{Farkas, "(>= (* 3 i) 1) (<= (* 3 i) 3)", "1 1", noContradiction},
		{Farkas, "(> (* 3 i) 1) (< (* 3 i) 2)", "1 1", accepted},
		{Farkas, "(> (* 3 i) 2) (< (* 3 i) 4)", "1 1", noContradiction},
		{Farkas, "(<= (* 2 i) 1) (= i 0)", "1 -1", noContradiction},
		{Farkas, "(<= (* 2 i) 1) (= i 1)", "1 -1", accepted},
		{Farkas, "(= (* 2 i) 1) (= (* 2 i) 1)", "1 -1", accepted},
		{Farkas, "(= (* 2 i) 2) (= (* 2 i) 2)", "1 -1", noContradiction},
		{Farkas, "(= (+ (* 2 i) (* 4 j)) 1) (= (+ (* 2 i) (* 4 j)) 1)", "1 -1", accepted},
		{Farkas, "(= (+ (* 2 i) (* 3 j)) 1) (= (+ (* 2 i) (* 3 j)) 1)", "1 -1", noContradiction},
		{Farkas, "(> (/ (to_real i) 2) 0) (< (/ (to_real i) 2) 1)", "1 1", noContradiction},
		{Farkas, "(> (+ (to_real i) x) 0) (< (+ (to_real i) x) 1)", "1 1", noContradiction},
		{Farkas, "(> (+ (to_real i) x) 0) (<= (to_real i) 0) (< x 1)", "1 1 1", noContradiction},
		{Farkas, "(> (+ (to_real (div i 2)) (ite p x y)) 0) (< (+ (to_real (div i 2)) (ite p x y)) 1)", "1 1", noContradiction},
		{Farkas, "(> (+ x (to_real (div i 2))) 0) (< (+ x (to_real (div i 2))) 1)", "1 1", noContradiction},

		{Trichotomy, "(distinct x y) (<= x y) (>= x y)", "", accepted},
		{Trichotomy, "(>= i j) (<= i j) (distinct j i)", "", accepted},
		{Trichotomy, "(= x y) (<= x y) (>= x y)", "", notTrichotomy},
		{Trichotomy, "(distinct x y) (<= x y)", "", notTrichotomy},
		{Trichotomy, "(distinct x y) (>= x y)", "", notTrichotomy},
		{Trichotomy, "(distinct x y) (<= x y) (< x y)", "", notTrichotomy},
		{Trichotomy, "(distinct x y) (<= x y) (>= x 0)", "", notTrichotomy},
		{Trichotomy, "(distinct x y) (<= x y) (>= 0 y)", "", notTrichotomy},
		{Trichotomy, "(> x y) (<= x y) (>= x y)", "", notTrichotomy},
		{Trichotomy, "(distinct v w) (bvult v w) (bvult w v)", "", notTrichotomy},
		{Trichotomy, "(distinct p q) (or p q) (or q p)", "", notTrichotomy},
		{Trichotomy, "", "", notTrichotomy},

		{Congruence, "(= a b) (= b c) (distinct a c)", "", accepted},
		{Congruence, "(= a b) (= b c) (= a c)", "", noContradiction},
		{Congruence, "(= a b) (distinct b c) (distinct a c)", "", noContradiction},
		{Congruence, "(<= x y) (distinct x y)", "", noContradiction},
		{Congruence, "(= x y) (> x y)", "", noContradiction},
		{Congruence, "(distinct a a)", "", accepted},
		{Congruence, "", "", noContradiction},
		{Congruence, "(= a b) (distinct (f a) (f b))", "(f a) (f b)", accepted},
		{Congruence, "(= a b) (distinct (f a) (f b))", "", noContradiction},
		{Congruence, "(= a c) (distinct (f a) (f b))", "(f a) (f b)", notCongruent},
		{Congruence, "(= a b) (distinct (f a) (g b))", "(f a) (g b)", notCongruent},
		{Congruence, "(distinct a b)", "a b", notCongruent},
		{Congruence, "(distinct 1 2)", "1 2", notCongruent},
		{Congruence, "(distinct (* 2 x) (* 3 x))", "(* 2 x) (* 3 x)", notCongruent},
		{Congruence, "(= a b) (distinct (h a c) (h b c))", "(h a c) (h b c)", accepted},
		{Congruence, "(= a b) (distinct (h a c) (h b a))", "(h a c) (h b a)", notCongruent},
		{Congruence, "(= a b) (distinct (h c a) (h a b))", "(h c a) (h a b)", notCongruent},
		{Congruence, "(= a b) (distinct (g (f a)) (g (f b)))", "(f a) (f b) (g (f a)) (g (f b))", accepted},
		{Congruence, "(= a b) (distinct (g (f a)) (g (f b)))", "(g (f a)) (g (f b)) (f a) (f b)", notCongruent},
		{Congruence, "(= a b) (P a)", "(P a) (P b)", "skeleton lacks"},
		{Congruence, "(= a b) (P a)", "(P b) (P a)", "skeleton lacks"},
		// Booleans as results and as arguments.
		{Congruence, "(= a b) (P a) (not (P b))", "(P a) (P b)", accepted},
		{Congruence, "(= a b) (P a) (P b)", "(P a) (P b)", noContradiction},
		{Congruence, "(= a b) (not (P a)) (not (P b))", "(P a) (P b)", noContradiction},
		{Congruence, "p q (distinct (B p) (B q))", "(B p) (B q)", accepted},
		{Congruence, "(not p) (not q) (distinct (B p) (B q))", "(B p) (B q)", accepted},
		{Congruence, "p (not q) (distinct (B p) (B q))", "(B p) (B q)", notCongruent},
		{Congruence, "p (not q) (distinct (B p) (B (not q)))", "(B p) (B (not q))", accepted},
		{Congruence, "p (distinct (B p) (B (not p)))", "(B p) (B (not p))", notCongruent},
		{Congruence, "p (distinct (B p) (B true))", "(B p) (B true)", accepted},
		{Congruence, "p (distinct (B p) (B false))", "(B p) (B false)", notCongruent},
	} {
		k, lemma := lemmaOf(t, c.rule, c.assumed, c.arguments)
		if err := k.checkLemma(lemma); (err == nil) != (c.refusal == accepted) || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%v of %s with %q: got %v, want %q", c.rule, c.assumed, c.arguments, err, c.refusal)
		}
	}
}

// The variable of a bit has no term. If it were taken for the term false, any rule could prove it.
func TestLemmasTakeOnlyTheVariablesOfTerms(t *testing.T) {
	s, terms := read(t, declarations+"(get-value (v (= v w) false))")
	k := NewSkeleton(s.Terms)
	k.Literal(terms[1])
	k.Literal(terms[2])
	for _, literal := range []int32{0, k.Bits(terms[0])[0], -k.Bits(terms[0])[0], int32(k.Variables()), -int32(k.Variables()) - 1, 1<<31 - 1, -1 << 31} {
		if err := k.checkLemma(&Lemma{Rule: Congruence, Clause: []int32{literal}}); err == nil || !strings.Contains(err.Error(), "not the literal of a term") {
			t.Errorf("%d: %v", literal, err)
		}
	}
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// A trial makes random lemmas over some atoms, and compares those that are accepted with some models.
type trial struct {
	*Skeleton
	atoms  []term.Term
	texts  map[int32]string
	models []*term.Evaluator
}

func newTrial(t *testing.T, atoms []string, others string) (_ *trial, otherTerms []term.Term) {
	s, terms := read(t, declarations+"(get-value ("+strings.Join(atoms, " ")+" "+others+"))")
	k := &trial{Skeleton: NewSkeleton(s.Terms), atoms: terms[:len(atoms)], texts: map[int32]string{}}
	for i, atom := range k.atoms {
		k.texts[k.Literal(atom)], k.texts[-k.Literal(atom)] = atoms[i], "(not "+atoms[i]+")"
	}
	return k, terms[len(atoms):]
}

func (k *trial) run(t *testing.T, r *rand.Rand, rule Rule, count int, complete func(*Lemma)) {
	accepted := 0
	for range count {
		lemma := &Lemma{Rule: rule}
		for range 2 + r.IntN(2) {
			lemma.Clause = append(lemma.Clause, pick[int32](r, 1, -1)*k.Literal(pick(r, k.atoms...)))
		}
		if complete(lemma); k.checkLemma(lemma) != nil {
			continue
		}
		accepted++
		for _, model := range k.models {
			if !slices.ContainsFunc(lemma.Clause, func(literal int32) bool {
				atom, holds := k.Atom(literal)
				return model.Holds(atom) == holds
			}) {
				t.Fatalf("%+v is accepted but not valid, where %v", lemma, k.texts)
			}
		}
	}
	if accepted < 100 {
		t.Errorf("only %d lemmas of %v were accepted, which tests too little", accepted, rule)
	}
}

// onGrid gives two variables every pair of values from -3 to 3, in so many steps to the unit.
func (k *trial) onGrid(variables []term.Term, steps int64) {
	for a := -3 * steps; a <= 3*steps; a++ {
		for b := -3 * steps; b <= 3*steps; b++ {
			k.models = append(k.models, evaluator(k.Terms, variables, big.NewRat(a, steps), big.NewRat(b, steps)))
		}
	}
}

func TestArithmeticLemmasAreValid(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for steps, names := range map[int64]*strings.Replacer{1: strings.NewReplacer("x", "i", "y", "j"), 4: strings.NewReplacer()} {
		var atoms []string
		for _, sum := range []string{"x", "y", "(* 2 x)", "(* (- 3) x)", "(- x y)", "(+ x x (* 2 y))"} {
			for _, constant := range []string{"(- 1)", "0", "1", "2"} {
				for _, relation := range []string{"<=", ">=", "="} {
					atoms = append(atoms, names.Replace(fmt.Sprintf("(%s %s %s)", relation, sum, constant)))
				}
			}
		}
		k, variables := newTrial(t, atoms, names.Replace("x y"))
		k.onGrid(variables, steps)
		k.run(t, r, Farkas, 30_000, func(lemma *Lemma) {
			for range lemma.Clause {
				lemma.Coefficients = append(lemma.Coefficients, integer(pick(r, 1, 1, 1, 1, 1, 2, -1, -1, 0)))
			}
		})
		k.atoms = k.atoms[:6] // few, so that three often fit
		k.run(t, r, Trichotomy, 40_000, func(*Lemma) {})
	}
}

func TestCongruenceLemmasAreValid(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	k, _ := newTrial(t, []string{"p", "(P a)", "(P b)", "(= a b)", "(= b c)", "(= (f a) (f b))", "(= (f a) (g b))", "(= (f a) (f c))",
		"(= (h a b) (h b a))", "(= (B p) (B (P a)))", "(= (B (not p)) (B (P b)))", "(= p (P b))"}, "")
	for range 300 { // each has two elements, and a random table for each function
		model := term.Model{}
		for _, part := range k.Order() {
			if f, table := k.Terms.At(part).Function, r.IntN(16); f != nil {
				model[f] = func(args []*big.Rat) *big.Rat {
					row := 0
					for _, arg := range args {
						row = 2*row + arg.Sign()
					}
					return integer(table >> row & 1)
				}
			}
		}
		k.models = append(k.models, term.NewEvaluator(k.Terms, model))
	}
	k.run(t, r, Congruence, 60_000, func(lemma *Lemma) {
		atom, _ := k.Atom(lemma.Clause[0])
		other, _ := k.Atom(lemma.Clause[1])
		lemma.Merges = [][2]term.Term{{atom, other}}
		if n := k.Terms.At(atom); n.Op == term.Equal {
			lemma.Merges[0] = [2]term.Term(n.Args)
		}
		if r.IntN(4) == 0 {
			lemma.Merges = [][2]term.Term{{pick(r, k.Order()...), pick(r, k.Order()...)}}[:r.IntN(2)]
		}
	})
}
