package check_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/check"
)

// links is the length of a chain of implications. A lemma that follows all of it has so
// many hints that even a batch of one is checked as a run.
const links = 8200

// chainProof returns a formula in which 1 leads to -1 and -1 to a conflict, and the lines of an
// LRAT proof. Most lemmas are "-1" again, by the lemma before, which is then deleted.
func chainProof(lemmas int) (formula string, lines []string) {
	var clauses, chain strings.Builder
	for i := 1; i < links; i++ {
		fmt.Fprintln(&clauses, -i, i+1, 0)
		fmt.Fprint(&chain, i, " ")
	}
	formula = fmt.Sprintf("p cnf %d %d\n%s-%d -1 0\n1 %[1]d 0\n1 -%[1]d 0\n", links+1, links+2, &clauses, links)
	for i := range lemmas {
		id := links + 3 + i
		if i%100 == 0 {
			lines = append(lines, fmt.Sprintf("%d -1 0 %s%d 0\n", id, &chain, links))
		} else {
			lines = append(lines, fmt.Sprintf("%d -1 0 %d 0\n%[1]d d %d 0\n", id, id-1))
		}
	}
	return formula, append(lines, fmt.Sprintf("%d 0 %d %d %d 0\n", links+3+lemmas, links+2+lemmas, links+1, links+2))
}

// outcome is all that a check tells, but for its time.
type outcome struct {
	verdict check.Verdict
	stats   check.Stats
	err     error
	trimmed string
}

func outcomeWith(t *testing.T, formula string, lines []string, options check.Options) outcome {
	result, err := run(t, formula, strings.Join(lines, ""), options)
	var trimmed bytes.Buffer
	if result.Proof != nil {
		if err := errors.Join(result.Proof.WriteLRAT(&trimmed, false), result.Proof.Close()); err != nil {
			t.Fatal(err)
		}
	}
	result.Stats.Duration = 0
	return outcome{result.Verdict, result.Stats, err, trimmed.String()}
}

func TestThreadsChangeNoOutcome(t *testing.T) {
	const lemmas = 2000
	formula, good := chainProof(lemmas)
	random := rand.New(rand.NewPCG(5, 6))
	for name, c := range map[string]struct {
		line  string // of the lemma's id, the one before and the one after
		cause check.Cause
	}{
		"cites itself":               {"%[1]d -1 0 %[1]d 0\n", check.HintAbsent},
		"cites the next":             {"%[1]d -1 0 %[3]d 0\n", check.HintAbsent},
		"cites one that is deleted":  {"%[1]d d %[2]d 0\n%[1]d -1 0 %[2]d 0\n", check.HintAbsent},
		"stalls":                     {"%[1]d -1 0 1 2 0\n", check.HintsStall},
		"has a hint that is no unit": {"%[1]d -1 0 5 %[2]d 0\n", check.HintNotUnit},

		"has an absent hint after its conflict": {"%[1]d -1 0 %[2]d %[3]d 0\n", 0},
		"takes the id of a live clause":         {"%[2]d -1 0 %[2]d 0\n%[1]d -1 0 %[2]d 0\n", 0},
		"is RAT and does not say so":            {"%[1]d 9000 -1 0 1 0\n%[1]d d %[1]d 0\n%[1]d -1 0 %[2]d 0\n", 0},
	} {
		for round := range 3 {
			first := 1 + random.IntN(lemmas-100)
			lines := slices.Clone(good)
			for _, i := range []int{first, first + 1 + random.IntN(90)} {
				lines[i] = fmt.Sprintf(c.line, links+3+i, links+2+i, links+4+i)
			}
			want := outcomeWith(t, formula, lines, check.Options{Threads: 1, Trim: round == 0})
			rejection, rejected := errors.AsType[*check.Rejection](want.err)
			if c.cause == 0 && want.verdict != check.Verified || c.cause != 0 && (!rejected || rejection.Cause != c.cause || rejection.Step != int64(first+1)) {
				t.Fatalf("lemma %d %s: %v", first+1, name, want.err)
			}
			for _, threads := range []int{2, 3, 8} {
				if got := outcomeWith(t, formula, lines, check.Options{Threads: threads, Trim: round == 0}); !reflect.DeepEqual(got, want) {
					t.Errorf("lemma %d %s: %d threads give %+v, %v; one gives %+v, %v", first+1, name, threads, got.stats, got.err, want.stats, want.err)
				}
			}
		}
	}
}
