package thm_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/thm"
	"github.com/lratify/lratify/apps/thm/internal/lisp"
	"github.com/lratify/lratify/internal/needs"
)

const definitions = `
(defun total (x) (if (consp x) (+ (car x) (total (cdr x))) 0))
(defun pick (x y) (cond ((atom x) y) ((car x) (cons 1 (pick (cdr x) (car x)))) (t (cons y (pick (cdr (cdr x)) y)))))
(defun keep (e x) (cond ((atom x) x) ((equal e (car x)) (keep e (cdr x))) (t (cons (car x) (keep e (cdr x))))))
`

// domain is what each of the variables x and y ranges over.
const domain = "(nil t a -3 -1 0 2 (1) (2 . a) ((0) nil -2))"

var arities = [][]string{
	1: strings.Fields("car cdr consp symbolp integerp - not atom null natp nfix zp len true-listp total list + *"),
	2: strings.Fields("cons equal + - * < <= > >= and or implies iff append member nth keep pick"),
	3: strings.Fields("if and or +"),
}

func randomTerm(random *rand.Rand, depth int) string {
	if depth == 0 || random.IntN(8) == 0 {
		return strings.Fields("x x x x y y y nil t 0 1 -2 7 'a '(1) '(a)")[random.IntN(16)]
	}
	term := func() string { return randomTerm(random, depth-1) }
	switch random.IntN(16) {
	case 0:
		return fmt.Sprintf("(let ((x %s) (y x)) (cons (cons x y) %s))", term(), term())
	case 1:
		return fmt.Sprintf("(case %s ((a 1) %s) (2 %s) (otherwise %s))", term(), term(), term(), term())
	case 2:
		return fmt.Sprintf("(cond (%s) (%s %s))", term(), term(), term())
	case 3:
		return fmt.Sprintf("(update-nth (len %s) %s %s)", term(), term(), term())
	}
	arity := []int{1, 1, 2, 2, 2, 3}[random.IntN(6)]
	text := "(" + arities[arity][random.IntN(len(arities[arity]))]
	for range arity {
		text += " " + term()
	}
	return text + ")"
}

func evaluator(t *testing.T, term string) func(x, y lisp.Value) lisp.Value {
	c := load(t, definitions+"(check-thm (car (list "+term+" x y)))").Conjectures[0]
	return func(x, y lisp.Value) lisp.Value {
		slots := make([]lisp.Value, c.Slots)
		for _, variable := range c.Variables {
			slots[variable.Slot] = map[lisp.Symbol]lisp.Value{"X": x, "Y": y}[variable.Name]
		}
		value, err := lisp.Evaluate(c.Conclusion, slots)
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// valuesOf evaluates a term on every pair from the domain.
func valuesOf(t *testing.T, term string) (pairs [][2]lisp.Value, values []lisp.Value) {
	list, _ := lisp.ReadValue(domain)
	items, _ := lisp.Items(list)
	evaluate := evaluator(t, term)
	for _, x := range items {
		for _, y := range items {
			pairs, values = append(pairs, [2]lisp.Value{x, y}), append(values, evaluate(x, y))
		}
	}
	return pairs, values
}

// TestTranslationAgreesWithEvaluation claims that a term has, on every pair, just the value that
// evaluation gives it. That must be true, and false once one value is changed.
func TestTranslationAgreesWithEvaluation(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 10))
	for n := range 120 {
		term := randomTerm(random, 3)
		pairs, values := valuesOf(t, term)
		spoiled, want := -1, thm.True
		if n%3 == 0 {
			spoiled, want = random.IntN(len(pairs)), thm.False
			values[spoiled] = lisp.List(values[spoiled])
		}
		var table strings.Builder
		for i, pair := range pairs {
			fmt.Fprintf(&table, "((and (equal x '%v) (equal y '%v)) '%v)\n", pair[0], pair[1], values[i])
		}
		text := fmt.Sprintf("%s(check-thm (implies (and (member x '%s) (member y '%[2]s)) (equal %s (cond %s))))", definitions, domain, term, &table)
		result := answer(t, text, 0)
		if result.Verdict != want || want == thm.False && fmt.Sprint(result.Values) != fmt.Sprint(pairs[spoiled]) {
			t.Fatalf("%s: %s at %v, want %s", term, result.Verdict, result.Values, want)
		}
	}
}

// beyond has values that are too deep, too large or too strange for small limits.
const beyond = `(nil a b zz 1 -1 0 5 37 -41 1000 "s" "u" (1 2 3 4 5 6) (1 2 3 4 5 7) (a a a a a . 9) ((((7)))) (-30 40 "s"))`

// TestNothingFalseIsProvedAtSmallLimits makes conjectures that such values refute,
// with the term in each place that the translation treats in its own way.
func TestNothingFalseIsProvedAtSmallLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 7))
	list, _ := lisp.ReadValue(beyond)
	values, _ := lisp.Items(list)
	pin := func(term string, v lisp.Value) string {
		if strings.Contains(v.String(), `"`) { // which no term can have
			return fmt.Sprintf("(not (symbolp %s))", term)
		}
		return fmt.Sprintf("(equal %s '%v)", term, v)
	}
	shapes := []string{
		"(check-thm (implies (and %[1]s %[2]s) nil))",
		"(check-thm (implies %[2]s (not %[1]s)))",
		"(check-thm (let ((z %[1]s)) (implies (and z %[2]s) nil)))",
		"(defun claim (z) (implies z nil)) (check-thm (implies %[2]s (claim %[1]s)))",
		"(check-thm (implies (if %[1]s %[2]s (equal 1 2)) nil))",
		"(check-thm (implies (or (equal 1 2) (let ((z %[1]s)) (and %[2]s z))) nil))",
	}
	for n := range 3000 {
		term, x, y := randomTerm(random, 1+random.IntN(3)), values[random.IntN(len(values))], values[random.IntN(len(values))]
		if n%4 == 0 {
			y = x
		}
		text := fmt.Sprintf(shapes[n%len(shapes)], pin(term, evaluator(t, term)(x, y)), "(and "+pin("x", x)+pin("y", y)+")")
		limits := thm.Limits{Depth: 1 + random.IntN(3), Width: 2 + random.IntN(3), Identities: random.IntN(2) == 0}
		if proved, vacuous := thm.At(t.Context(), load(t, definitions+text), limits); proved || vacuous {
			t.Fatalf("%s at %+v: proved %t, vacuous %t", text, limits, proved, vacuous)
		}
	}
}

// confirm has ACL2 evaluate terms, each of which must be true, after the events.
func confirm(t *testing.T, acl2, events string, terms []string) {
	script := "(set-guard-checking :none)\n(set-ignore-ok t)\n" + events
	for i, term := range terms {
		script += fmt.Sprintf("(cw \"~%%~s0 %d~%%\" (if %s \"agrees\" \"differs\"))\n", i, term)
	}
	// Debian's acl2 prints errors for ever if its input ends or its output is closed.
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	command := exec.CommandContext(t.Context(), acl2)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(script+"(good-bye)\n"), log, log
	if err := command.Run(); err != nil {
		t.Fatal(err)
	}
	out := read(t, log.Name())
	for i, term := range terms {
		if !strings.Contains(out, fmt.Sprintf("\nagrees %d\n", i)) {
			t.Fatalf("ACL2 does not confirm %.2000s\n%s", term, out[max(0, len(out)-1500):])
		}
	}
}

func TestACL2ConfirmsTheEvaluator(t *testing.T) {
	acl2, random := needs.Program(t, "acl2"), rand.New(rand.NewPCG(12, 12))
	var terms []string
	for range 300 {
		term := randomTerm(random, 3)
		pairs, values := valuesOf(t, term)
		for range 3 {
			i := random.IntN(len(pairs))
			terms = append(terms, fmt.Sprintf("(let ((x '%v) (y '%v)) (equal %s '%v))", pairs[i][0], pairs[i][1], term, values[i]))
		}
	}
	confirm(t, acl2, definitions, terms)
}

func TestACL2ConfirmsTheCounterexamples(t *testing.T) {
	acl2, paths := needs.Program(t, "acl2"), map[string]int{"../../examples/theorems/rat.lisp": 1}
	for path, verdict := range listed(t) {
		if verdict == thm.False {
			paths[path] = 0
		}
	}
	for path, form := range paths {
		text := read(t, path)
		var bindings []string
		for i, value := range answer(t, text, form).Values {
			bindings = append(bindings, fmt.Sprintf("(%v '%v)", load(t, text).Conjectures[form].Variables[i].Name, value))
		}
		parts := regexp.MustCompile(`(?m)^\(check-thm`).Split(text, -1)
		confirm(t, acl2, parts[0], []string{fmt.Sprintf("(let (%s) (not %s)", strings.Join(bindings, " "), parts[1+form])})
	}
}
