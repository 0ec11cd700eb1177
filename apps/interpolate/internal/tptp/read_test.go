package tptp

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/format"
)

const (
	smallProblem = `% A comment.
vampire(symbol, function, a, 0, left).
vampire(option, time_limit, 10).
vampire(left_formula).
fof(one, axiom, ![X]: ?[Y]: ('a b'(X) => r(X,f(Y))), file('x.p', one), [useful]).
cnf(2, hypothesis, 'a b'(a) | X != a). /* another
comment */ vampire(end_formula).
vampire(right_formula).
fof(goal, conjecture, ?[X,Y]: r(X,Y)).
`
	smallProof = `# SZS output start CNFRefutation
fof(c1, conjecture, p, file('x.p', goal)).
cnf(2, axiom, q(X) | p).
cnf(c3, plain, $false, inference(cn, [status(thm)], [inference(rw, [], [c1, 2:[bind(X, $fot(a))]]), c1, theory(equality)]), ['proof']).
`
)

func mustRead(t *testing.T, s *Store, text string) *Node {
	t.Helper()
	f, err := s.ReadFormula("f", strings.NewReader(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f
}

func TestFormulasMeanWhatTPTPSays(t *testing.T) {
	for text, want := range map[string]string{
		"![X]: p(X) & q":                   "(![X]: p(X)) & q",
		"~ p | q":                          "(~p) | q",
		"~ a = b":                          "a != b",
		"![X]: X = a | q":                  "(![X]: (X = a)) | q",
		"![X]: ?[X]: p(X)":                 "![Y]: ?[Z]: p(Z)",
		"![X]: (?[X]: p(X) & p(X))":        "![Y]: ((?[Z]: p(Z)) & p(Y))",
		"![X,Y]: r(X,Y)":                   "![Y]: ![X]: r(Y,X)",
		"'p'('a')":                         "p(a)",
		"cnf(c, axiom, r(X,Y) | ~r(Y,Z)).": "![X,Y,Z]: (r(X,Y) | ~r(Y,Z))",
	} {
		if s := NewStore(); mustRead(t, s, text) != mustRead(t, s, want) {
			t.Errorf("%s is read as %v, and not as %s", text, mustRead(t, s, text), want)
		}
	}
	s := NewStore()
	if symbols := Symbols(mustRead(t, s, "p(p) & p & p(p(p),'P') & '$true'")); len(symbols) != 7 {
		t.Errorf("symbols of another kind or arity must differ, but there are just %v", symbols)
	}
}

func describe(text string) (string, error) {
	p, err := ReadProblem("p", strings.NewReader(text))
	if err != nil {
		return "", err
	}
	var sides []string
	for symbol, side := range p.Sides {
		sides = append(sides, fmt.Sprintf("%v:%d", symbol, side))
	}
	return fmt.Sprint(p.Inputs, slices.Sorted(slices.Values(sides))), nil
}

func TestProblemAsPeopleSaveIt(t *testing.T) {
	const want = "[{one left ![X1]: ?[X2]: (~'a b'(X1) | r(X1,f(X2))) false} {2 left ![X1]: ('a b'(a) | X1 != a) false} {goal right ~?[X1,X2]: r(X1,X2) true}] ['a b':1 a:1 f:1 r:3]"
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	fmt.Fprint(packer, smallProblem)
	packer.Close()
	for name, text := range map[string]string{
		"clean":            smallProblem,
		"BOM":              "\ufeff" + smallProblem,
		"UTF-16":           "\xff\xfe" + strings.Join(strings.Split(smallProblem, ""), "\x00") + "\x00",
		"CRLF":             strings.ReplaceAll(smallProblem, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(smallProblem, "\n", "\r"),
		"no final newline": strings.TrimSpace(smallProblem),
		"gzip":             packed.String(),
	} {
		if got, err := describe(text); got != want {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
	if _, err := describe(packed.String()[:packed.Len()-1]); err == nil {
		t.Error("a compressed file that is cut short was read")
	}
}

func TestFaultsHaveAPlaceAndACause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                            "the problem has no formulas",
		"fof(a, axiom, p & q | r).":                   `p:2:21: parentheses must say what this "|" joins`,
		"fof(a, axiom, p => q => r).":                 "parentheses must say",
		"fof(a, axiom, ![X]: p(X) & p(X)).":           "p:2:30: no quantifier binds X",
		"fof(a, axiom, ![X]: X).":                     "the variable X stands where a formula must",
		"fof(a, axiom, 1 != 2).":                      "numbers and distinct objects",
		`fof(a, axiom, "a" != "b").`:                  "numbers and distinct objects",
		"fof(a, axiom, $less(a,b)).":                  "$less is not supported",
		"fof(a, axiom, ![X:$i]: p(X)).":               "typed variables",
		"tff(a, axiom, p).":                           "tff is not supported",
		"include('a.ax').":                            "include is not supported",
		"fof(a, type, p).":                            `the role "type" is not supported`,
		"fof(a, conjecture, p). fof(b,conjecture,q).": "a second conjecture",
		"fof(a, axiom, p)":                            `expected ".", not the end of the file`,
		"fof(a, axiom, 'p).":                          "quotation is not closed",
		"/* fof(a, axiom, p).":                        "comment is not closed",
		"vampire(end_formula). fof(a, axiom, p).":     `"a" is on neither side`,
		"vampire(middle_formula).":                    "is not supported",
		"vampire(symbol,predicate,p,0,right). fof(a, axiom, p).": `"p" is declared right, but a formula on the left has it`,
		"fof(a, axiom, " + strings.Repeat("~", 1<<20):            "nests too deeply",
		"fof(a, axiom, " + strings.Repeat("f(", 1<<20):           "nests too deeply",
		"fof(a, axiom, ![" + strings.Repeat("X,", 1<<20):         "nests too deeply",
		"fof(a, axiom, p, " + strings.Repeat("[", 1<<20):         "nests too deeply",
	} {
		if _, err := describe("vampire(left_formula).\n" + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", text, err, want)
		}
	}
}

func TestProofKeepsWhatEachStepCites(t *testing.T) {
	steps, err := NewStore().ReadProof("proof", strings.NewReader(smallProof))
	if got, want := fmt.Sprint(steps), "[{c1 2 ~p [] goal} {2 3 ![X1]: (q(X1) | p) [] 2} {c3 4 $false [c1 2] }]"; got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := NewStore().ReadProof("proof", strings.NewReader(smallProof+smallProof)); err == nil || err.Error() != `proof:6:5: a second step is named "c1"` {
		t.Errorf("got %v", err)
	}
}

// requireSane asks that a fault has a place, or else that each formula is closed and survives a round trip.
func requireSane(t *testing.T, s *Store, text string, formulas []*Node, err error) {
	if err != nil {
		if fault, ok := errors.AsType[*format.InputError](err); !ok || fault.Position.Line > int64(len(text))+1 && isPlain(text) {
			t.Fatalf("%v has no place in the file", err)
		}
		return
	}
	for _, f := range formulas {
		again, err := s.ReadFormula("again", strings.NewReader(fmt.Sprintf("fof(f, plain, %v).", f)))
		if _, tooDeep := errors.AsType[*format.LimitError](err); f.HasVariables || f.loose > 0 || !tooDeep && (err != nil || again != f) {
			t.Fatalf("%v is read back as %v, %v", f, again, err)
		}
	}
}

// isPlain tells most texts from compressed ones, which may have more lines than bytes.
func isPlain(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > '~' })
}

func FuzzProblem(f *testing.F) {
	f.Add(smallProblem)
	f.Add(`vampire(right_formula). fof(a, axiom, ('\\\'' <~> ~$true) ~& (a = b <= $false)).`)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ReadProblem("p", strings.NewReader(text))
		requireSane(t, p.Store, text, p.Formulas(Shared), err)
	})
}

func FuzzProof(f *testing.F) {
	f.Add(smallProof)
	f.Fuzz(func(t *testing.T, text string) {
		s := NewStore()
		steps, err := s.ReadProof("proof", strings.NewReader(text))
		var formulas []*Node
		for _, step := range steps {
			formulas = append(formulas, step.Formula)
		}
		requireSane(t, s, text, formulas, err)
	})
}

func FuzzFormula(f *testing.F) {
	f.Add("fof(interpolant, plain, ?[X]: ![Y]: X = Y).")
	f.Add("~(p ~| q) <=> ![X,X]: r(X,f(X)).")
	f.Fuzz(func(t *testing.T, text string) {
		s := NewStore()
		formula, err := s.ReadFormula("f", strings.NewReader(text))
		requireSane(t, s, text, []*Node{formula}, err)
	})
}
