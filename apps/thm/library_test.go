package thm_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/thm"
	"github.com/lratify/lratify/apps/thm/internal/lisp"
	"github.com/lratify/lratify/internal/needs"
)

func TestEverydayLemmas(t *testing.T) {
	text := read(t, "testdata/everyday.lisp")
	lines, conjectures := strings.Split(text, "\n"), load(t, text).Conjectures
	if len(conjectures) < 50 {
		t.Fatalf("there are %d lemmas", len(conjectures))
	}
	for form, c := range conjectures {
		lemma, want, _ := strings.Cut(lines[c.Line-1], " ; ")
		if got := answer(t, text, form).Verdict; got != thm.Verdict(want) {
			t.Errorf("%s: %s, want %s", lemma, got, want)
		}
	}
}

func TestAFileMayDefineTheLibrarysNames(t *testing.T) {
	for _, text := range []string{
		"(defun max (x) (list x)) (check-thm (equal (max x) (list x)))",
		"(defun assoc-equal (k a) 7) (check-thm (and (equal (assoc-equal 1 a) 7) (equal (assoc 1 '((1 . 2))) '(1 . 2))))",
		"(defun floor (x y) 7) (check-thm (and (equal (floor 1 1) 7) (equal (ceiling 3 2) 2)))",
		"(defun cadr (x) 7) (check-thm (and (equal (cadr x) 7) (equal (second '(1 2)) 2)))",
		"(defun logand (x) 7) (check-thm (and (equal (logand x) 7) (equal (logxor 3 1) 2)))",
		"(defun binary-logand (x y) 7) (check-thm (equal (logand 3 1) 1))",
		"(defun %/ (x y) 7) (check-thm (and (equal (%/ 1 1) 7) (equal (/ 4 2) 2)))",
		"(defun last (x) (if (consp x) (last (cdr x)) x)) (check-thm (equal (last '(1 2 . 3)) 3))",
		"(defun old (x) (abs x)) (defun abs (x) x) (check-thm (and (equal (old -1) 1) (equal (abs -1) -1)))",
		"(defun thm (x) x) (defun n- (x) x) (check-thm (thm (n- t)))",
		"(check-thm (equal (max 1 2) 2))", // the files above have left no trace
	} {
		if got := answer(t, text, 0).Verdict; got != thm.True {
			t.Errorf("%s: %s", text, got)
		}
	}
}

func TestAFractionIsNamedAsTheObstacle(t *testing.T) {
	result := answer(t, "(thm (implies (unsigned-byte-p 4 x) (equal (* 2 (/ x 2)) x)))", 0)
	if reason := result.Reasons("f")[0]; result.Verdict != thm.Unbounded || !strings.Contains(reason, "may come to a fraction") {
		t.Errorf("%s: %s", result.Verdict, reason)
	}
}

func TestAStringIsNamedAsTheObstacle(t *testing.T) {
	for _, conclusion := range []string{"(equal (reverse (reverse x)) x)", "(equal (length (reverse x)) (length x))", "(not (rationalp x))"} {
		result := answer(t, "(thm (implies (stringp x) "+conclusion+"))", 0)
		if reason := result.Reasons("f")[0]; result.Verdict != thm.Unbounded || !strings.Contains(reason, "what a string") {
			t.Errorf("%s: %s: %s", conclusion, result.Verdict, reason)
		}
	}
}

// TestArithmeticHasTheEvaluatorsTable tries every pair of signs, with both operands unknown and with each constant.
func TestArithmeticHasTheEvaluatorsTable(t *testing.T) {
	for _, name := range strings.Fields("floor mod ash logand logior logxor") {
		for _, operands := range []string{"x y", "x 3", "x -3", "x 4", "x 0", "5 y", "-5 y"} {
			term := fmt.Sprintf("(%s %s)", name, operands)
			evaluate, table := evaluator(t, term), ""
			for x := int64(-6); x <= 6; x++ {
				for y := int64(-4); y <= 4; y++ {
					table += fmt.Sprintf("((and (equal x %d) (equal y %d)) %v)", x, y, evaluate(lisp.Int(x), lisp.Int(y)))
				}
			}
			text := fmt.Sprintf("(thm (implies (and (integer-range-p -6 7 x) (integer-range-p -4 5 y)) (equal %s (cond %s))))", term, table)
			if got := answer(t, text, 0); got.Verdict != thm.True || got.MayBeVacuous {
				t.Errorf("%s: %s at %v", term, got.Verdict, got.Values)
			}
		}
	}
}

// TestArithmeticLeavesOutNoValue denies each true value in turn, and none of that may be proved. So the laws
// that are assumed of a division hold at every point, and an operand past the width keeps its real result.
func TestArithmeticLeavesOutNoValue(t *testing.T) {
	for _, name := range strings.Fields("floor mod ash logand") {
		term := fmt.Sprintf("(%s x y)", name)
		evaluate := evaluator(t, term)
		for x := int64(-9); x <= 9; x++ {
			for y := int64(-5); y <= 5; y++ {
				text := fmt.Sprintf("(thm (implies (and (equal x %d) (equal y %d)) (/= %s %v)))", x, y, term, evaluate(lisp.Int(x), lisp.Int(y)))
				file := load(t, text)
				for _, limits := range []thm.Limits{{Width: 2}, {Width: 3}, {Width: 4, Narrow: true}, {Width: 5}} {
					if proved, vacuous := thm.At(t.Context(), file, limits); proved || vacuous {
						t.Errorf("%s at %+v: proved %t, vacuous %t", text, limits, proved, vacuous)
					}
				}
			}
		}
	}
}

// libraryCalls returns each name that a file can call and that ACL2 has, with each number of arguments worth trying.
func libraryCalls(t *testing.T) (calls []call) {
	ours, _, _ := strings.Cut(read(t, "internal/lisp/library.lisp"), "(defun naturalp")
	for _, match := range regexp.MustCompile(`(?m)^\(defun ([^%]\S*) \((.*?)\)`).FindAllStringSubmatch(ours, -1) {
		calls = append(calls, call{match[1], len(strings.Fields(match[2]))})
	}
	for arity, names := range []string{
		"logand logior logxor logeqv",
		"logand logior logxor logeqv lognot list* / caar cadr cdar cddr cadar cdaadr",
		"logand logior logxor logeqv binary-logand floor mod ash list* /",
		"logand logior logxor logeqv list*",
	} {
		for name := range strings.FieldsSeq(names) {
			calls = append(calls, call{name, arity})
		}
	}
	return calls
}

type call struct {
	name  string
	arity int
}

// Objects of every kind, in ACL2's syntax.
var (
	numbers = strings.Split(`0|1|-1|2|-2|3|7|-8|8|37|-41|130|1/2|-7/2|#c(1 2)|#c(0 -1)`, "|")
	others  = strings.Split(`nil|t|a|#\a|""|"abcab"|(1)|(a . 2)|(1 2 1)|(2 a 0 . 3)|(t nil)|((a . 1) (2 . 2) (a . 3))|((1) nil 2)|(1/2 "abc" (((a))))|(1 2 3 4 5 6 7 8 9 10 11)`, "|")
)

// strange stands for a fraction, a complex number or a character in what ACL2 prints.
const strange = `"strange"`

// TestACL2ConfirmsTheLibrary has ACL2 call each function, mostly outside its guard. The evaluator must give
// the same value, where it can hold the arguments, and no translation may prove that the value is another.
func TestACL2ConfirmsTheLibrary(t *testing.T) {
	acl2, random, calls := needs.Program(t, "acl2"), rand.New(rand.NewPCG(3, 4)), libraryCalls(t)
	// GCL, under Debian's ACL2, computes (expt 1/2 0) as the unreduced 1/1. In the logic it is 1.
	script := `(defun show (x)
  (cond ((consp x) (cons (show (car x)) (show (cdr x))))
        ((or (symbolp x) (stringp x)) x)
        ((and (rationalp x) (equal (denominator x) 1)) (numerator x))
        (t ` + strange + ")))\n"
	for _, c := range calls {
		script += `(cw "~%<<~x0>>~%" (show (list`
		for n := range []int{1, len(numbers) + len(others), 60, 30}[c.arity] {
			var args string
			for range c.arity {
				args += " '" + pickObject(random, n, c.arity)
			}
			script += fmt.Sprintf(" (list (%s%s)%[2]s)", c.name, args)
		}
		script += ")))\n"
	}
	out := runACL2(t, acl2, script)
	printed := regexp.MustCompile(`(?s)\n<<(.*?)>>\n`).FindAllStringSubmatch(out, -1)
	if len(printed) != len(calls) || len(calls) < 120 {
		t.Fatalf("ACL2 answers for %d functions of %d:\n%s", len(printed), len(calls), out[max(0, len(out)-1500):])
	}
	for i, c := range calls {
		list, err := lisp.ReadValue(printed[i][1])
		if err != nil {
			t.Fatal(err)
		}
		rows, _ := lisp.Items(list)
		for _, row := range rows {
			values, _ := lisp.Items(row)
			compareCall(t, random, c.name, values[1:], values[0])
		}
	}
}

// pickObject goes through all objects for one argument. For more, every other call has only numbers or only the rest.
func pickObject(random *rand.Rand, n, arity int) string {
	all := slices.Concat(numbers, others)
	if arity == 1 {
		return all[n]
	}
	from := [][]string{all, numbers, all, others}[n%4]
	return from[random.IntN(len(from))]
}

func compareCall(t *testing.T, random *rand.Rand, name string, args []lisp.Value, want lisp.Value) {
	variables := []string{"x", "y", "z"}[:len(args)]
	term, pins := fmt.Sprintf("(%s %s)", name, strings.Join(variables, " ")), ""
	for i, arg := range args {
		pins += pin(variables[i], arg)
	}
	text, limits := fmt.Sprintf("(thm (implies (and %s) (let ((result %s)) (not %s))))", pins, term, pin("result", want)), smallLimits(random)
	if proved, vacuous := thm.At(t.Context(), load(t, text), limits); proved || vacuous {
		t.Errorf("%s at %+v: proved %t, vacuous %t", text, limits, proved, vacuous)
	}
	if strings.Contains(fmt.Sprint(args), strange) {
		return
	}
	c := load(t, "(thm "+term+")").Conjectures[0]
	slots := make([]lisp.Value, c.Slots)
	copy(slots, args)
	got, err := lisp.Evaluate(c.Conclusion, slots)
	if isFraction := want.String() == strange; isFraction != (err != nil) || err == nil && got.String() != want.String() {
		t.Errorf("%s of %v is %v (%v), but to ACL2 %v", name, args, got, err, want)
	}
}
