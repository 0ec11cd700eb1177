package campaign_test

import (
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/fuzz/internal/campaign"
	"github.com/lratify/lratify/internal/sample"
)

func TestSequencesOfQueries(t *testing.T) {
	reached, err := campaign.Series{Seed: 6, Brief: 1}.RunQueries(t.Context(), 0, 1, 1000)
	if err != nil {
		t.Fatal(err)
	}
	for name, percent := range map[string]int64{"IDRUP accepted": 35, "LIDRUP accepted": 35, "IDRUP with a wrong answer": 10} {
		if 100*reached[name] < percent*reached[campaign.Cases] {
			t.Errorf("%s: only %d of %d cases", name, reached[name], reached[campaign.Cases])
		}
	}
	wanted := []string{"a session with a core and a RAT lemma", "a session with a core and a witness", "a session's call rejected: " + check.Barred.String()}
	for _, lie := range sample.Lies() {
		wanted = append(wanted, "with "+string(lie))
	}
	for _, cause := range []check.Cause{check.NotRUP, check.Mismatch, check.NoConclusion, check.NotActive, check.NotWeakened,
		check.ClauseFalse, check.BothValues, check.AssumptionFalse, check.NotAssumed, check.CoreDiffers, check.NotFailed} {
		wanted = append(wanted, "IDRUP rejected: "+cause.String())
	}
	for _, cause := range []check.Cause{check.HintAbsent, check.HintNotUnit, check.HintsStall, check.IDInUse, check.NotActive, check.NotWeakened} {
		wanted = append(wanted, "LIDRUP rejected: "+cause.String())
	}
	expect(t, reached, wanted)
}
