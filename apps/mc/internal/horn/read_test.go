package horn_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/apps/mc/internal/horn"
	"github.com/lratify/lratify/format"
)

const (
	declarations = "(declare-fun P (Int) Bool) (declare-fun Q (Int) Bool) (declare-const Z Bool) (assert (not Z))\n"

	// It counts up from 0, and is bad at 1.
	counter = `(declare-fun P (Int Real Bool (_ BitVec 2)) Bool)
		(assert (P 0 0.5 true #b01))
		(assert (forall ((x Int) (r Real) (|a b| Bool) (v (_ BitVec 2))) (=> (P x r |a b| v) (P (+ x 1) r |a b| v))))
		(assert (forall ((x Int) (r Real) (b Bool) (v (_ BitVec 2))) (=> (P x r b v) (distinct x 1))))`
	witnessHead = "(define-fun P ((x Int) (r Real) (b Bool) (v (_ BitVec 2))) Bool "
	goodTrace   = "(lratify-trace 1) (clause 1) (clause 2 (x 0) (r 0.5) (|a b| true) (v #b01)) (clause 3 (x 1) (r (/ 1 2)) (b true) (v (_ bv1 2)))"
)

func read(t testing.TB, text string) *horn.System {
	system, err := horn.Read("s", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return system
}

// shapes has each assertion's clauses, as body>head/variables, or a part of the reason why it is refused.
var shapes = map[string]string{
	"(and (P 0) (Q 1))":                                               ">P/0 >Q/0",
	"(forall ((x Int)) (=> (or (P x) (Q x)) Z))":                      "P>Z/1 Q>Z/1",
	"(forall ((x Int)) (=> (P x) (and (Q x) (> x 0))))":               "P>Q/1 P>/1",
	"(forall ((x Int)) (=> (and (P x) (P x)) (or (Q x) (Q x))))":      "P>Q/1",
	"(forall ((x Int)) (=> (P x) (forall ((x Int)) (Q x))))":          "P>Q/2",
	"(forall ((x Int)) (=> (=> (forall ((y Int)) (> y x)) Z) (P x)))": ">P/2 Z>P/1",
	"(not (not (not (exists ((x Int) (unused Int)) (P x)))))":         "P>/1",
	"(forall ((Z Bool)) (=> Z (P 0)))":                                ">P/1",
	"(exists ((x Int)) (P x))":                                        "exists in its head",
	"(not (forall ((x Int)) (P x)))":                                  "forall in its body",
	"(=> (forall ((x Int)) (> x 0)) Z)":                               "forall in its body",
	"(let ((q (forall ((x Int)) (> x 0)))) (=> q q))":                 "forall in its body",
	"(let ((q (exists ((x Int)) (> x 0)))) (and (=> q Z) q))":         "exists in its head",
	"(=> (= (exists ((x Int)) (> x 0)) true) Z)":                      "inside an equality",
	"(xor Z (P 0))":                                                "inside an equality",
	"(ite Z (P 0) (Q 0))":                                          "an ite",
	"(P (ite Z 0 1))":                                              "an argument",
	"(P (ite (exists ((x Int)) (> x 0)) 0 1))":                     "an argument",
	"(or (P 0) (P 1))":                                             "two heads, P and P",
	"(=> (not (P 0)) Z)":                                           "two heads, P and Z",
	"(=> (P 0) (P 1) Z)":                                           "two predicates, P and P",
	"(and (! (P 0) :named a) (=> a Z))":                            ">P/0 P>Z/0",
	"(forall ((x Int)) (=> (! (P 0) :named a) (Q x)))":             "P>Q/1",
	"(and (forall ((x Int)) (! (P x) :named a)) (=> a Z))":         "a names a term in which x is free",
	"(forall ((x Int)) (! (forall ((y Int)) (P x)) :named a))":     "a names a term in which x is free",
	"Z) (define-fun f ((y Int)) Bool (forall ((x Int)) (P x))":     "forall in a definition with parameters",
	"Z) (define-fun q () Bool (forall ((x Int)) (P x))) (assert q": ">Z/0 >P/1",
	"Z) (check-sat) (assert Z":                                     "no clause after its check-sat",
	"Z) (exit) (assert (P 0)":                                      ">Z/0",
	"Z) (declare-fun div (Int) Bool":                               "div cannot name a predicate",
	"Z) (push 1":                                                   "push is not supported in a system",
	"Z) (declare-const n Int":                                      "n is not a predicate",
}

func TestAssertionsComeToClauses(t *testing.T) {
	name := func(atom *horn.Atom) string {
		if atom == nil {
			return ""
		}
		return atom.Name
	}
	for formula, want := range shapes {
		system, err := horn.Read("s", strings.NewReader(declarations+"(assert "+formula+")"))
		if err != nil {
			if !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "s:2:") {
				t.Errorf("%s: %v, want %s", formula, err, want)
			}
			continue
		}
		var clauses []string
		for _, c := range system.Clauses[1:] {
			clauses = append(clauses, fmt.Sprintf("%s>%s/%d", name(c.Body), name(c.Head), len(c.Variables)))
		}
		if got := strings.Join(clauses, " "); got != want {
			t.Errorf("%s: %s, want %s", formula, got, want)
		}
	}
}

func TestChecksumAfterExit(t *testing.T) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := io.WriteString(packer, counter+"(exit)\n"); err != nil || packer.Close() != nil {
		t.Fatal("cannot compress")
	}
	read(t, packed.String())
	packed.Bytes()[packed.Len()-8]++
	if _, err := horn.Read("s", &packed); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("a damaged file gives %v", err)
	}
}

func TestMalformedWitnesses(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "defines nothing",
		"(define-fun and () Bool false)":        "is not a definition",
		"unsat":                                 "is not a definition",
		"(set-info :k 0)":                       "k must be from 1",
		"(set-info :k (- 1))":                   "k must be from 1",
		"(set-info :k 1048577)":                 "k must be from 1",
		"(define-fun p () Bool true)":           "no predicate p",
		"(define-fun P () Bool true)":           "other sorts",
		witnessHead + "(> y 0))":                "y is not declared",
		witnessHead + "(P x r b v))":            "P is not declared",
		witnessHead + "(exists ((y Int)) b))":   "exists is not supported",
		witnessHead + "(> (* x x) 0))":          "nonlinear",
		witnessHead + "(and b (> (/ r r) 0)))":  "nonlinear",
		witnessHead + "b)" + witnessHead + "b)": "second of its name",
	} {
		_, err := read(t, counter).ReadWitness("w", strings.NewReader(text))
		if _, malformed := errors.AsType[*format.InputError](err); !malformed || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", text, err, want)
		}
	}
}

func TestEditedTraces(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"", "", "<nil>"},
		{"trace 1", "trace 2", "open with (lratify-trace 1)"},
		{"(clause 1)", "", "steps before it lead to no state"},
		{"(clause 1)", "(clause 0)", "no clause 0"},
		{"(clause 1)", "(clause 4)", "no clause 4"},
		{"(clause 1)", "(step 1)", "is not a step"},
		{"(x 0)", "", "has 4 variables, not 3"},
		{"(x 0)", "(y 0)", "is x, and needs a value"},
		{"(x 0)", "(x 0.0)", "has the sort Real, not Int"},
		{"(x 0)", "(x r)", "r is not declared"},
		{"(v #b01)", "(v #b001)", "has the sort"},
		{"(b true)", "(b false)", "step 3, by clause 3 (line 4), starts from P(x = 1, r = 1/2, |a b| = false, v = #b01)"},
	} {
		system := read(t, counter)
		trace, err := system.ReadTrace("t", strings.NewReader(strings.Replace(goodTrace, c.old, c.new, 1)))
		if err == nil {
			err = system.Replay(t.Context(), trace)
		}
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%q for %q: %v, want %s", c.new, c.old, err, c.want)
		}
	}
}

// requireOnly fails unless a formula is made of the theories' operators and some variables.
func requireOnly(t *testing.T, terms *term.Store, variables []term.Term, formula term.Term) {
	seen := map[term.Term]bool{}
	terms.Walk(formula, func(part term.Term) bool { return seen[part] }, func(part term.Term) {
		if seen[part] = true; terms.At(part).Op == term.Apply && !slices.Contains(variables, part) {
			t.Fatalf("%s is left in a formula", terms.At(part).Function.Name)
		}
	})
}

func requireInputError(t *testing.T, err error) {
	if _, malformed := errors.AsType[*format.InputError](err); !malformed && !errors.Is(err, certify.ErrFalse) {
		t.Fatalf("%T: %v", err, err)
	}
}

// No predicate or quantifier is left inside a clause that is read, and a witness can name its parameters.
func FuzzSystem(f *testing.F) {
	f.Add(counter)
	for formula := range shapes {
		f.Add(declarations + "(assert " + formula + ")")
	}
	f.Fuzz(func(t *testing.T, text string) {
		system, err := horn.Read("s", strings.NewReader(text))
		if err != nil {
			requireInputError(t, err)
			return
		}
		for _, c := range system.Clauses {
			parts := []term.Term{c.Constraint}
			for _, atom := range []*horn.Atom{c.Body, c.Head} {
				if atom == nil {
					continue
				}
				if parts = append(parts, atom.Args...); !slices.EqualFunc(atom.Args, atom.Domain, func(arg term.Term, sort term.Sort) bool { return system.Terms.Sort(arg) == sort }) {
					t.Fatalf("%v gives %s arguments of other sorts", c, atom.Name)
				}
			}
			variables := slices.DeleteFunc(slices.Clone(c.Variables), func(v term.Term) bool {
				return slices.ContainsFunc(system.Predicates, func(p *horn.Predicate) bool { return p.Function == system.Terms.At(v).Function })
			})
			for _, part := range parts {
				requireOnly(t, system.Terms, variables, part)
			}
		}
		if w, err := system.ReadWitness("w", bytes.NewReader(system.WitnessText(2, nil))); err != nil || w.K != 2 || len(w.Invariant) != len(system.Predicates) {
			t.Fatalf("%s: %v", system.WitnessText(2, nil), err)
		}
	})
}

// A witness that is read has no variable but the parameters, and can be written and read again.
func FuzzWitness(f *testing.F) {
	f.Add("(set-info :k 3)" + witnessHead + "(and (<= 0 x) (=> b (< r (to_real (div x 2)))) (bvule v #b10)))")
	f.Add("sat (" + witnessHead + "(twice x 2)) (define-fun twice ((a Int) (b Int)) Bool (> (* a b) 0)))")
	f.Add(witnessHead + "(> (* x x) 0))")
	f.Fuzz(func(t *testing.T, text string) {
		system := read(t, counter)
		w, err := system.ReadWitness("w", strings.NewReader(text))
		if err != nil {
			requireInputError(t, err)
			return
		}
		for p, formula := range w.Invariant {
			requireOnly(t, system.Terms, p.Parameters, formula)
		}
		written := system.WitnessText(w.K, w.Invariant)
		if again, err := system.ReadWitness("w", bytes.NewReader(written)); err != nil || again.K != w.K {
			t.Fatalf("%s: %v", written, err)
		}
	})
}

// The counter has one counterexample, and any text that replays must come to that.
func FuzzTrace(f *testing.F) {
	f.Add(goodTrace)
	f.Add(strings.Replace(goodTrace, "(x 1)", "(x (- 3 1))", 1))
	f.Fuzz(func(t *testing.T, text string) {
		system := read(t, counter)
		trace, err := system.ReadTrace("t", strings.NewReader(text))
		if err == nil {
			err = system.Replay(t.Context(), trace)
		}
		if err != nil {
			requireInputError(t, err)
			return
		}
		const want = "(lratify-trace 1)\n(clause 1)\n(clause 2 (x 0) (r (/ 1.0 2.0)) (|a b| true) (v #b01))\n(clause 3 (x 1) (r (/ 1.0 2.0)) (b true) (v #b01))\n"
		if got := regexp.MustCompile(";.*\n").ReplaceAllString(string(system.TraceText(trace[max(0, len(trace)-3):])), ""); got != want {
			t.Fatal(got)
		}
	})
}
