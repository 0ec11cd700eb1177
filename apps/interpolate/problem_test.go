package interpolate_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/interpolate"
)

func TestLanguageIsToldAfterAnyBlankLines(t *testing.T) {
	for text, want := range map[string]interpolate.Language{
		"(set-logic QF_UF)":      interpolate.SMTLIB,
		"; a comment":            interpolate.SMTLIB,
		"vampire(left_formula).": interpolate.TPTP,
		"% a comment":            interpolate.TPTP,
		"cnf (a, axiom, p).":     interpolate.TPTP,
		"c (x)\np cnf 1 1\n1 0":  interpolate.DIMACS,
	} {
		for _, lines := range []int{0, 10_000} {
			path := filepath.Join(t.TempDir(), "problem")
			if err := os.WriteFile(path, []byte("\ufeff"+strings.Repeat("\r\n", lines)+text), 0o600); err != nil {
				t.Fatal(err)
			}
			if problem, err := interpolate.Load(path, interpolate.Layout{}); err != nil || problem.Language != want {
				t.Errorf("%q after %d lines: language %d, error %v; want language %d", text, lines, problem.Language, err, want)
			}
		}
	}
}
