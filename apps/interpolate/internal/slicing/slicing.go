// Package slicing puts each step of a local proof on a side. Its digest is the conclusions that are derived on
// one side and used on the other (Hoder, Kovács and Voronkov, "Playing in the grey area of proofs").
//
// Trust: none.
package slicing

import "cmp"

// A Side is A or B or, of a symbol, both.
type Side uint8

// The sides. A step that is Grey may go on either.
const (
	Grey Side = iota
	A
	B
	Shared = A | B
)

// A Proof has steps that count from 0. The last is the contradiction, which counts as used by B.
type Proof struct {
	Forced   []Side               // by step
	Premises func(step int) []int // earlier steps
}

// Plain puts every grey step on B's side.
func (p Proof) Plain() []Side {
	sides := make([]Side, len(p.Forced))
	for i, side := range p.Forced {
		sides[i] = cmp.Or(side, B)
	}
	return sides
}

// Lightest finds the slicing whose digest costs least, as a minimum cut between A (the source) and B (the sink). Each
// conclusion is an edge whose capacity is its cost, connected to the step that derives it and to every step that uses it.
func (p Proof) Lightest(cost func(step int) int) []Side {
	n := len(p.Forced)
	source, sink := 3*n, 3*n+1
	net := newNetwork(sink+1, func(connect func(from, to, capacity int)) {
		joined := make([]Side, n) // by conclusion: which of source and sink it has been joined to
		// join connects a conclusion to a step. A step that is forced to a side is its source or sink.
		join := func(conclusion, step int, side Side) {
			vertex := [...]int{Grey: step, A: source, B: sink}[side]
			if joined[conclusion]&side == 0 {
				joined[conclusion] |= side
				connect(vertex, n+conclusion, unbounded)
				connect(2*n+conclusion, vertex, unbounded)
			}
		}
		for i, side := range p.Forced {
			connect(n+i, 2*n+i, min(cost(i), unbounded-1))
			join(i, i, side)
			for _, premise := range p.Premises(i) {
				join(premise, i, side)
			}
		}
		join(n-1, n-1, B)
	})
	net.cut(int32(source), int32(sink))
	sides := p.Plain()
	for i := range sides {
		if p.Forced[i] == Grey && net.onSourceSide(i) {
			sides[i] = A
		}
	}
	return sides
}

// Digest reports, by step, whether its conclusion crosses sides.
func (p Proof) Digest(sides []Side) []bool {
	crosses := make([]bool, len(sides))
	crosses[len(crosses)-1] = sides[len(sides)-1] == A
	for i, side := range sides {
		for _, premise := range p.Premises(i) {
			crosses[premise] = crosses[premise] || sides[premise] != side
		}
	}
	return crosses
}

// A Measure says what is to be least in a digest. The zero Measure asks for nothing.
type Measure string

// The measures.
const (
	Formulas    Measure = "formulas"
	Weight      Measure = "weight"
	Quantifiers Measure = "quantifiers"
	Symbols     Measure = "symbols" // distinct ones
)

// A Size is that of a digest, by each measure.
type Size struct{ Formulas, Weight, Quantifiers, Symbols int }

// By returns one measure. For the zero Measure it is the weight.
func (s Size) By(m Measure) int {
	return map[Measure]int{"": s.Weight, Formulas: s.Formulas, Weight: s.Weight, Quantifiers: s.Quantifiers, Symbols: s.Symbols}[m]
}
