package smt_test

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// each joins a text for each number from 1 to n. In it {i} is the number, and {h} the one before.
func each(n int, text string) string {
	var all strings.Builder
	for i := 1; i <= n; i++ {
		all.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "{i}", fmt.Sprint(i)), "{h}", fmt.Sprint(i-1)))
	}
	return all.String()
}

func nested(n int, open, inner string) string { return each(n, open) + inner + strings.Repeat(")", n) }

// lets binds a1 to aN, each by the one before, and asserts the formula of the last as a.
func lets(n int, step, formula string) string {
	return list("assert", nested(n, "(let ((a{i} "+step+")) ", fmt.Sprintf("(let ((a a%d)) %s)", n, formula)))
}

// cost returns the outcome of a script, and how many bytes that allocates. Each step of the work allocates, so this counts them.
func cost(t *testing.T, script string) (string, uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := outcome(t, script+"(check-sat)")
	runtime.ReadMemStats(&after)
	return got, after.TotalAlloc - before.TotalAlloc
}

const (
	boolean = "(declare-const a0 Bool) (declare-const p Bool)"
	number  = "(declare-const a0 Int) (declare-const p Bool)"
)

func assignments(n int, before string) string {
	return number + before + each(n, "(declare-const a{i} Int) (assert (= a{i} (+ a{h} {i})))") + fmt.Sprintf("(assert (< a%d a0))", n)
}

// growing has scripts whose terms are as deep as n, and most of which would have 2^n nodes as trees.
var growing = map[string]struct {
	script func(n int) string
	want   string
}{
	"negations": {func(n int) string { return boolean + list("assert a0) (assert", nested(2*n+1, "(not ", "a0")) }, "unsat"},
	"junctions": {func(n int) string {
		return boolean + "(assert (not a0))" + list("assert", nested(2*n, "(and p ", "a0"))
	}, "unsat"},
	"sums": {func(n int) string { return number + list("assert", list("< ", nested(n, "(+ 1 ", "a0"), "a0")) }, "unsat"},
	"applications": {func(n int) string {
		return "(declare-sort U 0) (declare-fun f (U) U) (declare-const a U) (assert (= a (f a)))" + list("assert", list("distinct a", nested(n, "(f ", "a")))
	}, "unsat"},
	"doubling conjunctions": {func(n int) string { return boolean + lets(n, "(and a{h} a{h})", "(and a (not a0))") }, "unsat"},
	"doubling under negations": {func(n int) string {
		return boolean + lets(n, "(not (or (not a{h}) (not a{h})))", "(and a (not a0))")
	}, "unsat"},
	"doubling sums":    {func(n int) string { return number + lets(n, "(+ a{h} a{h})", "(< a 0 a0)") }, "unsat"},
	"doubling choices": {func(n int) string { return number + lets(n, "(ite p a{h} a{h})", "(= a a0)") }, "sat"},
	"a lookup table": {func(n int) string {
		return number + list("assert", list("not", list("<= 0", nested(n, "(ite (= a0 {i}) {i} ", "0"), fmt.Sprint(n))))
	}, "unsat"},
	"assignments":              {func(n int) string { return assignments(n, "") }, "unsat"},
	"assignments after a push": {func(n int) string { return assignments(n, "(push 1)") }, "unsat"},
	"doubling words": {func(n int) string {
		return "(declare-const a0 (_ BitVec 4))" + lets(n, "(bvand a{h} a{h})", "(distinct a a0)")
	}, "unsat"},
	"doubling constants": {func(n int) string {
		return boolean + each(n, "(define-fun a{i} () Bool (or a{h} a{h}))") + fmt.Sprintf("(assert (and a%d (not a0)))", n)
	}, "unsat"},
	"a chain of definitions": {func(n int) string {
		return number + "(define-fun f0 ((x Int)) Int x)" + each(n, "(define-fun f{i} ((x Int)) Int (+ (f{h} x) 1))") + fmt.Sprintf("(assert (< (f%d a0) a0))", n)
	}, "unsat"},
	"shared conjunctions, longest first": {func(n int) string {
		script := boolean + each(n, "(declare-const q{i} Bool) (define-fun a{i} () Bool (and a{h} q{i}))")
		for i := n; i > 0; i-- {
			script += fmt.Sprintf("(assert (or p a%d))", i)
		}
		return script
	}, "sat"},
}

func TestWorkIsLinear(t *testing.T) {
	const n = 250
	for name, c := range growing {
		_, small := cost(t, c.script(n))
		if got, large := cost(t, c.script(4*n)); got != c.want || large > 8*small {
			t.Errorf("%s: %s, after allocating %d bytes at %d and %d at %d", name, got, small, n, large, 4*n)
		}
	}
}

func TestDoublingDefinitions(t *testing.T) {
	script := boolean + "(define-fun f0 ((b Bool)) Bool b)" + each(100, "(define-fun f{i} ((b Bool)) Bool (and (f{h} b) (f{h} b)))") + "(assert (distinct p (f100 p)))"
	if got, bytes := cost(t, script); got != "unsat" || bytes > 16<<20 {
		t.Errorf("%s, after allocating %d bytes", got, bytes)
	}
}

func TestDefinitionsThatBlowUp(t *testing.T) {
	script := boolean + "(define-fun f0 ((b Bool)) Bool (xor b p))" + each(60, "(define-fun f{i} ((b Bool)) Bool (f{h} (f{h} b)))")
	if got := outcome(t, script+"(assert (f2 a0)) (check-sat)"); got != "sat" {
		t.Errorf("with the large ones unused: %s", got)
	}
	if got, bytes := cost(t, script+"(assert (f60 a0))"); !strings.Contains(got, "expand to too many terms") || bytes > 1<<30 {
		t.Errorf("%s, after allocating %d bytes", got, bytes)
	}
}

func TestLimitsRefuseQuickly(t *testing.T) {
	const tooManyBits, tooManyTerms = "too many bits", "too many terms"
	wide := fmt.Sprintf("(declare-const a0 (_ BitVec %d))", term.MaxBits)
	for _, c := range []struct{ name, script, want string }{
		{"a long numeral", number + list("assert", list("< a0", strings.Repeat("9", 30_000), "a0")), "unsat"},
		{"a longer numeral", number + list("assert", list("< a0", strings.Repeat("9", 1_000_000))), tooManyBits},
		{"a long fraction", list("assert", list("< 0", "0."+strings.Repeat("3", 100_000))), tooManyBits},
		{"squaring", "(define-fun a0 () Int 3)" + lets(100, "(* a{h} a{h})", "(< a 0)"), tooManyBits},
		{"squaring a fraction", "(define-fun a0 () Real (/ 1 3))" + lets(100, "(* a{h} a{h})", "(< a 0)"), tooManyBits},
		{"scaling", number + lets(100, "(* "+strings.Repeat("9", 1000)+" a{h})", "(< a 0)"), tooManyBits},
		{"a wide sort", "(declare-const a0 (_ BitVec 1000000))", tooManyBits},
		{"a wider sort", "(declare-const a0 (_ BitVec 99999999999999999999))", "too large"},
		{"a wide constant", "(assert (= (_ bv1 2000000000) (_ bv1 2000000000)))", tooManyBits},
		{"doubling a width", "(declare-const a0 (_ BitVec 1))" + lets(100, "(concat a{h} a{h})", "(= a a)"), tooManyBits},
		{"repeating", wide + "(assert (= a0 ((_ repeat 100000) a0)))", tooManyBits},
		{"extending", wide + "(assert (= a0 ((_ sign_extend 2147483647) a0)))", tooManyBits},
		{"a wide product", wide + "(assert (= a0 (bvmul a0 a0)))", "unknown"},
		{"a wide quotient", wide + "(assert (= a0 (bvudiv a0 a0)))", "unknown"},
		{"a large distinct", each(5000, "(declare-const a{i} Int)") + list("assert", list("distinct", each(5000, " a{i}"))), tooManyTerms},
		{"many levels", "(push 2147483647) (assert false) (pop 2147483647)", "sat"},
	} {
		if got, bytes := cost(t, c.script); !strings.Contains(got, c.want) || bytes > 64<<20 {
			t.Errorf("%s: %s, after allocating %d bytes", c.name, got, bytes)
		}
	}
}

// The reader recurses, and a let takes the most stack for each list. The limit on depth fits in
// Go's stack of 1 GB if an eighth of it fits in an eighth of that. If it does not, this test crashes.
func TestNestingFitsTheStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1e9 / 8))
	if got := outcome(t, boolean+list("assert", nested(sexpr.MaxDepth/8, "(let ((p p)) ", "p"))+"(check-sat)"); got != "sat" {
		t.Error(got)
	}
	if got := outcome(t, strings.Repeat("(", sexpr.MaxDepth+1)); !strings.Contains(got, "nest too deeply") {
		t.Error(got)
	}
}

func TestALimitEndsWithItsFormula(t *testing.T) {
	const script = `(declare-const a (_ BitVec 4096)) (declare-const p Bool) (assert p)
		(push 1) (assert (= a (bvmul a a))) (check-sat) (pop 1) (check-sat) (check-sat-assuming ((not p)))`
	if got := outcome(t, script); got != "unknown sat unsat" {
		t.Error(got)
	}
}
