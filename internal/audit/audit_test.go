package audit_test

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/audit"
	"github.com/lratify/lratify/internal/sample"
)

// findings audits a checker for so many runs, or until it has a finding.
func findings(t *testing.T, checker audit.Checker, format sample.Format, runs int) []audit.Finding {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	auditor := audit.Auditor{Format: format, Seed: 1, Limit: time.Minute, Checker: func(ctx context.Context, formula, proof []byte) (audit.Answer, error) {
		if runs--; runs == 0 {
			cancel()
		}
		return checker(ctx, formula, proof)
	}}
	for finding, err := range auditor.Findings(ctx) {
		if err != nil {
			t.Fatal(err)
		}
		return []audit.Finding{finding}
	}
	return nil
}

// A program that starts in 20 ms gets this many runs in a minute.
const minute = 3000

func TestClassicBugsAreFound(t *testing.T) {
	both := []bug{commentCut, readsTrailer, wrapsLiterals, skipsLastCase, skipsUnits, skipsLemmas, sharesCases, emptyIsRAT, usesDeleted, acceptsAnyEnd, tautologyUnit}
	pr := []bug{allowsClash, splitsFormula, onlyPivot, trueBefore, skipsUnits, skipsLastCase, sharesCases}
	sr := slices.Concat(pr, []bug{skipsOwnImage, onlyPositive, allowsTwoImages})
	for format, bugs := range map[sample.Format][]bug{
		sample.DRAT: both,
		sample.LRAT: append(both, forcesFirst, trueIsConflict, citesItself),
		sample.FRAT: {trustsOriginals, skipsLemmas, usesDeleted},
		sample.DPR:  pr,
		sample.LPR:  append(pr, citesItself),
		sample.DSR:  sr,
		sample.LSR:  append(sr, citesItself),
	} {
		for _, b := range bugs {
			t.Run(string(format)+"/"+string(b), func(t *testing.T) {
				t.Parallel()
				buggy := toyChecker(b, format)
				// Some of these bugs refuse valid proofs too. That is not the finding that is wanted.
				found := findings(t, func(ctx context.Context, formula, proof []byte) (audit.Answer, error) {
					if answer, _ := toyChecker(none, format)(ctx, formula, proof); answer == audit.Accepted {
						return answer, nil
					}
					return buggy(ctx, formula, proof)
				}, format, minute)
				if len(found) == 0 || found[0].Kind != audit.Unsound || len(found[0].Case.Formula) > 8 {
					t.Errorf("got %+v", found)
				}
			})
		}
	}
}

func TestNothingIsFoundInSoundCheckers(t *testing.T) {
	lratify := func(ctx context.Context, formula, proof []byte) (audit.Answer, error) {
		if _, err := check.Run(ctx, bytes.NewReader(formula), bytes.NewReader(proof), check.Options{}); err != nil {
			return audit.Refused, nil
		}
		return audit.Accepted, nil
	}
	for _, format := range sample.Formats {
		runs := 200
		if format == sample.DRAT || format == sample.LRAT {
			runs = 500
		}
		for name, checker := range map[string]audit.Checker{"lratify": lratify, "the toy": toyChecker(none, format)} {
			if found := findings(t, checker, format, runs); len(found) > 0 {
				t.Errorf("%s, %s: %+v", name, format, found)
			}
		}
	}
}

func TestOneBugIsOneFinding(t *testing.T) {
	auditor := &audit.Auditor{Limit: time.Minute, Format: sample.DRAT, MaxCases: 500}
	auditor.Checker = func(ctx context.Context, formula, proof []byte) (audit.Answer, error) {
		if bytes.Contains(formula, []byte("\t")) && !bytes.HasPrefix(formula, []byte("\x1f")) {
			return audit.Crashed, nil
		}
		return toyChecker(none, sample.DRAT)(ctx, formula, proof)
	}
	var summaries []string
	for finding := range auditor.Findings(t.Context()) {
		summaries = append(summaries, finding.Summary())
	}
	if len(summaries) != 1 || summaries[0] != "crashes, given tabs" {
		t.Errorf("got %q", summaries)
	}
}

func TestCheckerThatAcceptsNothing(t *testing.T) {
	auditor := audit.Auditor{Limit: time.Minute, Format: sample.DRAT, Checker: toyChecker(none, sample.LRAT)}
	for _, err := range auditor.Findings(t.Context()) {
		if !errors.Is(err, audit.ErrAcceptsNothing) {
			t.Errorf("got %v", err)
		}
		return
	}
	t.Error("no error")
}
