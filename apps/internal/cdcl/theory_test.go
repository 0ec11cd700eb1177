package cdcl_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/family"
)

// hidden is a theory that is just some clauses, which it gives up in every way that a theory may.
type hidden struct {
	solver  *cdcl.Solver
	random  *rand.Rand
	clauses family.Formula
	reasons map[flat.Lit][]int32
	given   map[int64][]int32 // all that the solver has been given, by id
}

func (h *hidden) Check(_ []flat.Lit, complete bool) {
	for _, clause := range h.clauses {
		if !complete && h.random.IntN(3) == 0 { // so some lemmas come late
			continue
		}
		switch open := slices.DeleteFunc(format.Lits(clause), func(l flat.Lit) bool { return h.solver.Sign(l) < 0 }); {
		case len(open) == 0 || !complete && h.random.IntN(500) == 0:
			h.solver.AddLemma(format.Lits(clause), h.random.IntN(2) == 0)
			h.given[h.solver.Latest()] = clause
		case len(open) == 1 && h.solver.Sign(open[0]) == 0:
			h.reasons[open[0]] = clause
			h.solver.Imply(open[0])
		}
	}
}

func (h *hidden) Explain(l flat.Lit) []flat.Lit {
	h.given[h.solver.Latest()+1] = h.reasons[l]
	return append([]flat.Lit{l}, format.Lits(h.reasons[l])...)
}

func (h *hidden) Backtrack(int) {}

func (h *hidden) Phase(l flat.Lit) flat.Lit { return l ^ flat.Lit(h.random.IntN(2)) }

// confirmRefutation has the checker read the part of the log that the last answer needs.
func (h *hidden) confirmRefutation(t *testing.T, log *cdcl.Log) {
	t.Helper()
	final := h.solver.Final()
	var formula family.Formula
	var units, numbers []int64
	for _, l := range final.Assumptions {
		formula, units = append(formula, []int32{l}), append(units, int64(len(formula)+1))
	}
	cone := log.Cone(final.Hints)
	for _, id := range cone.Given {
		formula, numbers = append(formula, h.given[id]), append(numbers, int64(len(formula)+1))
	}
	var cnf, proof bytes.Buffer
	err := cone.WriteLRAT(&proof, int64(len(formula)), numbers, func(newID func(int64) int64) []int64 {
		last := max(0, len(units)-1)
		hints := slices.Clone(units[:last])
		for _, id := range final.Hints {
			hints = append(hints, newID(id))
		}
		return append(hints, units[last:]...)
	})
	if err := errors.Join(err, formula.Write(&cnf)); err != nil {
		t.Fatal(err)
	}
	if result, err := check.Run(t.Context(), &cnf, &proof, check.Options{Format: check.LRAT}); err != nil || result.Verdict != check.Verified {
		t.Fatalf("%v is not refuted: %v", formula, err)
	}
}

func TestTheoryAndLogOverSeveralCalls(t *testing.T) {
	random, answers := rand.New(rand.NewPCG(3, 4)), map[bool]int{}
	for range 200 {
		var log cdcl.Log
		h := &hidden{solver: &cdcl.Solver{Proof: &log}, random: random, reasons: map[flat.Lit][]int32{}, given: map[int64][]int32{}}
		variables := 4 + random.IntN(40)
		h.solver.Theory = h
		h.solver.Reserve(variables)
		literals := func(n int) (literals []int32) {
			for _, v := range random.Perm(variables)[:n] {
				literals = append(literals, int32((1+v)*(1-2*random.IntN(2))))
			}
			return literals
		}
		var formula family.Formula
		for range 5 {
			for range variables {
				clause := literals(3 - random.IntN(30)/29*(1+random.IntN(2)))
				if formula = append(formula, clause); random.IntN(2) == 0 {
					h.clauses = append(h.clauses, clause)
				} else {
					h.solver.Add(clause)
					h.given[h.solver.Latest()] = clause
				}
			}
			assumptions := literals(random.IntN(4))
			satisfiable, err := h.solver.Solve(t.Context(), assumptions...)
			isFalse := func(clause []int32) bool { return !slices.ContainsFunc(clause, h.solver.Value) }
			switch answers[satisfiable]++; {
			case err != nil:
				t.Fatal(err)
			case satisfiable && (slices.ContainsFunc(formula, isFalse) || slices.ContainsFunc(assumptions, func(l int32) bool { return !h.solver.Value(l) })):
				t.Fatalf("%v under %v: the solution is none", formula, assumptions)
			case !satisfiable && slices.ContainsFunc(h.solver.Final().Assumptions, func(l int32) bool { return !slices.Contains(assumptions, l) }):
				t.Fatalf("%v is blamed, and %v was assumed", h.solver.Final().Assumptions, assumptions)
			case !satisfiable:
				h.confirmRefutation(t, &log)
			}
		}
	}
	if answers[true] < 200 || answers[false] < 200 {
		t.Errorf("answers: %v", answers)
	}
}
