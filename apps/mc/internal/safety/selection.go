package safety

import (
	"errors"
	"maps"
	"strconv"
	"strings"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/internal/words"
)

// A Selection has the numbers of the properties that a claim is about. For nil it is about all.
type Selection []int

// selected is the parameter that lists them.
const selected = "properties"

// Of returns the circuit with every other bad signal false.
func (s Selection) Of(model *aiger.Circuit) *aiger.Circuit {
	if s == nil {
		return model
	}
	only := *model
	only.Bad = make([]aig.Lit, len(model.Properties()))
	for _, number := range s {
		only.Bad[number] = model.Properties()[number]
	}
	return &only
}

// Parameters returns those of a claim, with the selection.
func (s Selection) Parameters(others map[string]string) map[string]string {
	if s == nil {
		return others
	}
	parameters := map[string]string{selected: words.Join(s, " ")}
	maps.Copy(parameters, others)
	return parameters
}

func selectionOf(model *aiger.Circuit, parameters map[string]string) (s Selection, _ error) {
	list, given := parameters[selected]
	if !given {
		return nil, nil
	}
	for word := range strings.SplitSeq(list, " ") {
		number, err := strconv.Atoi(word)
		if err != nil || number < 0 || number >= len(model.Properties()) {
			return nil, errors.New("the claim names a property that the circuit lacks")
		}
		s = append(s, number)
	}
	return s, nil
}
