package interpolate_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/internal/smt/search/interpolant"
	"github.com/lratify/lratify/apps/interpolate"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/internal/needs"
)

var (
	scriptSplits = flag.Int("scripts", 140, "how many random splits of unsatisfiable scripts to try")
	firstScript  = flag.Int("first", 0, "the seed of the first")
)

// A splitScript has parts, each with symbols of its own and some that it shares with the next.
type splitScript struct {
	*rand.Rand
	logic, sort  string
	declarations string
	parts        [][]string // their assertions
}

func (s *splitScript) pick(words string) string {
	choices := strings.Fields(words)
	return choices[s.IntN(len(choices))]
}

func (s *splitScript) numeral(most int) string {
	n := s.IntN(2*most+1) - most
	if n < 0 {
		return fmt.Sprintf("(- %d)", -n)
	}
	return fmt.Sprint(n)
}

func (s *splitScript) variable(part int) string {
	if s.IntN(2) == 0 {
		return fmt.Sprintf("own%d%s", part, s.pick("a b"))
	}
	return fmt.Sprintf("shared%d%s", min(max(part-s.IntN(2), 0), len(s.parts)-2), s.pick("a b"))
}

func (s *splitScript) term(part, depth int) string {
	inner := func() string { return s.term(part, depth-1) }
	switch choice := s.IntN(12); {
	case depth == 0:
	case choice < 5 && strings.Contains(s.logic, "UF"):
		return []string{"(f " + inner() + ")", "(f " + inner() + ")", "(f " + s.variable(part) + ")", "(g " + inner() + " " + inner() + ")",
			fmt.Sprintf("(h%d %s)", part, inner())}[choice]
	case choice == 5 && s.IntN(2) == 0:
		return "(ite " + s.atom(part, depth-1) + " " + inner() + " " + inner() + ")"
	case choice == 5 && strings.Contains(s.logic, "UF"):
		return "(of " + s.atom(part, 0) + ")"
	case s.sort == "U":
	case choice == 6:
		return "(" + s.pick("+ -") + " " + inner() + " " + inner() + ")"
	case choice == 7:
		return "(+ " + inner() + " " + s.numeral(2) + ")"
	case choice == 8:
		return "(* " + s.pick("2 2 3 5") + " " + inner() + ")"
	case choice == 9 && s.sort == "Int" && s.IntN(3) == 0:
		return "(" + s.pick("div mod") + " " + inner() + " " + s.pick("2 3") + ")"
	}
	return s.variable(part)
}

func (s *splitScript) atom(part, depth int) string {
	switch {
	case s.IntN(20) == 0:
		return "p"
	case strings.HasSuffix(s.logic, "DL"):
		return fmt.Sprintf("(%s (- %s %s) %s)", s.pick("<= <= < >= = distinct"), s.variable(part), s.variable(part), s.numeral(3))
	case strings.Contains(s.logic, "UF") && s.IntN(6) == 0:
		return "(P " + s.term(part, depth) + ")"
	case s.sort == "U":
		return "(" + s.pick("= = = distinct") + " " + s.term(part, depth) + " " + s.term(part, depth) + ")"
	}
	return "(" + s.pick("<= <= < = = distinct") + " " + s.term(part, depth) + " " + s.term(part, depth) + ")"
}

func (s *splitScript) formula(part int) string {
	atom := func() string { return s.atom(part, s.IntN(3)) }
	switch choice := s.IntN(8); {
	case choice < 2:
		return "(" + s.pick("or or => xor") + " " + atom() + " " + atom() + ")"
	case choice < 4 && s.sort != "U" && !strings.HasSuffix(s.logic, "DL"):
		// An equality that only arithmetic can see, and a remainder. Both make the search add atoms across the sides.
		own, other := fmt.Sprintf("own%d%s", part, s.pick("a b")), s.variable(part)
		if choice == 2 && s.sort == "Int" {
			return fmt.Sprintf("(<= %s (- %s (* %s %s)) %s)", s.pick("0 1"), other, s.pick("2 3 4 6"), own, s.pick("1 1 2"))
		}
		return fmt.Sprintf("(<= %s %s %s)", other, own, s.pick(other+" "+s.variable(part)))
	case choice == 4:
		return "(not " + atom() + ")"
	}
	return atom()
}

func (s *splitScript) satisfiable(t *testing.T, formulas ...string) bool {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	script := s.declarations + "(assert (and true " + strings.Join(formulas, " ") + ")) (check-sat)"
	result, err := solve.Script(ctx, "script", strings.NewReader(script), solve.ScriptOptions{Respond: func(string) error { return nil }})
	if err != nil && ctx.Err() == nil {
		t.Fatal(err)
	}
	return result.Last != solve.Unsat
}

// randomSplit adds assertions until they have no model. Each part alone keeps one, or the interpolants would be constants.
func randomSplit(t *testing.T, seed int) *splitScript {
	logics := strings.Fields("QF_UF QF_LRA QF_LIA QF_IDL QF_RDL QF_UFLRA QF_UFLIA")
	s := &splitScript{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), logic: logics[seed%len(logics)], sort: "Real"}
	s.parts = make([][]string, 2+s.IntN(4)/3*(1+s.IntN(2)))
	if s.declarations = "(set-logic " + s.logic + ")\n(declare-const p Bool)"; s.logic == "QF_UF" {
		s.sort, s.declarations = "U", s.declarations+"(declare-sort U 0)"
	} else if strings.Contains(s.logic, "I") {
		s.sort = "Int"
	}
	declare := func(text string) { s.declarations += strings.ReplaceAll(text, "SORT", s.sort) + "\n" }
	for i := range s.parts {
		declare(strings.ReplaceAll("(declare-const ownNa SORT) (declare-const ownNb SORT) (declare-const sharedNa SORT) (declare-const sharedNb SORT)", "N", fmt.Sprint(i)))
		if strings.Contains(s.logic, "UF") {
			declare(fmt.Sprintf("(declare-fun h%d (SORT) SORT)", i))
		}
	}
	if strings.Contains(s.logic, "UF") {
		declare("(declare-fun f (SORT) SORT) (declare-fun g (SORT SORT) SORT) (declare-fun P (SORT) Bool) (declare-fun of (Bool) SORT)")
	}
	for round := 1; ; round++ {
		if round%12 == 0 { // the parts have settled on values that agree
			clear(s.parts)
		}
		for part := range s.parts {
			if more := append(s.parts[part], s.formula(part), s.formula(part)); s.satisfiable(t, more...) {
				s.parts[part] = more
			}
		}
		if !s.satisfiable(t, slices.Concat(s.parts...)...) {
			return s
		}
	}
}

func (s *splitScript) part(i int) string {
	return "(and true " + strings.Join(s.parts[i], "\n  ") + ")"
}

func (s *splitScript) String() string {
	text, names := s.declarations, ""
	for i := range s.parts {
		text, names = text+fmt.Sprintf("(assert (! %s :named P%d))\n", s.part(i), i), names+fmt.Sprint(" P", i)
	}
	return text + "(check-sat)\n(get-interpolants" + names + ")\n"
}

// unshared returns a symbol of an interpolant that the parts before a place and those after it do not both have, or "".
func (s *splitScript) unshared(formula string, place int) string {
	symbols := func(parts ...[]string) []string {
		return regexp.MustCompile(`\b(own\w+|shared\w+|h\d|[fgpP]|of)\b`).FindAllString(strings.Join(slices.Concat(parts...), " "), -1)
	}
	before, after := symbols(s.parts[:place]...), symbols(s.parts[place:]...)
	for _, symbol := range symbols([]string{formula}) {
		if !slices.Contains(before, symbol) || !slices.Contains(after, symbol) {
			return symbol
		}
	}
	return ""
}

func scriptProblem(text string) interpolate.Problem {
	return interpolate.Problem{Input: certify.Nowhere([]byte(text)), Language: interpolate.SMTLIB}
}

// interpolantsOf returns the lines that are written for a script.
func interpolantsOf(ctx context.Context, script string) (lines []string, _ error) {
	result, err := scriptProblem(script).Run(ctx, interpolate.ProblemOptions{Place: func(data []byte) bundle.Input {
		lines = strings.Split(strings.TrimSpace(string(data)), "\n")
		return certify.Nowhere(data)
	}})
	if err == nil && result.Satisfiable {
		err = errors.New("the parts have a common model")
	}
	return lines, err
}

// Run has checked each interpolant, but with the reader that has read the problem. z3 shares nothing with it.
func TestZ3ConfirmsInterpolantsOfRandomSplits(t *testing.T) {
	z3, cuts, undecided, withQuotients := needs.Program(t, "z3"), 0, 0, 0
	for first, end := *firstScript, *firstScript+*scriptSplits; first < end; first += 200 {
		var questions strings.Builder
		var asked []string
		for seed := first; seed < min(first+200, end); seed++ {
			s := randomSplit(t, seed)
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			lines, err := interpolantsOf(ctx, s.String())
			if cancel(); errors.Is(err, interpolant.ErrCut) {
				cuts++
				continue
			} else if err != nil || len(lines) != len(s.parts)-1 {
				t.Errorf("seed %d: %v, with %q for\n%v", seed, err, lines, s)
				continue
			}
			if strings.Contains(strings.Join(lines, ""), "(div") {
				withQuotients++
			}
			lines = slices.Concat([]string{"true"}, lines, []string{"false"})
			fmt.Fprint(&questions, "(push)", s.declarations[strings.Index(s.declarations, "\n"):])
			for i := range s.parts {
				if symbol := s.unshared(lines[i], i); symbol != "" {
					t.Errorf("seed %d: %s has %s", seed, lines[i], symbol)
				}
				fmt.Fprintf(&questions, "(push) (assert (and %s %s (not %s))) (check-sat) (pop)\n", lines[i], s.part(i), lines[i+1])
				asked = append(asked, fmt.Sprintf("seed %d, part %d", seed, i))
			}
			questions.WriteString("(pop)\n")
		}
		command := exec.CommandContext(t.Context(), z3, "-in", "-t:20000")
		command.Stdin = strings.NewReader(questions.String())
		output, err := command.Output()
		answers := strings.Fields(string(output))
		if err != nil || len(answers) != len(asked) {
			t.Fatalf("z3: %v: %s", err, strings.ReplaceAll(string(output), "unsat\n", ""))
		}
		for i, answer := range answers {
			if answer == "unknown" {
				undecided++
				t.Logf("%s: z3 gives up", asked[i])
			} else if answer != "unsat" {
				t.Errorf("%s: z3 says %s", asked[i], answer)
			}
		}
	}
	t.Logf("of %d, %d have quotients and %d would need too large a cut; z3 gave up on %d implications", *scriptSplits, withQuotients, cuts, undecided)
	if 100*(cuts+undecided) > *scriptSplits {
		t.Error("too many are left open")
	}
}

// Each of these makes the search add an atom with symbols of both sides' own.
func TestMixedAtoms(t *testing.T) {
	for _, c := range []struct{ name, sort, a, b, want string }{
		{"congruence", "U", "(and (= a x) (P (f a)))", "(and (= b x) (not (P (f b))))", "(P (f x))"},
		{"an equality of reals", "Real", "(and (<= x a y) (P a))", "(and (<= y b x) (not (P b)))", "(=> (<= y x) (and (= x y) (P x)))"},
		{"an equality of multiples", "Real", "(and (= x (* 3 a)) (P (+ a 1)))", "(and (= (* 3 b) (+ x 3)) (not (P b)))", "(P (+ (/ x 3) 1))"},
		{"parity", "Int", "(= x (* 2 a))", "(= x (+ (* 2 b) 1))", "(= (mod x 2) 0)"},
		{"an equality of halves", "Int", "(and (= x (* 2 a)) (P a))", "(and (= x (* 2 b)) (not (P b)))", "(=> (= (mod x 2) 0) (P (div x 2)))"},
		{"remainders", "Int", "(<= 0 (- x (* 7 a)) 2)", "(<= 3 (- x (* 7 b)) 6)", "(<= (mod x 7) 2)"},
		{"large remainders", "Int", "(<= 0 (- x (* 1000 a)) 499)", "(<= 500 (- x (* 1000 b)) 999)", "(< (mod x 1000) 500)"},
	} {
		s := splitScript{parts: [][]string{{c.a}, {c.b}}}
		s.declarations = strings.ReplaceAll(`(declare-sort U 0) (declare-const a S) (declare-const b S) (declare-const x S) (declare-const y S)
			(declare-fun f (S) S) (declare-fun P (S) Bool)`, "S", c.sort)
		lines, err := interpolantsOf(t.Context(), s.String())
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		// Where neither side can hold, an interpolant is free.
		relevant := "true"
		if c.name == "an equality of halves" {
			relevant = "(= (mod x 2) 0)"
		}
		if s.satisfiable(t, relevant, "(distinct "+lines[0]+" "+c.want+")") || len(lines[0]) > 150 {
			t.Errorf("%s: got %s, want %s", c.name, lines[0], c.want)
		}
	}
}

// A wrong interpolant is an easy mistake to make, and the check must be exact on both sides of it.
func TestCheckAgreesWithTheDefinition(t *testing.T) {
	accepted, refused := 0, 0
	for seed := range 60 {
		s := randomSplit(t, seed)
		if len(s.parts) > 2 {
			continue
		}
		lines, err := interpolantsOf(t.Context(), s.String())
		if err != nil {
			t.Fatal(err)
		}
		for _, candidate := range []string{"(or " + lines[0] + " " + s.atom(0, 1) + ")", "(and " + lines[0] + " " + s.atom(1, 1) + ")", "(not " + lines[0] + ")", lines[0]} {
			want := s.unshared(candidate, 1) == "" && !s.satisfiable(t, s.part(0), "(not "+candidate+")") && !s.satisfiable(t, s.part(1), candidate)
			_, err := scriptProblem(s.String()).Check(t.Context(), certify.Nowhere([]byte(candidate)), interpolate.ProblemOptions{})
			if want && err != nil || !want && !errors.Is(err, certify.ErrFalse) {
				t.Errorf("seed %d: %s is an interpolant: %v, but got %v", seed, candidate, want, err)
			}
			if refused++; want {
				accepted, refused = accepted+1, refused-1
			}
		}
	}
	if accepted < 45 || refused < 45 {
		t.Errorf("%d were accepted and %d refused", accepted, refused)
	}
}

func FuzzScriptInterpolants(f *testing.F) {
	const problem = "(declare-const x Int) (declare-const y Int) (assert (! (< x y 0) :named A)) (assert (! (> x (- 9)) :named B)) (get-interpolants A B)"
	f.Add("(< x 0)")
	f.Add("unsat\n((let ((z x)) (! (< z 0) :named A)))")
	f.Add("(define-fun I () Bool A) B")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := scriptProblem(problem).Check(t.Context(), certify.Nowhere([]byte(text)), interpolate.ProblemOptions{}); err == nil {
			t.Fatalf("%q is taken for an interpolant of parts that have a common model", text)
		}
	})
}

// There are 2⁴⁰ paths, and so this ends only if they share their proof.
func TestSequenceThroughDiamonds(t *testing.T) {
	const n = 40
	script, parts := "(declare-const x0 Int) (declare-const y0 Int) (assert (! (= x0 y0) :named start))", "start"
	for i := 1; i <= n; i++ {
		script += fmt.Sprintf(`(declare-const x%d Int) (declare-const y%[1]d Int) (assert (! (or
			(and (= x%[1]d (+ x%[2]d %[1]d)) (= y%[1]d (+ y%[2]d %[1]d)))
			(and (= x%[1]d (- x%[2]d 1)) (= y%[1]d (- y%[2]d 1)))) :named step%[1]d))`, i, i-1)
		parts += fmt.Sprint(" step", i)
	}
	script += fmt.Sprintf("(assert (! (< x%d y%[1]d) :named end)) (check-sat) (get-interpolants %s end)", n, parts)
	if lines, err := interpolantsOf(t.Context(), script); err != nil || len(lines) != n+1 {
		t.Errorf("%d formulas, %v", len(lines), err)
	}
}
