package check_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/check"
)

// asFileAndPipe checks a proof whose files can seek, and then again with files that cannot.
func asFileAndPipe(t *testing.T, formula, proof string, options check.Options, judge func(check.Result, error) bool) {
	t.Helper()
	for how, wrap := range map[string]func(io.Reader) io.Reader{"file": func(r io.Reader) io.Reader { return r }, "pipe": iotest.OneByteReader} {
		if result, err := check.Run(t.Context(), wrap(strings.NewReader(formula)), wrap(strings.NewReader(proof)), options); !judge(result, err) {
			t.Errorf("%q for %q, as a %s, %s: %v as %v: %v", proof, formula, how, describe(options), result.Verdict, result.Format, err)
		}
	}
}

func TestValidProofsThatLookLikeOthers(t *testing.T) {
	const sparse = "p cnf 60 4\n50 60 0\n-50 60 0\n50 -60 0\n-50 -60 0\n"
	for _, c := range []struct {
		name, formula, proof string
		want                 check.Format
	}{
		{"Glucose's text ending", square, "a\x04\x00d\x02\x04\x000\n", check.DRAT},
		{"an s line after binary steps", square, "a\x04\x00a\x00s UNSATISFIABLE\n", check.DRAT},
		{"a first literal that could be an id", sparse, "a\x78\x00d\x64\x78\x00a\x00", check.DRAT},
		{"DRAT on one line", sparse, "60 50 0 60 0 0\n", check.DRAT},
		{"LRAT on one line", square, "5 2 0 1 2 0  5 d 1 2 0 6 0 5 3 4 0", check.LRAT},
		{"LRAT whose spare hint cites a later line", square, "5 2 0 1 2 6 0\n6 0 5 3 4 0\n", check.LRAT},
		{"a trace that opens with a resolvent", square, "5 2 0 1 2 0\n6 0 3 4 5 0\n1 1 2 0 0\n2 -1 2 0 0\n3 1 -2 0 0\n4 -1 -2 0 0\n", check.Trace},
	} {
		for _, options := range allModes {
			asFileAndPipe(t, c.formula, c.proof, options, func(result check.Result, err error) bool {
				return result.Verdict == check.Verified && result.Format == c.want
			})
		}
	}
}

func TestDamagedProofsKeepTheirFormat(t *testing.T) {
	for _, c := range []struct {
		name, proof string
		want        check.Format
	}{
		{"a bad letter in DRAT", "a\x04\x02\x00x\x04\x00a\x04\x00a\x00", check.DRAT},
		{"DRAT cut short", "a\x04\x02\x00a\x04", check.DRAT},
		{"LRAT cut in its first hints", "a\x0a\x04\x00\x02", check.LRAT},
		{"LRAT with an absent hint", "a\x0a\x04\x00\x02\x40\x00a\x0c\x00\x0a\x06\x08\x00", check.LRAT},
		{"LRAT for a smaller formula", "a\x06\x00\x02\x04\x00", check.LRAT},
	} {
		asFileAndPipe(t, square, c.proof, check.Options{}, func(result check.Result, err error) bool { return err != nil && result.Format == c.want })
	}
}

func TestModelsAsSolversWriteThem(t *testing.T) {
	const formula = "p cnf 2 2\n1 0\n-1 2 0\n"
	for _, options := range append(allModes, check.Options{Derivation: true}) {
		for _, steps := range []string{"", "2 0\nd -1 2 0\n", "a\x04\x00d\x03\x04\x00", "3 2 0 1 2 0\n3 d 2 0\n", "a\x06\x04\x00\x02\x04\x00d\x04\x00"} {
			for model, want := range map[string]check.Verdict{"v 1 2 0\n": check.Satisfiable, "v 1 2 \n": check.Satisfiable, "v 1 -2 0\n": check.NotVerified, "v 1": check.NotVerified} {
				asFileAndPipe(t, formula, steps+"s SATISFIABLE\n"+model, options, func(result check.Result, _ error) bool { return result.Verdict == want })
			}
		}
	}
	for model, format := range map[string]check.Format{"sat\n1 2 \n": check.Auto, "1 2 0\n": check.Model} {
		asFileAndPipe(t, formula, model, check.Options{Format: format}, func(result check.Result, _ error) bool { return result.Verdict == check.Satisfiable })
	}
}

func TestLongFormulaFromAPipeIsNotReadAgain(t *testing.T) {
	formula := io.MultiReader(strings.NewReader("c" + strings.Repeat(" ", 2<<20) + "\np cnf 2 2\n1 0\n-1 2 0\n"))
	_, err := check.Run(t.Context(), formula, strings.NewReader("3 d 2 0\n4 1 0 1 0\ns SATISFIABLE\nv 1 -2 0\n"), check.Options{})
	if _, ok := errors.AsType[*check.InputError](err); !ok || !strings.Contains(err.Error(), "give it as a file") {
		t.Errorf("got %v", err)
	}
}

func TestProofWithoutItsChecksumIsDamaged(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := io.WriteString(w, "2 0\n0\n"); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	asFileAndPipe(t, square, packed.String()[:packed.Len()-8], check.Options{Trim: true}, func(result check.Result, err error) bool {
		return result.Verdict == check.Unknown && result.Proof == nil && strings.Contains(err.Error(), "cut short")
	})
}
