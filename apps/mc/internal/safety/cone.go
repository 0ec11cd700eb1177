package safety

import (
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
)

// A Cone is a model's cone of influence: the part that its properties and constraints
// depend on, over any number of steps. Each run of the model is a run of the cone.
// The latches left out have constant resets or none, so each run of the cone extends
// to one of the model.
type Cone struct {
	*aiger.Circuit
	InputPlaces, LatchPlaces []int // the index in the model of each input and latch

	has []bool // by the model's node
}

// ConeOf returns the cone of a model that was read.
func ConeOf(model *aiger.Circuit) Cone {
	roots := slices.Concat(model.Properties(), model.Constraints)
	for _, latch := range model.Latches {
		if latch.Reset.Node() != 0 && latch.Reset != latch.Now {
			roots = append(roots, latch.Now)
		}
	}
	used := make([]bool, model.Nodes())
	for i := 0; i < len(roots); i++ {
		model.Walk(roots[i], func(node int) bool { return used[node] }, func(node int) {
			used[node] = true
			if latch, isLatch := model.LatchAt(node); isLatch {
				roots = append(roots, latch.Next, latch.Reset)
			}
		})
	}
	cone := Cone{has: used}
	part := &aiger.Circuit{Graph: model.Graph, Bad: model.Properties(), Constraints: model.Constraints}
	for i, input := range model.Inputs {
		if used[input.Node()] {
			cone.InputPlaces, part.Inputs = append(cone.InputPlaces, i), append(part.Inputs, input)
		}
	}
	for i, latch := range model.Latches {
		if used[latch.Now.Node()] {
			cone.LatchPlaces, part.Latches = append(cone.LatchPlaces, i), append(part.Latches, latch)
		}
	}
	cone.Circuit, _ = Rebuild(part)
	return cone
}

// Rebuild returns a copy of the circuit that may be added to, and the circuit as a frame in it.
func Rebuild(circuit *aiger.Circuit) (*aiger.Circuit, Frame) {
	c := &aiger.Circuit{Graph: aig.New(0)}
	frame := AnyFrame(circuit, c.Graph)
	c.Inputs = frame.Each(circuit.Inputs)
	for _, latch := range circuit.Latches {
		c.Latches = append(c.Latches, aiger.Latch{Now: frame.Of(latch.Now), Next: frame.Of(latch.Next), Reset: frame.Of(latch.Reset)})
	}
	c.Bad, c.Constraints = frame.Each(circuit.Properties()), frame.Each(circuit.Constraints)
	return c, frame
}
