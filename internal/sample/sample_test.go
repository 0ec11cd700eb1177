package sample_test

import (
	"reflect"
	"testing"

	"github.com/lratify/lratify/internal/sample"
	"github.com/lratify/lratify/spec"
)

func TestCasesAreWhatTheyClaim(t *testing.T) {
	exemplary := 0
	for n := range uint64(2000) {
		c := sample.Generate(2, n)
		formula, _ := c.Lists()
		solution, satisfiable := c.Solution()
		switch c.Defect {
		case sample.Mutated:
		case sample.NoDefect:
			if satisfiable || !c.Valid(sample.DRAT) || !c.Valid(sample.LRAT) {
				t.Fatalf("case %d is not a refutation: %+v", n, c)
			}
		default:
			if !spec.Solution(formula, solution) {
				t.Fatalf("case %d is not satisfiable: %+v", n, c)
			}
		}
		if c.Exemplary(sample.LRAT) {
			exemplary++
		}
		if !reflect.DeepEqual(c, sample.Generate(2, n)) {
			t.Fatalf("case %d is not repeatable", n)
		}
	}
	if exemplary < 100 {
		t.Errorf("only %d cases are exemplary", exemplary)
	}
}

func TestShrink(t *testing.T) {
	c := sample.Generate(2, 0)
	for n := uint64(1); c.Defect != sample.NoDefect || len(c.Formula) < 20 || c.Quirks == 0; n++ {
		c = sample.Generate(2, n)
	}
	small := sample.Shrink(c, sample.DRAT, func(c sample.Case) bool { return c.Valid(sample.DRAT) })
	if got := string(small.FormulaFile()) + string(small.ProofFile(sample.DRAT)); got != "p cnf 0 1\n0\n" {
		t.Errorf("got %q", got)
	}
}
