package smt_test

// These scripts have the shapes that program verifiers write.

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/smt"
)

var programs = flag.Int("programs", 20, "how many random programs to try")

// states declares the variables of a path of n steps, which starts with x and y at 0.
func states(n int, sort string) string {
	step := strings.ReplaceAll("(declare-const x{i} S) (declare-const y{i} S) (declare-const c{i} Bool)", "S", sort)
	return strings.ReplaceAll(step, "{i}", "0") + each(n, step) + "(assert (= x0 y0 0))"
}

// diamonds has the spellings of a step that adds 1 more to y than to x, in either of two ways.
var diamonds = func() []string {
	const first, second = "(and (= x{i} (+ x{h} {i})) (= y{i} (+ y{h} {i} 1)))", "(and (= x{i} x{h}) (= y{i} (+ y{h} 1)))"
	return []string{
		list("ite c{i}", first, second),
		list("or", first, second),
		list("and", list("=> c{i}", first), list("=> (not c{i})", second)),
		"(and (= x{i} (ite c{i} (+ x{h} {i}) x{h})) (= y{i} (+ y{h} (ite c{i} (+ {i} 1) 1))))",
	}
}()

// checkPolynomial fails if twice the size takes more than cubic work.
func checkPolynomial(t *testing.T, name string, script func(n int) string) {
	const n = 20
	_, small := cost(t, script(n))
	if got, large := cost(t, script(2*n)); got != "unsat" || large > 8*small {
		t.Errorf("%s: %s, after allocating %d bytes at %d and %d at %d", name, got, small, n, large, 2*n)
	}
}

func TestPathsThroughDiamondsShareTheirProof(t *testing.T) {
	for _, sort := range []string{"Int", "Real"} {
		for _, step := range diamonds {
			checkPolynomial(t, step, func(n int) string {
				return states(n, sort) + each(n, list("assert", step)) + fmt.Sprintf("(assert (distinct y%d (+ x%[1]d %[1]d)))", n)
			})
		}
	}
}

func TestSumsOfChoicesShareTheirProof(t *testing.T) {
	checkPolynomial(t, "a sum", func(n int) string {
		return states(n, "Int") + list("assert", list("<", list("+", each(n, "(ite c{i} 1 2)")), fmt.Sprint(n)))
	})
}

// randomProgram returns a script of several queries about a path, which has some branches among many assignments.
func randomProgram(r *rand.Rand) string {
	const steps, branches = 160, 14
	sort := pick(r, "Int", "Real")
	assign := func() string {
		n := numeral(r.IntN(7) - 3)
		x := pick(r, "x{h}", "(+ x{h} "+n+")", "(+ x{h} "+n+")", "(- x{h} 1)")
		return list("and", list("= x{i}", x), list("= y{i}", list("+ y{h}", pick(r, n, "1", list("* 2", n)))))
	}
	script := states(steps, sort) + pick(r, "", "(push 1)")
	for i := 1; i <= steps; i++ {
		step := assign()
		if r.IntN(steps) < branches {
			step = pick(r, list("or", step, assign()), list("ite (< x{h} y{h})", step, assign()),
				list("and", list("=> c{i}", step), list("=> (not c{i})", assign())),
				list("and", step, "(=> c{i} (distinct (* 2 x{i}) (* 3 y{i})))", "(or c{i} c{h})"))
		}
		script += strings.NewReplacer("{i}", fmt.Sprint(i), "{h}", fmt.Sprint(i-1)).Replace(list("assert", step))
	}
	for range 4 {
		sum := fmt.Sprintf("(+ (* %s x%d) (* %s y%[2]d))", numeral(r.IntN(5)-2), steps-r.IntN(20), numeral(r.IntN(5)-2))
		script += "(push 1)" + list("assert", list(pick(r, "<", ">", "="), sum, numeral(r.IntN(200)-100))) + "(check-sat) (pop 1)"
	}
	return script
}

// Each answer is checked, so a fault in the search shows as unknown.
func TestRandomProgramsAreAnswered(t *testing.T) {
	counts := map[string]int{}
	for seed := range *programs {
		responses, _, err := run(t.Context(), strings.NewReader(randomProgram(rand.New(rand.NewPCG(uint64(seed), 0)))), smt.Options{})
		for _, response := range responses {
			counts[response]++
		}
		if err != nil || counts["sat"]+counts["unsat"] != 4*(seed+1) {
			t.Fatalf("seed %d: %v, %v", seed, responses, err)
		}
	}
	if counts["sat"] == 0 || counts["unsat"] == 0 {
		t.Errorf("the answers are all alike: %v", counts)
	}
}
