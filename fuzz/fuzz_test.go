package fuzz_test

import (
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/fuzz"
)

func TestLayersAgree(t *testing.T) {
	reached, err := fuzz.Run(t.Context(), 1, fuzz.Numbers(0, 1, 2000))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{fuzz.Accepted, fuzz.WithRAT} {
		if 5*reached[name] < reached[fuzz.Cases] {
			t.Errorf("%s: only %d of %d cases", name, reached[name], reached[fuzz.Cases])
		}
	}
	wanted := []string{"accepted by default only", "rejected by default: " + check.NoConflict.String()}
	for _, cause := range []check.Cause{check.NotRUP, check.NotRAT, check.NoEmptyClause} {
		wanted = append(wanted, "DRAT rejected: "+cause.String())
	}
	for _, cause := range []check.Cause{check.HintAbsent, check.HintNotUnit, check.HintsStall, check.CandidateMissing, check.CandidateStalls} {
		wanted = append(wanted, "LRAT rejected: "+cause.String())
	}
	for _, name := range wanted {
		if reached[name] == 0 {
			t.Errorf("never reached: %s", name)
		}
	}
}
