package smt_test

// This file has scripts whose answers are known without a solver.

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/smt"
)

// outcome returns a script's responses and then its error, on one line.
func outcome(t *testing.T, script string) string {
	responses, _, err := run(t.Context(), strings.NewReader(script), smt.Options{})
	if err != nil {
		responses = append(responses, err.Error())
	}
	return strings.Join(responses, " ")
}

func numeral(n int) string {
	if n < 0 {
		return fmt.Sprintf("(- %d)", -n)
	}
	return fmt.Sprint(n)
}

// The standard defines div and mod by m = n*q + r and 0 <= r < |n|. Each fact is tested where the reader
// works it out, and with a variable, where sat needs the evaluator and unsat the skeleton's clauses.
func TestIntegerDivision(t *testing.T) {
	for m := -7; m <= 7; m++ {
		for _, n := range []int{-4, -3, -2, -1, 1, 2, 3, 4} {
			r := 0
			for (m-r)%n != 0 {
				r++
			}
			facts := fmt.Sprintf(`(and (= (div m %[1]s) %[2]s) (= (mod m %[1]s) %[3]d) (= (abs m) %[4]d) (= ((_ divisible %[5]d) m) %[6]t)
				(= (to_int (/ (to_real m) %[5]d)) %[7]s) (= (is_int (/ (to_real m) %[1]s)) %[6]t))`,
				numeral(n), numeral((m-r)/n), r, max(m, -m), max(n, -n), r == 0, numeral((m-r)/max(n, -n)))
			for _, start := range []string{"(define-fun m () Int %s)", "(declare-const m Int) (assert (= m %s))"} {
				script := fmt.Sprintf(start+"(check-sat-assuming (%s)) (check-sat-assuming ((not %[2]s)))", numeral(m), facts)
				if got := outcome(t, script); got != "sat unsat" {
					t.Errorf("%s\n%s", got, script)
				}
			}
		}
	}
}

func TestMeanings(t *testing.T) {
	const (
		start  = "(declare-const x Int) (declare-const y Int) (declare-const r Real) (declare-const p Bool)\n"
		square = "(define-fun square ((a Int)) Int (* a a))"
	)
	for script, want := range map[string]string{
		"(assert (distinct (- 10 3 2) 5)) (check-sat)":                                                           "unsat",
		"(assert (distinct (/ 12 3 2) 2.0)) (check-sat)":                                                         "unsat",
		"(assert (distinct (div 100 7 2) 7)) (check-sat)":                                                        "unsat",
		"(assert (distinct 010 10)) (check-sat)":                                                                 "unsat",
		"(assert (distinct |x| x)) (check-sat)":                                                                  "unsat",
		"(assert (distinct x y x)) (check-sat)":                                                                  "unsat",
		"(assert (< 0 x y 2)) (check-sat)":                                                                       "unsat",
		"(assert (< 0 r (ite p 1 0))) (check-sat) (get-value (p))":                                               "sat ((p true))",
		"(define-fun f ((y Int)) Int (- x y)) (assert (let ((x 1)) (= (f x) 4))) (check-sat) (get-value (x))":    "sat ((x 5))",
		"(define-fun f ((x Int) (y Int)) Int (- x y)) (assert (distinct (f y x) (- y x))) (check-sat)":           "unsat",
		"(push 2) (assert false) (pop 1) (check-sat) (assert false) (check-sat) (pop 1) (check-sat)":             "sat unsat sat",
		"(push) (declare-const z Int) (assert (= z 1)) (pop) (declare-const z Int) (assert (= z 2)) (check-sat)": "sat",
		"(push) (assert (! false :named a)) (pop) (assert a)":                                                    "a is not declared",
		"(check-sat-assuming (false)) (check-sat)":                                                               "unsat sat",
		"(set-info :status unsat) (check-sat) (exit) (assert false) (check-sat)":                                 "sat",
		"(check-sat) (assert false) (get-model)":                                                                 "there is no model",
		"(assert (< r x))":                                                                                       "has the sort Int, not Real",

		// A product in a definition must be linear wherever the definition is used.
		square + "(assert (distinct (square 3) 9)) (check-sat)":                                    "unsat",
		square + "(assert (< (square x) 0)) (check-sat)":                                           "nonlinear",
		square + "(define-fun f ((b Int)) Int (square x)) (assert (< (f 1) 0)) (check-sat)":        "nonlinear",
		square + "(define-fun f ((b Int)) Int (square x)) (assert (< (square x) 0)) (check-sat)":   "nonlinear",
		square + "(define-fun f ((b Int)) Int (square b)) (assert (distinct (f 3) 9)) (check-sat)": "unsat",
		"(define-fun f ((b Int)) Int (div x b)) (assert (= (f 0) 1))":                              "divides by zero",
	} {
		got := outcome(t, start+script)
		if isAnswer := strings.Contains(want, "sat"); isAnswer && got != want || !strings.Contains(got, want) {
			t.Errorf("%s\ngot %s, want %s", script, got, want)
		}
	}
}

// Taking a product for 0 would still give a model, but not the one in the file.
func TestModelsAreTakenAsTheyAreWritten(t *testing.T) {
	const script = "(declare-fun f (Int) Int) (assert (= (f 2) 0)) (check-sat)"
	if status, err := checkFile(script, 0, "((define-fun f ((a Int)) Int (* a a)))"); err == nil {
		t.Errorf("a model that is false shows %s", status)
	}
}

func TestModelsMayHaveWhatZ3Adds(t *testing.T) {
	const script = "(declare-sort U 0) (declare-const u U) (declare-const v U) (assert (distinct u v)) (check-sat)"
	const model = "((define-fun unused () Bool (bvsdiv_i w)) (define-fun u () U U!val!1) (define-fun v () U U!val!0))"
	if status, err := checkFile(script, 0, model); status != smt.Sat {
		t.Error(err)
	}
}

// A variable that has the name of a definition is no use of it, and so makes no cycle.
func TestVariablesHideDefinitionsInModels(t *testing.T) {
	const script = "(declare-fun f (Int) Int) (declare-const c Int) (assert (= (f 2) c 3)) (check-sat)"
	for _, model := range []string{
		"(define-fun f ((c Int)) Int (+ c 1)) (define-fun c () Int (f 2))",
		"(define-fun f ((a Int)) Int (let ((c a)) (+ c 1))) (define-fun c () Int (f 2))",
		"(define-fun f ((a Int)) Int (let ((c c)) c)) (define-fun c () Int 3)",
		"(define-fun f ((a Int)) Int (+ (let ((c 0)) c) c)) (define-fun c () Int 3)",
	} {
		if status, err := checkFile(script, 0, model); status != smt.Sat {
			t.Errorf("%s: %v", model, err)
		}
	}
}

func TestMixedLogicsTakeIntegersAsReals(t *testing.T) {
	for _, logic := range []string{"QF_LIRA", "QF_UFLIRA", "ALL"} {
		start := "(set-logic " + logic + ") (declare-const x Int) (declare-const r Real) (define-fun f ((n Int)) Int n)"
		for script, want := range map[string]string{
			"(assert (< 0 r x 2)) (check-sat) (get-value (x))":     "sat ((x 1))",
			"(assert (= (/ x 2) 1.5)) (check-sat) (get-value (x))": "sat ((x 3))",
			"(assert (= x r 0.5)) (check-sat)":                     "unsat",
			"(assert (= (f r) 1))":                                 "has the sort Real, not Int",
		} {
			if got := outcome(t, start+script); got != want && !strings.HasSuffix(got, " "+want) {
				t.Errorf("%s %s\ngot %s, want %s", logic, script, got, want)
			}
		}
	}
}

func TestLookupTables(t *testing.T) {
	for _, entry := range []string{"{i}", "(/ {i} 1)"} {
		script := "(declare-const x Int) (define-fun v () Real " + nested(100, "(ite (= x {i}) "+entry+" ", "50") + ")"
		for _, test := range []string{"(< v 1)", "(<= v 1)", "(> v 100)", "(>= v 100)", "(< 7 v 8)", "(and (= v 50) (> x 100))"} {
			script += list("check-sat-assuming", list(test))
		}
		if got := outcome(t, script); got != "unsat sat unsat sat unsat sat" {
			t.Errorf("%s: %s", entry, got)
		}
	}
}
