package main

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/needs"
)

// A producer is a solver's command, with F for the formula. It writes to P, or else to standard output.
type producer struct {
	command string
	format  check.Format
}

func TestTinyProofsOfSolvers(t *testing.T) {
	testTinyProofs(t, 150, []producer{
		{"cadical -q F -", check.DRAT}, {"cadical -q --no-binary F -", check.DRAT}, {"cadical -q F P", check.DRAT},
		{"picosat -R P F", check.DRAT}, {"cryptominisat5 F P", check.FRAT},
	})
}

// tinyFormula often has more variables than clauses, so that a literal can pass for an id.
func tinyFormula(random *rand.Rand) dimacs.Formula {
	variables, offset := 1+random.Int32N(5), []int32{0, 0, 3, 45, 48}[random.IntN(5)]
	formula := make(dimacs.Formula, 1+random.IntN([]int{4, 12, 60}[random.IntN(3)]))
	for i := range formula {
		for range 1 + random.IntN(3) + random.IntN(2) {
			formula[i] = append(formula[i], (offset+1+random.Int32N(variables))*(1-2*random.Int32N(2)))
		}
	}
	return formula
}

// testTinyProofs asks that whatever a solver writes is read in its real format, and holds.
func testTinyProofs(t *testing.T, count uint64, producers []producer) {
	for _, p := range producers {
		t.Run(p.command, func(t *testing.T) {
			t.Parallel()
			args, dir := strings.Fields(p.command), t.TempDir()
			needs.Program(t, args[0])
			refuted := uint64(0)
			for seed := range count {
				formula := tinyFormula(rand.New(rand.NewPCG(seed, 0))).Bytes()
				if err := os.WriteFile(filepath.Join(dir, "F"), formula, 0o600); err != nil {
					t.Fatal(err)
				}
				solver := exec.Command(args[0], args[1:]...)
				solver.Dir = dir
				proof, _ := solver.Output() // it exits with 10 or 20
				want := map[int]check.Verdict{10: check.Satisfiable, 20: check.Verified}[solver.ProcessState.ExitCode()]
				if want == check.Verified {
					refuted++
					if slices.Contains(args, "P") {
						proof, _ = os.ReadFile(filepath.Join(dir, "P"))
					}
				}
				for _, source := range []io.Reader{bytes.NewReader(proof), iotest.OneByteReader(bytes.NewReader(proof))} {
					result, err := check.Run(t.Context(), bytes.NewReader(formula), source, check.Options{})
					if err != nil || result.Verdict != want || want == check.Verified && result.Format != p.format {
						t.Fatalf("%q for %q: %v as %v, want %v: %v", proof, formula, result.Verdict, result.Format, want, err)
					}
				}
			}
			if refuted < count/5 || refuted > count*4/5 {
				t.Errorf("%d of %d formulas are unsatisfiable", refuted, count)
			}
		})
	}
}
