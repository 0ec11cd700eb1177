package check_test

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/spec"
)

var squareClauses = dimacs.Formula{{1, 2}, {-1, 2}, {1, -2}, {-1, -2}}

// newSession gives the clauses the ids 10, 20 and so on.
func newSession(t *testing.T, formula dimacs.Formula, options check.Options) *check.Session {
	s, err := check.NewSession(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	for i, clause := range formula {
		if err := s.AddClause(10*int64(i+1), clause); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func causeOf(err error) check.Cause {
	if rejection, ok := errors.AsType[*check.Rejection](err); ok {
		return rejection.Cause
	}
	return 0
}

func TestSessionMixesLemmasWithAndWithoutHints(t *testing.T) {
	for _, options := range []check.Options{{}, {Strict: true}, {Engine: check.Flat}} {
		options.Trim = true
		s := newSession(t, squareClauses, options)
		for _, c := range []struct {
			err  error
			want check.Cause
		}{
			{s.AddHintedLemma(5, []int32{2}, []int64{10, 99}), check.HintAbsent},
			{s.AddHintedLemma(5, nil, []int64{10}), check.HintNotUnit},
			{s.AddLemma(5, nil), check.NotRUP},
			{s.AddLemma(5, []int32{2, 7}), 0},
			{s.AddHintedLemma(6, []int32{2}, []int64{10, 20}), 0},
			{s.DeleteID(10), 0},
			{s.AddHintedLemma(10, []int32{1, 2}, []int64{10}), check.HintAbsent},
			{s.AddLemma(0, nil), 0},
		} {
			if causeOf(c.err) != c.want || c.want == 0 && c.err != nil {
				t.Errorf("%s: got %v, want %v", describe(options), c.err, c.want)
			}
		}
		s = newSession(t, squareClauses, options)
		err := errors.Join(s.AddLemma(5, []int32{2}), s.Delete([]int32{2, 1}), s.AddHintedLemma(6, nil, []int64{5, 30, 40}))
		result, finishErr := s.Finish(t.Context())
		if err != nil || finishErr != nil || result.Verdict != check.Verified || result.Stats.Checked != 2 {
			t.Fatalf("%s: %+v, %v, %v", describe(options), result, err, finishErr)
		}
		var lrat bytes.Buffer
		if err := errors.Join(result.Proof.WriteLRAT(&lrat, false), result.Proof.Close()); err != nil {
			t.Fatal(err)
		}
		if _, err := run(t, square, lrat.String(), check.Options{}); err != nil {
			t.Errorf("%s: %q: %v", describe(options), &lrat, err)
		}
	}
}

// The lemma (-3 4) is RAT on -3. One candidate has an id, and the other has none.
func TestSessionFindsHintsForACandidateWithNoID(t *testing.T) {
	s := newSession(t, dimacs.Formula{{3, 1}, {1, 4, 5}, {1, 4, -5}, {2, 4, 5}, {2, 4, -5}}, check.Options{})
	if err := s.AddLemma(0, []int32{3, 2}); err != nil {
		t.Fatal(err)
	}
	if err := s.AddHintedLemma(7, []int32{-3, 4}, nil); causeOf(err) != check.CandidateMissing {
		t.Errorf("with no hints: %v", err)
	}
	if err := s.AddHintedLemma(7, []int32{-3, 4}, []int64{-10, 20, 30}); err != nil {
		t.Error(err)
	}
}

func TestSessionRefusesMisuse(t *testing.T) {
	s := newSession(t, squareClauses, check.Options{Trim: true})
	for name, err := range map[string]error{
		"a live id":        s.AddLemma(10, []int32{2}),
		"a negative id":    s.AddLemma(-1, []int32{2}),
		"the literal 0":    s.AddLemma(0, []int32{2, 0}),
		"the least number": s.Delete([]int32{math.MinInt32}),
	} {
		if err == nil || causeOf(err) != 0 {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if err := s.AddClause(0, []int32{1}); err != check.ErrFormulaComplete {
		t.Errorf("a late clause: got %v", err)
	}
	if result, err := s.Finish(t.Context()); result.Verdict != check.NotVerified || causeOf(err) != check.NoConflict {
		t.Errorf("got %v, %v", result.Verdict, err)
	}
	if err := s.AddLemma(0, []int32{2}); err != check.ErrFinished {
		t.Errorf("after Finish: got %v", err)
	}

	// Were the 0 taken for the end of a clause, the formula would hold the empty one.
	for _, clause := range [][]int32{{0}, {1, 0, 0}, {1 << 28}} {
		s = newSession(t, nil, check.Options{})
		err := s.AddClause(0, clause)
		if result, finishErr := s.Finish(t.Context()); err == nil || finishErr != err || result.Verdict != check.Unknown {
			t.Errorf("%v: got %v, and then %v, %v", clause, err, result.Verdict, finishErr)
		}
	}
	if result, err := newSession(t, dimacs.Formula{{1}, {}}, check.Options{}).Finish(t.Context()); result.Verdict != check.Verified {
		t.Errorf("a formula with the empty clause: got %v, %v", result.Verdict, err)
	}
}

// A strict session must answer each call as spec does, however many it has refused.
func TestSessionDecidesAsSpecDoes(t *testing.T) {
	accepted, refused := 0, 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		draw := func(length int) (clause []int32) {
			for range length {
				clause = append(clause, (1+random.Int32N(6))*(1-2*random.Int32N(2)))
			}
			return clause
		}
		asList := func(clause []int32) spec.Clause { return format.NumbersAs(spec.Clause{}, format.Lits(clause)) }
		var formula dimacs.Formula
		var live spec.Formula
		for i := range 14 {
			formula = append(formula, draw(2+random.IntN(2)))
			live = append(live, asList(formula[i]))
		}
		s := newSession(t, formula, check.Options{Strict: true})
		for range 30 {
			if clause := formula[random.IntN(len(formula))]; random.IntN(5) == 0 {
				if live = spec.Without(live, asList(clause)); s.Delete(clause) != nil {
					t.Fatalf("seed %d: cannot delete %v", seed, clause)
				}
				continue
			}
			lemma := draw(1 + random.IntN(2))
			err := s.AddLemma(0, lemma)
			if holds := spec.Redundant(live, asList(lemma), spec.Witness{}); holds != (err == nil) || !holds && causeOf(err) != check.NotRAT {
				t.Fatalf("seed %d: %v in %v: %v", seed, lemma, live, err)
			} else if holds {
				accepted, live, formula = accepted+1, append(slices.Clip(live), asList(lemma)), append(formula, lemma)
			} else {
				refused++
			}
		}
	}
	if accepted < 500 || refused < 500 {
		t.Errorf("%d lemmas were accepted, and %d refused", accepted, refused)
	}
}

func TestSessionOutOfTurn(t *testing.T) {
	s := newSession(t, squareClauses, check.Options{Trim: true})
	if err := s.AddLemma(0, []int32{1}); err != nil {
		t.Fatal(err)
	}
	if err := s.AddClause(10, []int32{1}); err != check.ErrFormulaComplete {
		t.Errorf("a late clause with a live id: got %v", err)
	}
	first, err := s.Finish(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer first.Proof.Close()
	// The proof is the first caller's to close, so it must not be handed out again.
	if again, err := s.Finish(t.Context()); err != check.ErrFinished || again.Verdict != check.Unknown || again.Proof != nil {
		t.Errorf("a second Finish: got %v, the proof %p and %v", again.Verdict, again.Proof, err)
	}
}
