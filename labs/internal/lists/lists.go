// Package lists reads files into the plain lists of package spec.
package lists

import (
	"bytes"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/spec"
)

// Of converts a formula.
func Of(clauses [][]int32) (formula spec.Formula) {
	for _, clause := range clauses {
		formula = append(formula, clauseOf(clause))
	}
	return formula
}

func clauseOf(numbers []int32) (clause spec.Clause) {
	for _, n := range numbers {
		clause = append(clause, spec.Literal(n))
	}
	return clause
}

// Formula reads DIMACS.
func Formula(name string, text []byte) (spec.Formula, error) {
	clauses, _, err := check.ReadFormula(name, bytes.NewReader(text), false)
	return Of(clauses), err
}

// Proof reads a proof that has no hints. It leaves out any witnesses.
func Proof(name string, text []byte, as check.Format) (proof spec.Proof, _ error) {
	file, err := codec.Open(name, bytes.NewReader(text), as, 0)
	if err != nil {
		return nil, err
	}
	variables := format.NewVariables(0)
	for step, err := range file.Steps(format.Formula{}, variables, true) {
		if err != nil {
			return nil, err
		}
		proof = append(proof, spec.Step{Delete: !step.Adds(), Clause: clauseOf(variables.Export(step.Clause))})
	}
	return proof, nil
}

// Satisfiable tries every value of the variables from 1 to the given one.
func Satisfiable(formula spec.Formula, variables int) bool {
	for values := range 1 << variables {
		var assignment spec.Assignment
		for v := range variables {
			assignment = append(assignment, spec.Literal((v+1)*(1-2*(values>>v&1))))
		}
		if spec.Solution(formula, assignment) {
			return true
		}
	}
	return false
}
