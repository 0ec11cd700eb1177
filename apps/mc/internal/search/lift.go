package search

import (
	"bytes"
	"fmt"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/mc/internal/safety"
)

// liftTrace turns a counterexample to the cone into one to the whole model.
func liftTrace(model *aiger.Circuit, cone safety.Cone, t *aiger.Trace) aiger.Trace {
	spread := func(row string, places []int, whole []byte) string {
		for i, place := range places {
			whole[place] = row[i]
		}
		return string(whole)
	}
	latches := []byte(row(model.Latches, func(latch aiger.Latch) bool { return latch.Reset == aig.True }))
	inputs := bytes.Repeat([]byte("0"), len(model.Inputs))
	lifted := aiger.Trace{Properties: t.Properties, Latches: spread(t.Latches, cone.LatchPlaces, latches)}
	for _, row := range t.Inputs {
		lifted.Inputs = append(lifted.Inputs, spread(row, cone.InputPlaces, inputs))
	}
	return lifted
}

// mappingSymbols returns the symbols that map a witness's first inputs and latches, which
// are the cone's, to those of the whole model. If the cone is the whole model, none are
// needed: signals are then mapped in order.
func mappingSymbols(model *aiger.Circuit, cone safety.Cone) map[string]string {
	if len(cone.Inputs) == len(model.Inputs) && len(cone.Latches) == len(model.Latches) {
		return nil
	}
	symbols := map[string]string{}
	for i, place := range cone.InputPlaces {
		symbols[fmt.Sprint("i", i)] = fmt.Sprint("= ", model.Number(model.Inputs[place]))
	}
	for i, place := range cone.LatchPlaces {
		symbols[fmt.Sprint("l", i)] = fmt.Sprint("= ", model.Number(model.Latches[place].Now))
	}
	return symbols
}
