package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/labs/internal/lists"
	"github.com/lratify/lratify/spec"
)

var proofLab = lab{"proof", proofFiles, []part{
	refutation("rup.drat", rupFormula, check.Options{Format: check.DRAT, RUPOnly: true}, false),
	refutation("rat.drat", ratFormula, check.Options{Format: check.DRAT}, true),
	refutation("colouring.dsr", colouring, check.Options{Format: check.DSR}, true),
}}

func proofFiles(w *Work) (Files, error) {
	return Files{"rup.cnf": rupFormula(w).Bytes(), "rat.cnf": ratFormula(w).Bytes(), "colouring.cnf": colouring(w).Bytes()}, nil
}

// refutation returns a part that is right if a file refutes the student's formula under --strict.
// With unitsOnly, no lemma may have more than one literal.
func refutation(name string, formula func(*Work) dimacs.Formula, options check.Options, unitsOnly bool) part {
	return part{name, func(ctx context.Context, w *Work) error {
		text, err := w.read(name)
		if err != nil {
			return err
		}
		options := options
		options.Strict, options.ProofName = true, w.Path(name)
		result, err := check.Run(ctx, bytes.NewReader(formula(w).Bytes()), bytes.NewReader(text), options)
		if _, isBug := errors.AsType[*check.InternalError](err); isBug {
			return err
		} else if err != nil || result.Verdict != check.Verified {
			return Mistake(fmt.Sprint(err))
		}
		proof, err := lists.Proof(name, text, options.Format)
		if i := slices.IndexFunc(proof, func(s spec.Step) bool { return !s.Delete && len(s.Clause) > 1 }); unitsOnly && i >= 0 {
			return Mistake(fmt.Sprintf("the proof holds, but its lemma %v has more than one literal", proof[i].Clause))
		}
		return err
	}}
}

const handVariables = 5 // few enough to propagate on paper

// minimal returns clauses of three literals that have no solution, but have one without any of them.
// One assumption makes none of them a unit, so no unit is RUP at first.
func minimal(random *rand.Rand) (formula dimacs.Formula) {
	hasSolution := func(f dimacs.Formula) bool { return lists.Satisfiable(lists.Of(f), handVariables) }
	for hasSolution(formula) {
		var clause []int32
		for _, v := range slices.Sorted(slices.Values(random.Perm(handVariables)[:3])) {
			clause = append(clause, int32(v+1)*(1-2*random.Int32N(2)))
		}
		formula = append(formula, clause)
	}
	for i := len(formula) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(formula), i, i+1); !hasSolution(fewer) {
			formula = fewer
		}
	}
	return formula
}

// renamed gives a formula's variables other numbers, in place. Were they the same for all students,
// one proof that tries every value of them would refute everyone's formula.
func renamed(formula dimacs.Formula, random *rand.Rand) dimacs.Formula {
	names := slices.Sorted(slices.Values(random.Perm(99)[:handVariables]))
	for _, clause := range formula {
		for i, l := range clause {
			v := max(l, -l)
			clause[i] = l / v * int32(1+names[v-1])
		}
	}
	return formula
}

func rupFormula(w *Work) dimacs.Formula {
	random := w.random(1)
	return renamed(minimal(random), random)
}

// ratFormula can be refuted by units, of which the first must then be RAT.
func ratFormula(w *Work) dimacs.Formula {
	for random := w.random(2); ; {
		formula := minimal(random)
		live := lists.Of(formula)
		for range handVariables {
			for l := spec.Literal(-handVariables); l <= handVariables; l++ {
				if spec.Redundant(live, spec.Clause{l}, spec.Witness{}) {
					live = append(live, spec.Clause{l})
				}
			}
		}
		if spec.RUP(live, nil) {
			return renamed(formula, random)
		}
	}
}

// colouring says that a graph has a colouring with three colours. The variable 52 gives vertex 5 colour 2.
// The graph has none, as it holds a wheel with five spokes. Two more vertices hide that a little.
func colouring(w *Work) (formula dimacs.Formula) {
	const vertices, spokes = 8, 5
	random := w.random(3)
	var edges [][]int
	for rim := range spokes {
		edges = append(edges, []int{rim, spokes}, []int{rim, (rim + 1) % spokes})
	}
	for extra := spokes + 1; extra < vertices; extra++ {
		for _, other := range random.Perm(extra)[:2] {
			edges = append(edges, []int{extra, other})
		}
	}
	names := random.Perm(99)[:vertices] // so that another student's witnesses seldom fit
	for _, edge := range edges {
		edge[0], edge[1] = 1+min(names[edge[0]], names[edge[1]]), 1+max(names[edge[0]], names[edge[1]])
	}
	slices.SortFunc(edges, slices.Compare)
	for _, name := range slices.Sorted(slices.Values(names)) {
		v := int32(1 + name)
		formula = append(formula, []int32{10*v + 1, 10*v + 2, 10*v + 3})
	}
	for _, edge := range edges {
		for colour := 1; colour <= 3; colour++ {
			formula = append(formula, []int32{int32(-10*edge[0] - colour), int32(-10*edge[1] - colour)})
		}
	}
	return formula
}
