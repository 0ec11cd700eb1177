package check_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/lratify/lratify/check"
)

const example = "p cnf 4 8\n1 2 -3 0\n-1 -2 3 0\n2 3 -4 0\n-2 -3 4 0\n1 3 4 0\n-1 -3 -4 0\n1 -2 -4 0\n-1 2 4 0\n"

func run(t *testing.T, formula, proof string, options check.Options) (check.Result, error) {
	return check.Run(t.Context(), strings.NewReader(formula), strings.NewReader(proof), options)
}

func TestEveryLayerBlamesTheSameStep(t *testing.T) {
	const twoCandidates = "p cnf 4 5\n1 2 0\n-1 2 0\n3 4 -1 0\n-2 -3 0\n-2 -4 0\n"
	for _, c := range []struct {
		formula, proof string
		cause          check.Cause
		message        string
	}{
		{example, "-1 2 0\n\n0\n", check.NotRUP, "proof:3: lemma 2 (empty): not RUP: unit propagation finds no conflict"},
		{example, "-1 0\nd 1 3 4 0\n2 0\n0\n", check.NotRUP, "proof:4: lemma 3 (empty): not RUP: unit propagation finds no conflict"},
		{twoCandidates, "c first\n1 0\n0\n", check.NotRAT,
			"proof:2: lemma 1 (1): not RUP, and not RAT on 1: its resolvent with (-1 3 4) is not RUP"},
		{"p cnf 1 1\n1 0\n", "900000000 0\r\n-900000000 0\r\n0\r\n", check.NotRAT,
			"proof:2: lemma 2 (-900000000): not RUP, and not RAT on -900000000: its resolvent with (900000000) is not RUP"},
		{twoCandidates, "d\x0c\x00a\x02\x00a\x00", check.NotRAT,
			"proof:@4: lemma 1 (1): not RUP, and not RAT on 1: its resolvent with (-1 3 4) is not RUP"},

		{example, "9 -1 2 0 8 3 6 0\n", check.NoEmptyClause, "proof:1: the proof ends without the empty clause (lemmas: 1)"},
		{example, "9 -1 2 0 8 3 0\n", check.HintsStall, "proof:1: clause 9 (-1 2): the hints end without a conflict"},
		{example, "9 -1 2 0 8 3 6 77 0\n10 -1 0 9 2 88 0\n", check.HintAbsent, "proof:2: clause 10 (-1): hint 88: no live clause has that id"},
		{example, "8 d 8 0\n9 -1 2 0 8 3 6 0\n", check.HintAbsent, "proof:2: clause 9 (-1 2): hint 8: no live clause has that id"},
		{example, "20 -1 2 0 8 3 6 0\n21 0 20 0\n", check.HintNotUnit, "proof:2: clause 21 (empty): hint 20 (-1 2): not unit: neither -1 nor 2 is false"},
		{twoCandidates, "6 1 0 -2 1 0\n", check.CandidateMissing, "proof:1: clause 6 (1): RAT candidate 3 (-1 3 4) has no hints"},
		{twoCandidates, "6 1 0 -3 1 -2 1 0\n", check.CandidateStalls, "proof:1: clause 6 (1): the hints of RAT candidate 3 (-1 3 4) end without a conflict"},
		{example, "9 -1 0 -1 8 6 -5 4 0\n", check.HintNotUnit, "proof:1: clause 9 (-1): hint 4 (-2 -3 4): not unit: neither -2 nor -3 is false"},
	} {
		for _, options := range allModes {
			result, err := run(t, c.formula, c.proof, options)
			rejection, ok := errors.AsType[*check.Rejection](err)
			if !ok || result.Verdict != check.NotVerified || rejection.Cause != c.cause || err.Error() != c.message {
				t.Errorf("%q, %s:\n got %v: %v\nwant %s", c.proof, describe(options), result.Verdict, err, c.message)
			}
		}
	}
}

func TestProofThatStopsShort(t *testing.T) {
	for _, options := range allModes {
		want := check.NoConflict
		if options.Strict {
			want = check.NoEmptyClause
		}
		_, err := run(t, example, "-1 2 0\n", options)
		if rejection, ok := errors.AsType[*check.Rejection](err); !ok || rejection.Cause != want {
			t.Errorf("%s: %v", describe(options), err)
		}
	}
}

func TestMalformedInput(t *testing.T) {
	for _, c := range []struct{ formula, proof, message string }{
		{"p cnf 1 1\n2 0\n", "", "formula:2: literal 2 is beyond the header's 1 variables"},
		{"\x1f\x8b\x08\x00\x00\x00", "", "formula:1: the compressed data is cut short"},
		{example, "BZh91AY&SY", "proof:1: the compressed data is cut short"},
		{example, "-1 0\n2 x 0\n", "proof:2: unexpected 'x' in place of a number"},
		{example, "-1 0\n2\n\n", "proof:2: the proof ends inside a step"},
		{example, "-1 0\n2 -0\n", "proof:2: -0 is not a number"},
		{example, "2147483648 0\n", "proof:1: a literal does not fit in 32 bits"},
		{example, "a\x03\x00a\x84", "proof:@5: the proof ends inside a step"},
		{example, "a\x03\x00a\x04\x00d\x04\x06\x00x", "proof:@11: a binary DRAT step opens with 'a' or 'd', not 'x'"},
		{example, "9 d -1 0\n", "proof:1: cannot delete -1: clause ids are positive"},
	} {
		for _, options := range allModes {
			result, err := run(t, c.formula, c.proof, options)
			if _, ok := errors.AsType[*check.InputError](err); !ok || result.Verdict != check.Unknown || err.Error() != c.message {
				t.Errorf("%q, %s:\n got %v\nwant %s", c.proof, describe(options), err, c.message)
			}
		}
	}
}

// Of two faulty candidates the first is blamed, so a reproducer must keep their order.
func TestReproducerKeepsTheOrderOfCandidates(t *testing.T) {
	for files, want := range map[check.Reproducer]check.Cause{
		{Formula: "p cnf 1 2\n1 0\n1 0\n", Proof: "3 -1 0 -2 0\n"}:        check.CandidateMissing,
		{Formula: "p cnf 3 2\n1 0\n2 3 0\n", Proof: "3 -1 0 -1 2 -1 0\n"}: check.HintNotUnit,
	} {
		for range 2 {
			_, err := run(t, files.Formula, files.Proof, check.Options{})
			rejection, ok := errors.AsType[*check.Rejection](err)
			if !ok || rejection.Cause != want {
				t.Fatalf("%q: %v", files, err)
			}
			files = *rejection.Reproducer
		}
	}
}
