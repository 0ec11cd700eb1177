package explain_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/explain"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/family"
	"github.com/lratify/lratify/internal/sample"
	"github.com/lratify/lratify/internal/words"
)

const leftOut = "The empty clause, which the proof leaves out"

// TestExplanationsAgreeWithTheCheck goes through generated proofs, valid and not.
func TestExplanationsAgreeWithTheCheck(t *testing.T) {
	formats := []sample.Format{sample.DRAT, sample.DRAT, sample.LRAT, sample.DPR, sample.DSR, sample.LPR, sample.LSR}
	seen := map[string]int{}
	for n := range uint64(1600) {
		format := formats[n%7]
		c, options := sample.GenerateBy(format.Rule(), 7, n), check.Options{Strict: n%2 == 0, Derivation: n%3 == 1, RUPOnly: n%11 == 1}
		if c.Malformed() || c.MalformedWitness() {
			continue
		}
		formula := c.FormulaFile()
		if n%5 == 0 && format.Rule() != sample.RAT && !format.Hinted() && c.Quirks&sample.SparseVariables == 0 {
			formula = crowded(c)
		}
		if err := options.Format.UnmarshalText([]byte(format)); err != nil {
			t.Fatal(err)
		}
		if n%4 < 2 {
			options.Format = check.Auto
		}
		story, err := explain.Open(t.Context(), formula, bytes.NewReader(c.ProofFile(format)), options)
		if err == nil && n < 600 {
			err = story.WritePage(t.Context(), io.Discard, 0)
		}
		if err == nil {
			err = agrees(t.Context(), story, options, seen)
		}
		if err != nil {
			t.Fatalf("case %d, %s: %v", n, format, err)
		}
	}
	t.Log(seen)
	for _, what := range []string{"RUP", "RAT", "PR", "SR", "fails", "way 0", "way 1", "way 2", "way 3", "way 4", "witness on an excerpt", "witness fails on an excerpt"} {
		if least := map[bool]int{false: 100, true: 10}[strings.Contains(what, "excerpt")]; seen[what] < least {
			t.Errorf("%s: seen %d times, want %d", what, seen[what], least)
		}
	}
}

// crowded returns a case's formula with so many unrelated clauses that each lemma is told on an excerpt.
func crowded(c sample.Case) []byte {
	const more = 101
	formula, _ := c.Lists()
	text := f("p cnf %d %d\n", 100+more+1, len(formula)+more)
	for _, clause := range formula {
		text += words.Join(clause, " ") + " 0\n"
	}
	return []byte(text + each(more, func(i int) string { return f("%d %d 0\n", 100+i, 101+i) }))
}

// agrees compares the explanation of each lemma with the verdict, and counts what it has seen.
func agrees(ctx context.Context, story *explain.Story, options check.Options, seen map[string]int) error {
	var last *explain.Lemma
	for lemma, err := range story.Lemmas(ctx, explain.All, true) {
		if last = lemma; err != nil {
			return err
		}
		seen[string(lemma.Rule)]++
		for _, group := range lemma.Groups {
			seen[f("way %d", group.Way)]++
		}
		hinted, failing := story.Result.Format.Hinted(), story.Failing()
		if lemma.Witness != nil && lemma.Layers.Excerpt && !hinted {
			seen[map[bool]string{false: "witness on an excerpt", true: "witness fails on an excerpt"}[lemma.Rule == explain.Fails]]++
		}
		switch {
		case lemma.Rule == explain.Fails && !lemma.Trimmed && story.Err == nil,
			lemma.Rule == explain.Fails && (hinted || options.Derivation) && lemma.Number < failing,
			lemma.Rule == explain.Fails && options.Derivation && story.Err == nil:
			return fmt.Errorf("the check accepts, but: %s", lemma.Paragraph())
		// With no hints to be wrong, the layers themselves must find the fault.
		case lemma.Number == failing && !hinted && lemma.Heading != leftOut && strings.Contains(lemma.Outcome[0], "can justify"):
			return fmt.Errorf("the check says %v, but: %s", story.Err, lemma.Paragraph())
		case (hinted || options.Strict || options.Derivation || options.RUPOnly) && strings.Contains(lemma.Outcome[0], "no more use"):
			return fmt.Errorf("no candidate fails, but: %s", lemma.Paragraph())
		}
		for _, e := range lemma.Episodes {
			bothValues := slices.ContainsFunc(e.Assumed, func(l int32) bool { return slices.Contains(e.Assumed, -l) })
			for i, ticks := range [][]explain.Tick{e.Runs.Spec, e.Runs.Flat, e.Runs.Fast} {
				end, rows := ticks[len(ticks)-1], [][]explain.Row{lemma.Layers.Spec, lemma.Layers.Flat, lemma.Layers.Fast}[i]
				if end.Conflict != e.Refuted {
					return fmt.Errorf("the layers differ in %+v", e.Runs)
				}
				if end.Conflict && !bothValues && (end.Reason < 0 || rows[end.Reason].Literals == nil) {
					return fmt.Errorf("a conflict has no clause in %+v", e.Runs)
				}
			}
		}
	}
	if last != nil && len(last.Literals) > 0 && !options.Derivation {
		return fmt.Errorf("it ends with %+v", last)
	}
	return nil
}

// Every lemma of these proofs holds, so none may be told as failing, on however small a part of the clauses.
func TestLargeWitnessesAreAbridged(t *testing.T) {
	for rule, member := range map[explain.Rule]func(int32) (family.Formula, family.Proof){explain.PR: family.PigeonholePR, explain.SR: family.PigeonholeSR} {
		var cnf, plain, hinted bytes.Buffer
		formula, proof := member(15)
		if err := errors.Join(formula.Write(&cnf), proof.Write(&plain, false)); err != nil {
			t.Fatal(err)
		}
		result, err := check.Run(t.Context(), bytes.NewReader(cnf.Bytes()), bytes.NewReader(plain.Bytes()), check.Options{Trim: true, Threads: 1})
		if err == nil {
			err = errors.Join(result.Proof.WriteLRAT(&hinted, false), result.Proof.Close())
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range []*bytes.Buffer{&plain, &hinted} {
			story, err := explain.Open(t.Context(), cnf.Bytes(), file, check.Options{})
			if err != nil {
				t.Fatal(err)
			}
			byRule, abridged := 0, 0
			for lemma, err := range story.Lemmas(t.Context(), explain.All, false) {
				if err != nil {
					t.Fatal(err)
				}
				text := lemma.Paragraph()
				if strings.Contains(text, "not follow") || strings.Contains(text, "fails") || lemma.Witness != nil && strings.Count(text, "\n")-len(lemma.Deletions) > 200 {
					t.Fatalf("%v: %s", story.Result.Format, text)
				}
				if lemma.Rule == rule {
					byRule++
				}
				if strings.Contains(text, " more.\n") {
					abridged++
				}
			}
			if byRule < 90 || abridged < 50 {
				t.Errorf("%v: %d lemmas are %s, and %d are abridged", story.Result.Format, byRule, rule, abridged)
			}
		}
	}
}

// The check gives up looking for witnesses after the start of a stream that it cannot read again.
func TestLateWitnessIsRead(t *testing.T) {
	formula, _ := os.ReadFile("../../examples/pigeons.cnf")
	proof, _ := os.ReadFile("../../examples/pigeons.dsr")
	stream := io.MultiReader(strings.NewReader(strings.Repeat("61 62 0\nd 61 62 0\n", 1<<16)), bytes.NewReader(proof))
	story, err := explain.Open(t.Context(), formula, stream, check.Options{})
	if err != nil || story.Err != nil || story.Result.Format != check.DSR {
		t.Fatal(err, story.Err, story.Result.Format)
	}
}

func lemmaOf(t *testing.T, story *explain.Story, number int64) (lemma *explain.Lemma) {
	t.Helper()
	for one, err := range story.Lemmas(t.Context(), explain.Span{First: number, Last: number}, true) {
		if lemma = one; err != nil {
			t.Fatal(err)
		}
	}
	return lemma
}

func TestReads(t *testing.T) {
	formula := example(t, "example.cnf")
	for proof, want := range map[string][3]int{"rat-deletions.drat": {86, 30, 11}, "rup.lrat": {}} {
		if spec, flat, fast := lemmaOf(t, tell(t, formula, example(t, proof), check.Options{}), 1).Reads(); [3]int{spec, flat, fast} != want {
			t.Errorf("%s: %d, %d and %d, want %d", proof, spec, flat, fast, want)
		}
	}
}

func TestLargeProofIsToldOnExcerpts(t *testing.T) {
	var cnf, drat bytes.Buffer
	formula, proof := family.Pigeonhole(9)
	if err := errors.Join(formula.Write(&cnf), proof.Write(&drat, true)); err != nil {
		t.Fatal(err)
	}
	story := tell(t, cnf.String(), drat.String(), check.Options{})
	var scanned, watched int
	_, counts, _ := strings.Cut(lemmaOf(t, story, 690).Paragraph(), "scan reads ")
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
