package check_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format"
)

const square = "p cnf 2 4\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0\n"

func TestFormatsAreToldApart(t *testing.T) {
	for _, c := range []struct {
		proof string
		want  check.Format
	}{
		{"5 2 0 1 2 0\n6 0 5 3 4 0\n", check.LRAT},
		{"5 3 0 0\n6 3 4 0 5 0\n7 2 0 1 2 0\n8 0 7 3 4 0\n", check.LRAT},
		{"9 1 2 0 0\n8 -1 2 0 0\n7 1 -2 0 0\n6 -1 -2 0 0\n5 2 0 8 9 0\n1 0 6 7 5 0\n", check.Trace},
		{"4 -1 -2 0 0\n3 1 -2 0 0\n2 -1 2 0 0\n1 1 2 0 0\n5 * 2 1 0\n6 * 4 5 3 0\n", check.Trace},
		{"6 0 5 3 4 0\n5 2 0 1 2 0\n1 1 2 0 0\n2 -1 2 0 0\n3 1 -2 0 0\n4 -1 -2 0 0\n", check.Trace},
		{"1 1 2 0 0\n2 -1 2 0 0\n3 1 -2 0 0\n4 -1 -2 0 0\n5 * 1 2 3 0\n6 * 5 2 4 0\n", check.Trace},
		{"o proof DRUP\n2 0\n0\n", check.DRAT},
		{"a 5 2 0\no 1 2 1 0\na 6 0 l 5 3 4 0\n", check.FRAT},
		{"c a log\no\x20\x02\x04\x00c goes on\na\x05\x04\x00c\na\x06\x00", check.FRAT},
		{"chello\x00o\x20\x02\x04\x00a\x05\x04\x00l\x02\x00r\x05\x09\x00a\x06\x00", check.FRAT},
	} {
		for _, options := range allModes {
			if result, err := run(t, square, c.proof, options); err != nil || result.Format != c.want {
				t.Errorf("%q, %s: read as %v: %v", c.proof, describe(options), result.Format, err)
			}
		}
	}
}

// Each rejection's reproducer must fail for the same cause.
func TestRejectionsOfOtherFormats(t *testing.T) {
	const originals = "1 1 2 0 0\n2 -1 2 0 0\n3 1 -2 0 0\n4 -1 -2 0 0\n"
	for _, c := range []struct{ proof, message string }{
		{"o 7 1 0\n", "proof:1: clause 7 (1): given as a clause of the formula, but it is not one"},
		{originals + "5 1 0 0\n", "proof:5: clause 5 (1): given as a clause of the formula, but it is not one"},
		{originals + "5 2 0 1 9 0\n6 0 3 4 5 0\n", "proof:5: clause 5 (2): hint 9: no live clause has that id"},
		{originals + "5 2 0 1 6 0\n6 0 3 4 5 0\n", "proof:5: clause 5 (2): antecedent 6 rests on this very clause"},
		{originals + "5 2 0 1 4 0\n6 0 3 4 5 0\n", "proof:5: clause 5 (2): the hints end without a conflict"},
		{originals + "5 7 0 1 0\n", "proof:5: clause 5 (7): the hints end without a conflict"},
		{originals + "5 2 0 1 0\n", "proof:5: clause 5 (2): the hints end without a conflict"},
		{originals + "5 * 1 2 0\n", "proof:5: the proof ends without the empty clause (lemmas: 1)"},
		{"s SATISFIABLE\nv 1 2 0\n", "proof: the model does not satisfy clause 4 (-1 -2)"},
		{"SAT\n1 9\n-9 0\n", "proof:3: the model gives variable 9 both values"},
	} {
		_, err := run(t, square, c.proof, check.Options{})
		rejection, ok := errors.AsType[*check.Rejection](err)
		if !ok || err.Error() != c.message {
			t.Errorf("%q:\n got %v\nwant %s", c.proof, err, c.message)
			continue
		}
		_, err = run(t, rejection.Reproducer.Formula, rejection.Reproducer.Proof, check.Options{})
		if again, ok := errors.AsType[*check.Rejection](err); !ok || again.Cause != rejection.Cause && rejection.Cause != check.NoEmptyClause {
			t.Errorf("%q: its reproducer %q gives %v", c.proof, *rejection.Reproducer, err)
		}
	}
}

func TestTraceOutputIsExactResolution(t *testing.T) {
	formula, _ := os.ReadFile("testdata/cases/cnf/pigeons4-messy.cnf")
	proof, _ := os.ReadFile("testdata/cases/frat/cryptominisat.frat")
	result, err := run(t, string(formula), string(proof), check.Options{Trim: true})
	if err != nil {
		t.Fatal(err)
	}
	defer result.Proof.Close()
	set := func(clause []format.Lit) []format.Lit { return slices.Compact(slices.Sorted(slices.Values(clause))) }
	clauses, last := map[uint32][]format.Lit{}, []format.Lit{0}
	for resolvent, err := range result.Proof.Resolution() {
		if err != nil {
			t.Fatal(err)
		}
		last = set(resolvent.Clause)
		clauses[uint32(resolvent.ID)] = last
		var got []format.Lit
		for i, id := range resolvent.Antecedents {
			next := clauses[uint32(id)]
			at := slices.IndexFunc(next, func(l format.Lit) bool { return slices.Contains(got, l.Not()) })
			if (at < 0) != (i == 0) {
				t.Fatalf("%+v: antecedent %d does not resolve", resolvent, id)
			}
			got = slices.DeleteFunc(set(slices.Concat(got, next)), func(l format.Lit) bool { return at >= 0 && l|1 == next[at]|1 })
		}
		if resolvent.Antecedents != nil && !slices.Equal(got, last) {
			t.Fatalf("%+v: the antecedents give %v", resolvent, got)
		}
	}
	if len(last) > 0 {
		t.Errorf("the trace ends with %v", last)
	}
}

// FuzzAnyFormat has no reader crash, refute a satisfiable formula, or satisfy an
// unsatisfiable one.
func FuzzAnyFormat(f *testing.F) {
	for _, pattern := range []string{"frat/*.frat", "trace/*.trace", "model/*.out"} {
		paths, _ := filepath.Glob("testdata/cases/" + pattern)
		for _, path := range paths {
			if seed, err := os.ReadFile(path); err == nil && len(seed) < 2000 {
				f.Add(seed)
			}
		}
	}
	wrong := map[string]check.Verdict{"cube": check.Satisfiable, "cube-sat": check.Verified}
	f.Fuzz(func(t *testing.T, proof []byte) {
		for name, verdict := range wrong {
			formula, err := os.ReadFile("testdata/cases/cnf/" + name + ".cnf")
			if err != nil {
				t.Fatal(err)
			}
			for _, kind := range []check.Format{check.Auto, check.FRAT, check.Trace, check.Model} {
				result, err := check.Run(t.Context(), bytes.NewReader(formula), bytes.NewReader(proof), check.Options{Format: kind, Threads: 1})
				if _, crashed := errors.AsType[*check.InternalError](err); crashed || result.Verdict == verdict {
					t.Errorf("%s, as %v: %v, %v", name, kind, result.Verdict, err)
				}
			}
		}
	})
}

func TestResultKeepsTheGivenFormatOfAModel(t *testing.T) {
	result, err := check.Run(t.Context(), strings.NewReader("p cnf 1 1\n1 0\n"), strings.NewReader("s SATISFIABLE\nv 1 0\n"), check.Options{Format: check.LRAT})
	if _, malformed := errors.AsType[*check.InputError](err); !malformed || result.Format != check.LRAT {
		t.Errorf("got %v and %v", result.Format, err)
	}
}
