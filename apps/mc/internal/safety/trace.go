package safety

import (
	"context"
	"fmt"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
)

// replayAll returns an error unless every trace starts in reset, and sets each of
// its bad signals before it breaks a constraint.
func replayAll(ctx context.Context, model *aiger.Circuit, traces []aiger.Trace) error {
	cone := ConeOf(model)
	for i, t := range traces {
		if err := replay(ctx, model, cone, t); err != nil && len(traces) > 1 {
			return fmt.Errorf("counterexample %d of %d: %w", i+1, len(traces), err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// replay simulates only the cone of influence. Of the other latches it checks just the
// reset values, as they cannot affect a bad signal or a constraint.
func replay(ctx context.Context, model *aiger.Circuit, cone Cone, t aiger.Trace) error {
	unset := map[int]bool{}
	for _, property := range t.Properties {
		if property >= len(cone.Bad) {
			return certify.Falsef("the model has no bad signal b%d", property)
		}
		unset[property] = true
	}
	const notReset = "latch %d does not start at its reset value"
	starts := func(i int) bool {
		return t.Latches[i] == '1' || t.Latches[i] != '0' && model.Latches[i].Reset == aig.True
	}
	for i, latch := range model.Latches {
		if latch.Reset.Node() == 0 && starts(i) != (latch.Reset == aig.True) {
			return certify.Falsef(notReset, i)
		}
	}
	values, latches := make(aig.Values, cone.Nodes()), make([]bool, len(cone.Latches))
	set, isSet := values.Set, values.IsTrue
	for i, place := range cone.LatchPlaces {
		latches[i] = starts(place)
	}
	for frame, inputs := range t.Inputs {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		for i, input := range cone.Inputs {
			set(input, inputs[cone.InputPlaces[i]] == '1')
		}
		for i, latch := range cone.Latches {
			set(latch.Now, latches[i])
		}
		cone.Evaluate(values)
		for i, latch := range cone.Latches {
			if frame == 0 && isSet(latch.Now) != isSet(latch.Reset) {
				return certify.Falsef(notReset, cone.LatchPlaces[i])
			}
			latches[i] = isSet(latch.Next)
		}
		for i, constraint := range cone.Constraints {
			if !isSet(constraint) {
				return certify.Falsef("constraint %d fails in frame %d", i, frame)
			}
		}
		for property := range unset {
			if isSet(cone.Bad[property]) {
				delete(unset, property)
			}
		}
		if len(unset) == 0 && slices.ContainsFunc(cone.Bad, isSet) {
			return nil
		}
	}
	return certify.Falsef("the bad signal is not set by its last frame, frame %d", len(t.Inputs)-1)
}
