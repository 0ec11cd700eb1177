package campaign_test

import (
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/fuzz/internal/campaign"
	"github.com/lratify/lratify/internal/sample"
)

func TestLayersAgree(t *testing.T) {
	reached, err := campaign.Series{Seed: 1, Rules: []sample.Rule{sample.RAT}}.Run(t.Context(), 0, 1, 2000)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"DRAT accepted", "DRAT with a valid RAT step"} {
		if 5*reached[name] < reached[campaign.Cases] {
			t.Errorf("%s: only %d of %d cases", name, reached[name], reached[campaign.Cases])
		}
	}
	wanted := []string{"FRAT accepted", "a repeated first literal holds with no format given", "accepted by default only", "rejected by default: " + check.NoConflict.String()}
	for _, cause := range []check.Cause{check.NotRUP, check.NotRAT, check.NoEmptyClause} {
		wanted = append(wanted, "DRAT rejected: "+cause.String())
	}
	for _, cause := range []check.Cause{check.HintAbsent, check.HintNotUnit, check.HintsStall, check.CandidateMissing, check.CandidateStalls} {
		wanted = append(wanted, "LRAT rejected: "+cause.String())
	}
	for _, finder := range []check.Finder{check.AutoFinder, check.Watches, check.Lanes} {
		wanted = append(wanted, "the same answer twice, finder "+finder.String())
	}
	expect(t, reached, wanted)
}

func TestLayersAgreeOnWitnesses(t *testing.T) {
	reached, err := campaign.Series{Seed: 1, Rules: []sample.Rule{sample.PR, sample.SR}, Brief: 3}.Run(t.Context(), 0, 1, 1200)
	if err != nil {
		t.Fatal(err)
	}
	if name := "accepted by default, with a step that needs its witness"; 10*reached[name] < reached[campaign.Cases] {
		t.Errorf("%s: only %d of %d cases", name, reached[name], reached[campaign.Cases])
	}
	wanted := []string{"rejected by default: " + check.NotSR.String(), "written and read back: LPR", "written and read back: LSR"}
	for _, format := range []string{"DPR", "DSR"} {
		wanted = append(wanted, format+" rejected: malformed witness", format+" rejected: "+check.NotSR.String())
	}
	for _, format := range []string{"LPR", "LSR"} {
		wanted = append(wanted, format+" rejected: malformed witness", format+" with a valid step that needs its witness")
		for _, cause := range []check.Cause{check.HintAbsent, check.CandidateMissing, check.CandidateStalls} {
			wanted = append(wanted, format+" rejected: "+cause.String())
		}
	}
	expect(t, reached, wanted)
}

func expect(t *testing.T, reached campaign.Tally, wanted []string) {
	t.Helper()
	for _, name := range wanted {
		if reached[name] == 0 {
			t.Errorf("never reached: %s", name)
		}
	}
}
