package check_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/family"
	"github.com/lratify/lratify/internal/lanes"
	"github.com/lratify/lratify/internal/trusted"
)

// An answer is all that a check says and writes, apart from its use of time and memory.
type answer struct {
	verdict             check.Verdict
	stats               check.Stats
	rejection           string
	core, trimmed, lrat string
}

func answerOf(t *testing.T, formula, proof string, options check.Options) answer {
	t.Helper()
	options.Trim = true
	result, err := run(t, formula, proof, options)
	result.Stats.Duration = 0
	a := answer{verdict: result.Verdict, stats: result.Stats}
	if rejection, ok := errors.AsType[*check.Rejection](err); ok {
		a.rejection = rejection.Error()
		return a
	}
	if err != nil {
		t.Fatal(err)
	}
	defer result.Proof.Close()
	var core, trimmed, lrat strings.Builder
	if err := errors.Join(result.Proof.WriteCore(&core), result.Proof.WriteDRAT(&trimmed, true), result.Proof.WriteLRAT(&lrat, true)); err != nil {
		t.Fatal(err)
	}
	a.core, a.trimmed, a.lrat = core.String(), trimmed.String(), lrat.String()
	return a
}

// requireOneAnswer checks a proof so many times with each finder, on 2 and on 3 threads.
func requireOneAnswer(t *testing.T, formula, proof string, runs int) {
	for _, finder := range []check.Finder{check.AutoFinder, check.Watches, check.Lanes} {
		for _, threads := range []int{2, 3} {
			t.Run(fmt.Sprintf("%v on %d threads", finder, threads), func(t *testing.T) {
				options := check.Options{Finder: finder, Threads: threads}
				first := answerOf(t, formula, proof, options)
				for range runs - 1 {
					if again := answerOf(t, formula, proof, options); again != first {
						t.Fatalf("the answer or an output changes: first %v, %+v; then %v, %+v", first.verdict, first.stats, again.verdict, again.stats)
					}
				}
			})
		}
	}
}

func unpack(t *testing.T, path string) string {
	packed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(trusted.Unpack(bytes.NewReader(packed)))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// denseProof returns a formula that suits the lanes, and a solver's proof of it.
func denseProof(t *testing.T) (formula, proof string) {
	var cnf, drat strings.Builder
	f := family.Waerden(4, 5, 55)
	model, err := solve.Unchecked(t.Context(), f, &drat, false)
	if err := errors.Join(err, f.Write(&cnf)); err != nil || model != nil {
		t.Fatalf("model %v, error %v", model, err)
	}
	return cnf.String(), drat.String()
}

// This proof has one bad lemma, which some choices of hints need and others do not.
func TestProofWithABadLemmaGetsOneVerdict(t *testing.T) {
	formula, proof := unpack(t, "testdata/flaky/flaky.cnf.xz"), unpack(t, "testdata/flaky/flaky.drat.xz")
	if strictly := answerOf(t, formula, proof, check.Options{Strict: true}); strictly.verdict != check.NotVerified {
		t.Fatalf("the proof has no bad lemma: %v", strictly.verdict)
	}
	requireOneAnswer(t, formula, proof, 5)
}

func TestOutputsAreTheSameOnEveryRun(t *testing.T) {
	formula, proof := denseProof(t)
	if a := answerOf(t, formula, proof, check.Options{}); a.verdict != check.Verified || a.stats.Checked < 2000 {
		t.Fatalf("too little for threads to share: %v, %+v", a.verdict, a.stats)
	}
	requireOneAnswer(t, formula, proof, 4)
}

// The finders propagate in different orders, so on a long proof their hints differ.
func TestFinderReachesTheEngine(t *testing.T) {
	formula, proof := denseProof(t)
	byWatches := answerOf(t, formula, proof, check.Options{Finder: check.Watches, Threads: 1})
	byLanes := answerOf(t, formula, proof, check.Options{Finder: check.Lanes, Threads: 1})
	if differ := byWatches.lrat != byLanes.lrat; differ != lanes.Available() {
		t.Errorf("the hints differ: %t; the lanes are available: %t", differ, lanes.Available())
	}
	if _, err := run(t, formula, proof, check.Options{Finder: check.Lanes + 1}); err == nil || !strings.Contains(err.Error(), "invalid options") {
		t.Errorf("an unknown finder gives: %v", err)
	}
}

func TestWarningsComeInTheProofsOrder(t *testing.T) {
	const pairs = 3000 // more than are read ahead at once
	var lines []int64
	options := check.Options{Threads: 2, Warn: func(w check.Warning) { lines = append(lines, w.Position.Line) }}
	if _, err := run(t, square, strings.Repeat("d 3 4 0\n1 3 3 0\n", pairs)+"1 0\n0\n", options); err != nil {
		t.Fatal(err)
	}
	if len(lines) != 2*pairs || !slices.IsSorted(lines) {
		t.Errorf("%d warnings, of which the first are at lines %v", len(lines), lines[:min(len(lines), 8)])
	}
}
