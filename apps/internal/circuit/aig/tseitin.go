package aig

import "github.com/lratify/lratify/format/dimacs"

// An Encoder gives out the clauses that define a graph's gates, each once. Each
// clause opens with its gate, so that they are RAT in the order in which they come.
type Encoder struct {
	Graph   *Graph
	Add     func(clause []int32)
	defined []bool // by node
}

// Define gives out the definitions that the literal depends on.
func (e *Encoder) Define(l Lit) {
	e.defined = append(e.defined, make([]bool, e.Graph.Nodes()-len(e.defined))...)
	e.Graph.Walk(l, func(node int) bool { return e.defined[node] }, func(node int) {
		if a, b, isGate := e.Graph.Gate(node); isGate {
			e.Add([]int32{-int32(node), a.Number()})
			e.Add([]int32{-int32(node), b.Number()})
			e.Add([]int32{int32(node), -a.Number(), -b.Number()})
		}
		e.defined[node] = true
	})
}

// Assert gives out the clause that one of the literals is true, after their definitions.
func (e *Encoder) Assert(lits ...Lit) {
	clause := []int32{}
	for _, l := range lits {
		if l == True {
			return
		}
		if l != False {
			e.Define(l)
			clause = append(clause, l.Number())
		}
	}
	e.Add(clause)
}

// Require asserts each of the literals.
func (e *Encoder) Require(lits ...Lit) {
	for _, l := range lits {
		e.Assert(l)
	}
}

// Formula returns clauses that have a solution just if the roots can all be true.
func (g *Graph) Formula(roots ...Lit) (formula dimacs.Formula) {
	e := Encoder{Graph: g, Add: func(clause []int32) { formula = append(formula, clause) }}
	e.Require(roots...)
	return formula
}
