package thm_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/apps/thm"
	"github.com/lratify/lratify/apps/thm/internal/lisp"
)

func load(t *testing.T, text string) *lisp.File {
	t.Helper()
	file, err := lisp.Load("test", strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return file
}

func answer(t *testing.T, text string, form int) thm.Result {
	t.Helper()
	result, err := thm.Check(t.Context(), solve.Builtin, certify.Nowhere([]byte(text)), load(t, text), form)
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	if result.Case != nil {
		result.Close()
	}
	return result
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// listed yields the path of each file in testdata, and its answer.
func listed(t *testing.T) map[string]thm.Verdict {
	answers := map[string]thm.Verdict{}
	for _, line := range strings.Split(strings.TrimSpace(read(t, "testdata/answers.tsv")), "\n")[1:] {
		fields := strings.Split(line, "\t")
		answers["testdata/"+fields[0]] = thm.Verdict(strings.ToUpper(fields[1]))
	}
	return answers
}

func TestListedAnswers(t *testing.T) {
	for path, want := range listed(t) {
		result := answer(t, read(t, path), 0)
		if result.Verdict != want {
			t.Errorf("%s: %s, want %s", path, result.Verdict, want)
		}
		if want == thm.Unbounded && (!slices.Equal(result.NeedBound, []lisp.Symbol{"X"}) || result.Function != "ONTO" || result.Expanded["ONTO"] < 10) {
			t.Errorf("%s: %+v", path, result)
		}
	}
}

func TestCorners(t *testing.T) {
	for text, want := range map[string]thm.Verdict{
		// Recursion that ACL2 would not admit.
		"(defun f (x) (f x)) (check-thm (equal (f x) (f x)))":                  thm.Unbounded,
		"(defun f (x) (not (f x))) (check-thm (or (f 1) t))":                   thm.Unbounded,
		"(defun f (x) (if (consp x) (f x) t)) (check-thm (f x))":               thm.Unbounded,
		"(defun f (x) (f (cons x x))) (check-thm (implies (f x) (equal x x)))": thm.Unbounded,

		// Each is false only of a string or a fraction, or of a large number.
		"(check-thm (or (consp x) (symbolp x) (integerp x)))":                    thm.False,
		"(check-thm (implies (and (< 0 x) (< x 1)) nil))":                        thm.Unbounded,
		"(check-thm (integerp (+ x 1)))":                                         thm.Unbounded,
		"(check-thm (implies (natp n) (< (* n n) 100000000000000000000000)))":    thm.False,
		"(defun p (n) (if (zp n) 1 (* 2 (p (- n 1))))) (check-thm (< x (p 40)))": thm.False,
		"(check-thm (< (len x) 40))":                                             thm.False,

		"(check-thm (implies (and (atom x) (atom y) (not (or (symbolp x) (integerp x) (symbolp y) (integerp y)))) (equal x y)))": thm.False,
		"(defun s (n) (if (zp n) 0 (+ n (s (- n 1))))) (check-thm (not (equal (s n) 1275)))":                                     thm.False,
		"(defun n (i) (if (zp i) nil (list (n (- i 1))))) (check-thm (not (equal x (n 1001))))":                                  thm.False,

		// Nothing meets these, though that shows only past the first limits, or under a binding.
		"(check-thm (implies (and (< 8 (len x)) (< (len x) 6)) (consp x)))":            thm.Vacuous,
		"(check-thm (let ((n (nfix m))) (implies (< n 0) nil)))":                       thm.Vacuous,
		"(defun claim (n) (implies (and (natp n) (< n 0)) nil)) (check-thm (claim n))": thm.Vacuous,

		// Elements of any kind are compared.
		"(check-thm (implies (and (< (len x) 3) (< (len y) 3)) (iff (member e (append x y)) (or (member e x) (member e y)))))": thm.True,
		"(check-thm (implies (and (equal x y) (equal y z)) (equal x z)))":                                                      thm.True,
		"(check-thm (implies (equal x y) (equal (car x) (car y))))":                                                            thm.True,

		// The branches recur on different arguments.
		`(defun g (a b) (cond ((zp a) b) ((zp b) a) ((< a b) (g a (- b a))) (t (g (- a b) b))))
		 (check-thm (implies (and (natp a) (natp b) (< a 16) (< b 16)) (equal (g a b) (g b a))))`: thm.True,

		// Bounds in other shapes.
		`(defun nats (x) (if (atom x) (null x) (and (natp (car x)) (nats (cdr x)))))
		 (check-thm (implies (or (null x) (let ((n (len x))) (and (nats x) (< n 4)))) (true-listp x)))`: thm.True,
		"(check-thm (implies (and (< x 3) (natp x)) (member x '(0 1 2))))":                                       thm.True,
		"(check-thm (implies (and (true-listp x) (equal (len x) 9)) (equal (append x nil) x)))":                  thm.True,
		"(check-thm (implies (and (natp n) (< n 4) (<= (len x) n)) (not (nth n x))))":                            thm.True,
		"(check-thm (implies (natp n) (< 0 (+ n 1))))":                                                           thm.True,
		"(check-thm (equal (car (cons x y)) x))":                                                                 thm.True,
		"(check-thm (implies (natp n) (implies (< n 0) nil)))":                                                   thm.Vacuous,
		"(defconst *k* (* 3 4)) (check-thm (let* ((a 1) (a (+ a *k*))) (let ((a 0) (b a)) (equal (+ a b) 13))))": thm.True,
		`(mutual-recursion (defun e (n) (if (zp n) t (o (- n 1)))) (defun o (n) (if (zp n) nil (e (- n 1)))))
		 (check-thm (implies (and (natp n) (< n 50)) (iff (e n) (not (o n)))))`: thm.True,
		`(defun c (x) (cond ((atom x) 0) ((car x) (+ 1 (c (cdr x)))) (t (c (cdr x)))))
		 (check-thm (implies (< (len x) 24) (<= (c x) (len x))))`: thm.True,
	} {
		if got := answer(t, text, 0); got.Verdict != want {
			t.Errorf("%s: %s, want %s", text, got.Verdict, want)
		}
	}
}

func TestRATRule(t *testing.T) {
	text := read(t, "../../examples/theorems/rat.lisp")
	if sound, careless := answer(t, text, 0), answer(t, text, 1); sound.Verdict != thm.True || careless.Verdict != thm.False {
		t.Errorf("the rule is %s, and with a candidate skipped %s", sound.Verdict, careless.Verdict)
	}
}

func TestOutsideTheLanguage(t *testing.T) {
	for text, want := range map[string]string{
		"\n(check-thm\n (and x\n  (round x 2)))":    "f:4: round is outside the language, and is not defined above",
		"(check-thm (equal x\n \"s\"))":             `f:2: the string "s" is outside the language`,
		"(check-thm 1/2)":                           `f:1: "1/2" is outside the language`,
		"(check-thm #\\a)":                          "f:1: '#' is outside the language",
		"(check-thm `(a))":                          "f:1: unexpected '`'",
		"(defaxiom a t)":                            "f:1: (defaxiom a t) is outside the language",
		"(defthm (equal x x))":                      "f:1: a theorem is (defthm NAME TERM)",
		"(defthm a t nil)":                          "f:1: nil cannot follow the term",
		"(defthm a t\n:hints)":                      "f:2: :hints cannot follow the term",
		"(thm t :rule-classes nil)":                 "f:1: :rule-classes cannot follow the term",
		"(thm (%fraction))":                         "f:1: %fraction is outside the language",
		"(thm (cadr x y))":                          "f:1: cadr takes 1 argument, not 2",
		"(thm (list*))":                             "f:1: list* takes 1 argument, not 0",
		"(defun max (x) x) (defun max (x) x)":       "f:1: max cannot be defined",
		"(include-book \"b\") (thm (n- 1 2))":       "f:1: n- is outside the language",
		"(defconst *a* (expt 2 -1))":                "f:1: *a*: its evaluation comes to a fraction",
		"(defconst *a* (ash 1 (expt 10 30)))":       "f:1: *a*: its evaluation takes too long",
		"(defun f (x) y)":                           "f:1: y is not defined here",
		"(defun f (x x) x)":                         "f:1: x cannot be bound here",
		"(defun f (&optional x) x)":                 "f:1: &optional cannot be bound here",
		"(check-thm (case x (((a)) t)))":            "f:1: a key of case is an atom",
		"(check-thm (or nil ; note\r t\n))":         "f:1: this comment has a lone carriage return",
		"; note\r\n\r\n(check-thm (f)) ; end\r":     "f:3: f is outside the language",
		"(defun car (x) x)":                         "f:1: car cannot be defined",
		"(defun nth (x) x)":                         "f:1: nth cannot be defined",
		"(check-thm (car x y))":                     "f:1: car takes 1 argument, not 2",
		"(check-thm\n(car x)":                       "f:1: this parenthesis is never closed",
		"#| #| |#\n":                                "f:1: this comment is never closed",
		"(defun f (x) (f x))\n(defconst *a* (f 1))": "f:2: *a*: its evaluation takes too long",
		strings.Repeat("(", 2000):                   "f:1: this is nested more than 1000 deep",
	} {
		if _, err := lisp.Load("f", strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q:\n got %v\nwant %s", text, err, want)
		}
	}
}
