package format

import (
	"fmt"

	"github.com/lratify/lratify/flat"
)

var outcomeNames = map[flat.Outcome]string{
	flat.Stalled: "Stalled", flat.Accepted: "Accepted", flat.HintAbsent: "HintAbsent", flat.HintNotUnit: "HintNotUnit",
	flat.CaseStalled: "CaseStalled", flat.CaseRepeated: "CaseRepeated", flat.CaseMissing: "CaseMissing", flat.NotLoaded: "NotLoaded",
	flat.TooFar: "TooFar", flat.TooLarge: "TooLarge", flat.MappedTwice: "MappedTwice", flat.Barred: "Barred", flat.Staging: "Staging",
}

// Describe words what [flat.Kernel.Lemma] returns. The kernel's subset of Go has no strings.
func Describe(outcome flat.Outcome, culprit Slot) string {
	if culprit == NoSlot {
		return outcomeNames[outcome]
	}
	return fmt.Sprintf("%s at slot %d", outcomeNames[outcome], culprit)
}
