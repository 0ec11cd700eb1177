package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRatiosLeaveOutWhatWasNotVerified(t *testing.T) {
	took, failed := func(seconds float64) cost { return cost{Wall: seconds, CPU: 1, Memory: 1} }, cost{Failure: "not verified"}
	contest := &table{Contenders: []string{"ours", "slow", "broken"}, Rows: []row{
		{Costs: []cost{took(1), took(2), failed}},
		{Costs: []cost{took(3), took(24), failed}},
		{Costs: []cost{failed, took(100), took(1)}},
	}}
	contest.summarize()
	var text strings.Builder
	if err := contest.print(&text); err != nil || math.Abs(contest.Ratios[1].Wall-4) > 1e-9 || !strings.HasSuffix(strings.TrimSpace(text.String()), "4.00 / 1.00 / 1.00, on 2  -") {
		t.Errorf("%v:\n%s", err, &text)
	}
	if (&results{Contests: []*table{contest}}).failures() == nil {
		t.Error("lratify's failure is overlooked")
	}
}

func TestMedian(t *testing.T) {
	samples := []cost{{Wall: 9}, {Wall: 1}, {Wall: 2}, {Wall: 4}}
	if even, odd := median(samples, wall), median(samples[:3], wall); even != 3 || odd != 2 {
		t.Errorf("the medians are %v and %v", even, odd)
	}
}

func TestGivenProofBecomesBinary(t *testing.T) {
	from, to := filepath.Join(t.TempDir(), "text"), filepath.Join(t.TempDir(), "binary")
	if err := os.WriteFile(from, []byte("-3 1 0\nd 2 0\n0\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := convert(from, to, asBinary)
	if got, _ := os.ReadFile(to); err != nil || string(got) != "a\x07\x02\x00d\x04\x00a\x00" {
		t.Errorf("%q, %v", got, err)
	}
}
