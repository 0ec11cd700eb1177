package lab

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/labs/internal/lists"
	"github.com/lratify/lratify/spec"
)

var refinementLab = lab{"refinement", refinementFiles, []part{{"formula.cnf and proof.drat", markCounterexample}}}

const (
	engineFile = "labs/internal/engine/engine.go"
	mostLines  = 10 // clauses and steps together, so that a counterexample has to be shrunk
)

// Each bug is pairs of some text of the engine, and what takes its place.
var bugs = [][]string{
	{"for i, c := range watchers", "for _, c := range watchers", "\t\t\te.watches[falsified] = append(e.watches[falsified], watchers[i+1:]...)\n", ""},
	{"\t\tif c.deleted {\n\t\t\tcontinue\n\t\t}\n", ""},
	{"slices.Compact(slices.Sorted(slices.Values(literals)))", "slices.Sorted(slices.Values(literals))"},
	{"c.deleted = true\n\t\t\treturn\n", "c.deleted = true\n"},
	{"if c.deleted || !slices.Contains", "if !slices.Contains"},
	{"for other < len(literals) && e.isTrue", "if other < len(literals) && e.isTrue"},
}

// plantedEngine returns the engine's source with the student's bug.
func (w *Work) plantedEngine() ([]byte, error) {
	source, err := w.source(engineFile)
	for edit := range slices.Chunk(bugs[w.Number%uint64(len(bugs))], 2) {
		if bytes.Count(source, []byte(edit[0])) != 1 {
			return nil, cmp.Or(err, fmt.Errorf("%s has changed; undo that with git checkout", engineFile))
		}
		source = bytes.Replace(source, []byte(edit[0]), []byte(edit[1]), 1)
	}
	return source, nil
}

// refinementFiles are a module of their own, with a copy of spec.
func refinementFiles(w *Work) (Files, error) {
	source, err := w.plantedEngine()
	files := Files{
		"go.mod":         []byte(module),
		"engine.go":      bytes.Replace(source, []byte("github.com/lratify/lratify/spec"), []byte("lab/spec"), 1),
		"refine_test.go": handout("refine_test.go.txt"),
		"save_test.go":   handout("save_test.go.txt"),
	}
	return files, cmp.Or(err, files.copyFrom(w.Root, "spec/*.go"))
}

func markCounterexample(ctx context.Context, w *Work) error {
	cnf, noFormula := w.read("formula.cnf")
	drat, noProof := w.read("proof.drat")
	source, noEngine := w.plantedEngine()
	if err := cmp.Or(noFormula, noProof, noEngine); err != nil {
		return err
	}
	formula, badFormula := lists.Formula(w.Path("formula.cnf"), cnf)
	proof, badProof := lists.Proof(w.Path("proof.drat"), drat, check.DRAT)
	if err := cmp.Or(badFormula, badProof); err != nil {
		return Mistake(err.Error())
	}
	if lines := len(formula) + len(proof); lines > mostLines {
		return Mistake(fmt.Sprintf("they have %d clauses and steps; shrink them to %d", lines, mostLines))
	}
	p, err := w.buildProbe(ctx, engineFile, source)
	if err != nil {
		return err
	}
	accepted, err := p.ask(ctx, "engine", cnf, drat)
	if err == nil && accepted == "" {
		return fmt.Errorf("the engine gave no answer")
	} else if accepted == fmt.Sprint(acceptedBySpec(formula, proof)) {
		return Mistake(fmt.Sprintf("spec and the engine both accept %s of the %d steps; a proof ends at its first empty clause", accepted, len(proof)))
	}
	return err
}

func acceptedBySpec(formula spec.Formula, proof spec.Proof) int {
	for i, step := range proof {
		if !step.Delete && !spec.Redundant(formula, step.Clause, step.Witness) {
			return i
		}
		formula = spec.Apply(formula, step)
	}
	return len(proof)
}
