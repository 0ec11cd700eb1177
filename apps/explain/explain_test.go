package explain_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/explain"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/family"
	"github.com/lratify/lratify/internal/sample"
)

const leftOut = "The empty clause, which the proof leaves out"

// TestExplanationsAgreeWithTheCheck goes through generated proofs, valid and not.
func TestExplanationsAgreeWithTheCheck(t *testing.T) {
	seen := map[explain.Rule]int{}
	for n := range uint64(600) {
		c, format, strict := sample.Generate(7, n), []sample.Format{sample.DRAT, sample.DRAT, sample.LRAT}[n%3], n%2 == 0
		story, err := explain.Open(t.Context(), c.FormulaFile(), bytes.NewReader(c.ProofFile(format)), check.Options{Strict: strict})
		if c.Malformed() {
			continue
		}
		if err == nil {
			err = story.WritePage(t.Context(), io.Discard, 0)
		}
		if err != nil {
			t.Fatalf("case %d: %v", n, err)
		}
		var last *explain.Lemma
		for lemma, err := range story.Lemmas(t.Context(), explain.All, true) {
			if last = lemma; err != nil {
				t.Fatalf("case %d: %v", n, err)
			}
			seen[lemma.Rule]++
			if lemma.Rule == explain.Fails && !lemma.Trimmed && story.Err == nil {
				t.Fatalf("case %d: the check accepts, but: %+v", n, lemma)
			}
			// With no hints to be wrong, the layers themselves must find the fault.
			if lemma.Number == story.Failing() && format == sample.DRAT && lemma.Heading != leftOut && strings.Contains(lemma.Outcome[0], "can justify") {
				t.Fatalf("case %d: the check says %v, but: %+v", n, story.Err, lemma)
			}
			for _, e := range lemma.Episodes {
				for _, ticks := range [][]explain.Tick{e.Runs.Spec, e.Runs.Flat, e.Runs.Fast} {
					if ticks[len(ticks)-1].Conflict != e.Refuted {
						t.Fatalf("case %d: the layers differ in %+v", n, e.Runs)
					}
				}
			}
		}
		if last != nil && len(last.Literals) > 0 {
			t.Fatalf("case %d ends with %+v", n, last)
		}
	}
	if seen[explain.RUP] < 100 || seen[explain.RAT] < 100 || seen[explain.Fails] < 100 {
		t.Errorf("rules: %v", seen)
	}
}

func TestLargeProofIsShownInPart(t *testing.T) {
	var cnf, drat, page bytes.Buffer
	formula, proof := family.Pigeonhole(9)
	if err := errors.Join(formula.Write(&cnf), proof.Write(&drat, true)); err != nil {
		t.Fatal(err)
	}
	story, err := explain.Open(t.Context(), cnf.Bytes(), &drat, check.Options{})
	if err == nil {
		err = story.WritePage(t.Context(), &page, 700)
	}
	if err != nil || !strings.Contains(page.String(), "only lemmas 690 to 710") {
		t.Fatalf("%v: %.300s", err, &page)
	}
	var scanned, watched int
	_, counts, _ := strings.Cut(page.String(), "scan reads ")
	if _, err := fmt.Sscanf(counts, "%d clauses, and fast reads %d", &scanned, &watched); err != nil || watched == 0 || scanned < 3*watched {
		t.Errorf("%v: %.50s", err, counts)
	}
	for lemma, err := range story.Lemmas(t.Context(), explain.Span{First: 1, Last: 900}, false) {
		if err != nil || lemma.Rule == explain.Fails || !slices.ContainsFunc(lemma.Notes, func(note string) bool { return strings.Contains(note, "only what matters") }) {
			t.Fatalf("%v: %+v", err, lemma)
		}
	}
	for _, step := range []int64{1e6, explain.All.Last} {
		if err := story.WritePage(t.Context(), io.Discard, step); !errors.Is(err, explain.ErrNoLemma) {
			t.Error(step, err)
		}
	}
}
