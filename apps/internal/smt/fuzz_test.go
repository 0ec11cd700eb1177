package smt_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/apps/internal/smt"
	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/smtlib"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format"
)

// damage changes a word or a line, or puts a piece of the text in the place of another.
func damage(r *rand.Rand, text string) string {
	places := token.FindAllStringIndex(text, -1)
	at, from := pick(r, places...), pick(r, places...)
	piece := pick(r, text[from[0]:from[1]], "("+text[from[0]:from[1]]+")", "", "()", ")", "(", "_", "!", "as", "let", ":named", `""`, "0", "#b1", "4294967296")
	return pick(r, changeWord(r, text), changeLine(r, text), text[:at[0]]+piece+text[at[1]:], text[:at[0]]+piece+text[at[1]:])
}

// readScript reads to the end or the first fault. It returns the script as it was at its last query, too.
func readScript(file io.Reader) (s *smtlib.Script, formulas []term.Term, err error) {
	for s = smtlib.NewScript("script", file); err == nil; {
		var command smtlib.Command
		if command, err = s.Next(); err == nil && command.IsQuery() {
			formulas = s.Formulas(command)
		}
	}
	return s, formulas, err
}

// scriptHolds says that any text is read the same in pieces, that a fault has a place, and that the evaluator gives each term a value of its sort.
func scriptHolds(t *testing.T, text string) {
	s, formulas, err := readScript(strings.NewReader(text))
	again, _, errAgain := readScript(iotest.OneByteReader(strings.NewReader(text)))
	if err.Error() != errAgain.Error() || s.Terms.Size() != again.Terms.Size() {
		t.Fatalf("at once %v, and by bytes %v\n%s", err, errAgain, text)
	}
	if fault, ok := errors.AsType[*format.InputError](err); err != io.EOF && (!ok || fault.Position.Line < 1 || fault.Column < 1) {
		t.Fatalf("%v has no place\n%s", err, text)
	}
	values := term.NewEvaluator(s.Terms, nil)
	for _, formula := range formulas {
		if s.Terms.Sort(formula) != term.Bool {
			t.Fatalf("an assertion is not Boolean\n%s", text)
		}
		values.Value(formula)
	}
	for part := range term.Term(min(s.Terms.Size(), 10_000)) {
		if sort := s.Terms.Sort(part); sort.Width() < 1000 && !sort.Has(values.Value(part)) {
			t.Fatalf("a term of sort %s has the value %v\n%s", s.Terms.SortName(sort), values.Value(part), text)
		}
	}
}

func FuzzScript(f *testing.F) {
	for seed := range 2 * len(logics) {
		f.Add(generate(seed).String())
	}
	f.Fuzz(scriptHolds)
}

func TestDamagedScripts(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*scripts; seed++ {
		text, r := generate(seed).String(), rand.New(rand.NewPCG(uint64(seed), 2))
		for range 3 {
			scriptHolds(t, damage(r, text))
		}
	}
}

// These differ only in a constant. They have every sort, so that any kind of model or lemma may be tried on them.
const (
	everySort = `(declare-sort U 0) (declare-const u U) (declare-const v (_ BitVec 2)) (declare-const x Real) (declare-const i Int) (declare-const j Int)
(declare-fun f (Int Bool) U) (declare-fun g (U) Real)
(assert (= u (f i (< x 1.5))))
(assert (< (g u) x (g (f j true)) 1))
(assert (= (bvult v #b01) (distinct v #b11) (< (* 2 j) (+ (* 2 i) 1))))
(assert (= v #b00))
`
	satisfiable   = everySort + "(assert (< (* 3 i) (+ (* 3 j) 4))) (check-sat)"
	unsatisfiable = everySort + "(assert (< (* 3 i) (+ (* 3 j) 3))) (check-sat)"
)

// fileHolds says that no text shows the wrong answer for either script, and that each is refused in a way that the command can report.
func fileHolds(t *testing.T, text string) {
	for script, wrong := range map[string]smt.Status{satisfiable: smt.Unsat, unsatisfiable: smt.Sat} {
		status, err := checkFile(script, 0, text)
		_, invalid := errors.AsType[certificate.Invalid](err)
		_, rejected := errors.AsType[*check.Rejection](err)
		_, malformed := errors.AsType[*format.InputError](err)
		_, limited := errors.AsType[*format.LimitError](err)
		if status == wrong || (status == "") != (invalid || rejected || malformed || limited) {
			t.Fatalf("%q, %v\n%s", status, err, text)
		}
	}
}

func certified(t testing.TB, script string, want smt.Status) string {
	status, text := certify(t, script)
	if status != want {
		t.Fatalf("%s, not %s", status, want)
	}
	return text
}

func FuzzModel(f *testing.F) {
	f.Add(certified(f, satisfiable, smt.Sat))
	f.Add("(model (declare-fun U!val!0 () U) (define-fun u () U U!val!0) (define-fun g ((a U)) Real (ite (= a u) (k 1) 0.5)) (define-fun k ((n Int)) Real (- 1.0)))")
	f.Fuzz(fileHolds)
}

func FuzzCertificate(f *testing.F) {
	f.Add(certified(f, unsatisfiable, smt.Unsat))
	for _, text := range released(f) {
		f.Add(text[:min(len(text), 2000)])
	}
	f.Fuzz(fileHolds)
}

func TestDamagedModelsAndCertificates(t *testing.T) {
	r := rand.New(rand.NewPCG(uint64(*firstSeed), 3))
	for _, text := range []string{certified(t, satisfiable, smt.Sat), certified(t, unsatisfiable, smt.Unsat)} {
		for range *scripts {
			fileHolds(t, damage(r, text))
		}
	}
}
