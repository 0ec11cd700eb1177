package campaign_test

import (
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/fuzz/internal/campaign"
)

func TestLayersAgree(t *testing.T) {
	reached, err := campaign.Run(t.Context(), 1, 0, 1, 2000)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"DRAT accepted", "DRAT with a valid RAT step"} {
		if 5*reached[name] < reached[campaign.Cases] {
			t.Errorf("%s: only %d of %d cases", name, reached[name], reached[campaign.Cases])
		}
	}
	wanted := []string{"accepted by default only", "rejected by default: " + check.NoConflict.String()}
	for _, cause := range []check.Cause{check.NotRUP, check.NotRAT, check.NoEmptyClause} {
		wanted = append(wanted, "DRAT rejected: "+cause.String())
	}
	for _, cause := range []check.Cause{check.HintAbsent, check.HintNotUnit, check.HintsStall, check.CandidateMissing, check.CandidateStalls} {
		wanted = append(wanted, "LRAT rejected: "+cause.String())
	}
	for _, finder := range []check.Finder{check.AutoFinder, check.Watches, check.Lanes} {
		wanted = append(wanted, "the same answer twice, finder "+finder.String())
	}
	for _, name := range wanted {
		if reached[name] == 0 {
			t.Errorf("never reached: %s", name)
		}
	}
}
