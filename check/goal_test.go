package check_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/sample"
	"github.com/lratify/lratify/spec"
)

// sets lists clauses so that neither their order nor that of their literals matters.
func sets[Clause ~[]Literal, Literal ~int32](formula []Clause) (lines []string) {
	for _, clause := range formula {
		lines = append(lines, fmt.Sprint(format.Set(clause)))
	}
	slices.Sort(lines)
	return lines
}

// The first half of a valid proof derives just the clauses that spec leaves. They are a goal in any
// order, and are none with a clause that has been deleted.
func TestDerivedClausesAreThoseOfSpec(t *testing.T) {
	derivations, refusals := 0, 0
	for n := range uint64(900) {
		r := rand.New(rand.NewPCG(n, 19))
		spelling := sample.Formats[n%uint64(len(sample.Formats))]
		c := sample.GenerateBy(spelling.Rule(), 19, n)
		if c.Quirks = 0; !c.Exemplary(spelling) {
			continue
		}
		c.Steps = c.Steps[:len(c.Steps)/2]
		live, proof := c.Lists()
		seen := slices.Clone(live)
		for _, step := range proof {
			live, seen = spec.Apply(live, step), append(seen, step.Clause)
		}
		options := []check.Options{{}, {Strict: true}, {Engine: check.Flat}, {Threads: 1}}[r.IntN(4)]
		if err := options.Format.UnmarshalText([]byte(spelling)); err != nil {
			t.Fatal(err)
		}
		run := func(options check.Options) (check.Result, error) {
			return check.Run(t.Context(), bytes.NewReader(c.FormulaFile()), bytes.NewReader(c.ProofFile(spelling)), options)
		}
		options.Derive = true
		result, err := run(options)
		if err != nil || result.Verdict != check.Derivation {
			t.Fatalf("case %d, %s: %v, %v", n, spelling, result.Verdict, err)
		}
		derived, _, err := check.ReadFormula("derived", bytes.NewReader(result.Derived), false)
		if err != nil || !slices.Equal(sets(derived), sets(live)) {
			t.Fatalf("case %d, %s: derived %v, want %v (%v)", n, spelling, sets(derived), sets(live), err)
		}
		derivations++

		r.Shuffle(len(derived), func(i, j int) { derived[i], derived[j] = derived[j], derived[i] })
		for _, clause := range derived {
			slices.Reverse(clause)
		}
		options.Derive, options.Goal = false, bytes.NewReader(dimacs.Formula(derived).Bytes())
		if result, err = run(options); err != nil || result.Stats.GoalClauses != len(live) {
			t.Fatalf("case %d, %s: as a goal: %+v, %v", n, spelling, result, err)
		}
		deleted := slices.IndexFunc(seen, func(clause spec.Clause) bool { return len(spec.Without(live, clause)) == len(live) })
		if deleted < 0 {
			continue
		}
		options.Goal = bytes.NewReader(append(dimacs.Formula(derived), format.Numbers(nil, format.Lits(seen[deleted]))).Bytes())
		result, err = run(options)
		if rejection, _ := errors.AsType[*check.Rejection](err); result.Verdict != check.NotVerified ||
			rejection.Cause != check.GoalAbsent || rejection.ClauseID != int64(len(live)+1) {
			t.Fatalf("case %d, %s: with the deleted %v: %v, %v", n, spelling, seen[deleted], result.Verdict, err)
		}
		refusals++
	}
	if derivations < 50 || refusals < 20 {
		t.Errorf("only %d derivations and %d refusals", derivations, refusals)
	}
}

// The kernel has its own numbers for new variables, and the engines theirs for those of a sparse formula.
func TestGoalsKeepTheProofsVariables(t *testing.T) {
	for _, last := range []int32{3, 3_000_000} {
		formula := dimacs.Formula{{1, last}}
		proof := "9000000 -1 0\n7 9000000 0\n"
		want := dimacs.Formula{{1, last}, {9000000, -1}, {7, 9000000}}
		result, err := runText(t, string(formula.Bytes()), proof, check.Options{Derive: true, Goal: bytes.NewReader(want.Bytes())})
		derived, _, _ := check.ReadFormula("derived", bytes.NewReader(result.Derived), false)
		if err != nil || !slices.Equal(sets(derived), sets(want)) {
			t.Errorf("derived %v: %v", derived, err)
		}
		// This is the first lemma as the kernel has it, if the formula is dense.
		if result, _ = runText(t, string(formula.Bytes()), proof, check.Options{Goal: strings.NewReader("p cnf 4 1\n4 -1 0\n")}); result.Verdict != check.NotVerified {
			t.Errorf("a goal by the kernel's numbers gives %v", result.Verdict)
		}
	}
}

func TestGoalsNeedTheKernelAndAFile(t *testing.T) {
	if _, err := runText(t, "p cnf 0 0\n", "", check.Options{Derive: true, Engine: check.Spec}); err == nil {
		t.Error("the spec engine takes Derive")
	}
	if _, err := check.NewSession(check.Options{Goal: strings.NewReader("p cnf 0 0\n")}); err == nil {
		t.Error("a session takes a goal")
	}
}
