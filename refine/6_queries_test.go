package refine_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/codec/idrup"
	"github.com/lratify/lratify/internal/sample"
	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// The kernel's state stands for consequences of the inputs so far. So whatever it holds or confirms
// must be true in every solution of those, whether the hints are the engine's or a lying proof's.
func TestQueriesRefineTheInputs(t *testing.T) {
	reached := tally{}
	for n := range uint64(1500) {
		in := sample.GenerateInteraction(1, n)
		in.Quirks, in.Spelling = 0, 0
		for _, hinted := range []bool{false, true} {
			if err := followQueries(t, in, hinted, reached); err != nil {
				t.Fatalf("interaction %d: %v\n%s", n, err, in.ProofFile(hinted))
			}
		}
	}
	reached.require(t, 20, "a core", "an input after a lemma", "a new fact", "a refused step", "a barred step")
}

func followQueries(t *testing.T, in sample.Interaction, hinted bool, reached tally) error {
	file, err := codec.Open("proof", bytes.NewReader(in.ProofFile(hinted)), codec.IDRUP, 0)
	if err != nil {
		return nil
	}
	file.Variables = format.NewVariables(sample.MaxVariable)
	steps, honest := idrup.Read(file.Scanner, idrup.Options{Linear: hinted, Cubes: in.Cubes}), in.Lie == sample.NoLie && !in.Redundant
	if !hinted {
		steps = fast.Incremental(t.Context(), steps, fast.Options{})
	}
	var kernel flat.Kernel
	var inputs spec.Formula
	lemmas, onlyRUP := 0, true
	for step, err := range steps {
		if err != nil && honest {
			return err
		} else if err != nil {
			return nil
		}
		barred := slices.ContainsFunc(step.Clause, kernel.IsBarred) && (step.Kind == format.Input || step.Kind == format.Unsatisfiable)
		if err := refine.Apply(&kernel, step); err != nil && (honest || !hinted) {
			return err
		} else if err != nil {
			reached[map[bool]string{false: "a refused step", true: "a barred step"}[barred]]++
			continue // the kernel must be sound all the same
		}
		// By its hints a lemma may be RAT for want of any candidate. It need not be implied, but a core still must.
		onlyRUP = onlyRUP && !(step.Adds() && slices.ContainsFunc(step.Clause, kernel.IsBarred))
		clause := refine.Literals(step.Clause)
		switch {
		case step.Kind == format.Input:
			inputs = append(inputs, clause)
			reached["an input after a lemma"] += min(1, lemmas)
		case step.Kind == format.Unsatisfiable || step.Adds() && onlyRUP:
			if solution, ok := refine.Solve(slices.Concat(inputs, negation(clause))); ok {
				return fmt.Errorf("at %v the kernel accepts %v, which the solution %v makes false", step.Position, clause, solution)
			}
			if lemmas++; step.Inferred() {
				reached["a new fact"]++
			} else if !step.Adds() {
				reached["a core"]++
			}
		}
	}
	return nil
}

func negation(clause spec.Clause) (units spec.Formula) {
	for _, l := range clause {
		units = append(units, spec.Clause{-l})
	}
	return units
}
