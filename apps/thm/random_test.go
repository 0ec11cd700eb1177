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
(defun slide (x n) (ash x (min (ifix n) 50)))
`

// domain is what each of the variables x and y ranges over.
const domain = "(nil t a -3 -1 0 2 (1) (2 . a) ((0) nil -2))"

// A vocabulary lists functions by their number of arguments.
type vocabulary [4][]string

var (
	core = vocabulary{
		1: strings.Fields("car cdr consp symbolp integerp - not atom null natp nfix zp len true-listp total list + *"),
		2: strings.Fields("cons equal + - * < <= > >= and or implies iff append member nth keep pick"),
		3: strings.Fields("if and or +"),
	}
	library = vocabulary{
		1: strings.Fields("lognot abs evenp - integerp length reverse total"),
		2: strings.Fields("floor mod floor mod ceiling truncate rem logand logand logior logxor slide slide logbitp max + * < equal implies"),
		3: strings.Fields("if logand"),
	}
)

func (v vocabulary) randomTerm(random *rand.Rand, depth int) string {
	if depth == 0 || random.IntN(8) == 0 {
		return strings.Fields("x x x x y y y nil t 0 1 -2 7 'a '(1) '(a)")[random.IntN(16)]
	}
	term := func() string { return v.randomTerm(random, depth-1) }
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
	text := "(" + v[arity][random.IntN(len(v[arity]))]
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
	for n := range 150 {
		words := core
		if n >= 120 {
			words = library
		}
		term := words.randomTerm(random, 3)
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

// pin returns a term that is true if the given one has the value. No term can have a string, so
// for one it says only that the value is an atom of none of the kinds that a term can have.
func pin(term string, v lisp.Value) string {
	if !strings.Contains(v.String(), `"`) {
		return fmt.Sprintf("(equal %s '%v)", term, v)
	}
	if cons, ok := v.(*lisp.Cons); ok {
		return fmt.Sprintf("(let ((v %s)) (and (consp v) %s %s))", term, pin("(car v)", cons.Car), pin("(cdr v)", cons.Cdr))
	}
	return fmt.Sprintf("(let ((v %s)) (not (or (consp v) (symbolp v) (integerp v))))", term)
}

func smallLimits(random *rand.Rand) thm.Limits {
	either := func() bool { return random.IntN(2) == 0 }
	return thm.Limits{Depth: 1 + random.IntN(3), Width: 2 + random.IntN(3), Identities: either(), InnerBounds: either(), Narrow: either()}
}

// TestNothingFalseIsProvedAtSmallLimits makes conjectures that such values refute,
// with the term in each place that the translation treats in its own way.
func TestNothingFalseIsProvedAtSmallLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 7))
	list, _ := lisp.ReadValue(beyond)
	values, _ := lisp.Items(list)
	shapes := []string{
		"(check-thm (implies (and %[1]s %[2]s) nil))",
		"(check-thm (implies %[2]s (not %[1]s)))",
		"(check-thm (let ((z %[1]s)) (implies (and z %[2]s) nil)))",
		"(defun claim (z) (implies z nil)) (check-thm (implies %[2]s (claim %[1]s)))",
		"(check-thm (implies (if %[1]s %[2]s (equal 1 2)) nil))",
		"(check-thm (implies (or (equal 1 2) (let ((z %[1]s)) (and %[2]s z))) nil))",
		"(check-thm (and (implies (and %[1]s %[2]s) nil) t))",
		"(check-thm (and (implies (and (equal x y) (pick x y) (not %[2]s)) t) (implies %[2]s (not %[1]s))))",
		"(check-thm (not (and %[2]s (implies (not %[1]s) nil))))",
	}
	for n := range 5000 {
		words, lies := core, func() bool { return n%5 == 0 && random.IntN(4) == 0 }
		if n >= 3500 {
			words = library
		}
		term, x, y := words.randomTerm(random, 1+random.IntN(3)), values[random.IntN(len(values))], values[random.IntN(len(values))]
		if n%4 == 0 {
			y = x
		}
		text := fmt.Sprintf(shapes[n%len(shapes)], pin(term, evaluator(t, term)(x, y)), "(and "+pin("x", x)+pin("y", y)+")")
		limits := smallLimits(random)
		if proved, vacuous := thm.Misled(t.Context(), load(t, definitions+text), limits, lies); proved || vacuous {
			t.Fatalf("%s at %+v: proved %t, vacuous %t", text, limits, proved, vacuous)
		}
	}
}

// runACL2 returns what ACL2 prints for a script, which it runs with no regard to guards.
func runACL2(t *testing.T, acl2, script string) string {
	script = "(set-guard-checking :none)\n(set-ignore-ok t)\n" + script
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
	return read(t, log.Name())
}

// confirm has ACL2 evaluate terms, each of which must be true, after the events.
func confirm(t *testing.T, acl2, events string, terms []string) {
	script := events
	for i, term := range terms {
		script += fmt.Sprintf("(cw \"~%%~s0 %d~%%\" (if %s \"agrees\" \"differs\"))\n", i, term)
	}
	out := runACL2(t, acl2, script)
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
		term := core.randomTerm(random, 3)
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
