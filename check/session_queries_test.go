package check_test

import (
	"errors"
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format/dimacs"
)

func TestSessionGoesOnWithoutABarredClause(t *testing.T) {
	s := newSession(t, dimacs.Formula{{1, 2}}, check.Options{})
	if err := errors.Join(s.ConfirmSatisfiable(nil, []int32{1}), s.AddLemma(0, []int32{3, -2})); err != nil {
		t.Fatal(err)
	}
	if err := s.ConfirmUnsatisfiable([]int32{2, -3}); causeOf(err) != check.Barred {
		t.Errorf("a core that rests on the RAT lemma: got %v", err)
	}
	if err := s.AddClause(0, []int32{-3}); causeOf(err) != check.Barred {
		t.Errorf("a clause with its pivot: got %v", err)
	}
	if result, err := s.Finish(t.Context()); result.Verdict != check.Valid {
		t.Errorf("got %v, %v", result.Verdict, err)
	}
}

// After many definitions the fast engine tries RAT first, and these lemmas are RAT as well as RUP.
func TestRUPLemmaBarsNothingAfterManyDefinitions(t *testing.T) {
	const first, definitions = 10, 1000
	s := newSession(t, dimacs.Formula{{1, 2}}, check.Options{})
	err := s.AddLemma(0, []int32{-first, 2})
	for x := int32(first + 1); x < first+definitions; x++ {
		err = errors.Join(err, s.AddLemma(0, []int32{-x, x - 1}), s.AddLemma(0, []int32{x, -(x - 1)}))
	}
	err = errors.Join(err, s.AddLemma(0, []int32{1, 2, 3}), s.ConfirmUnsatisfiable([]int32{-1, -2}),
		s.AddClause(0, []int32{4, 5}), s.AddLemma(0, []int32{4, 5, 3}), s.AddClause(0, []int32{-4}))
	if err != nil {
		t.Error(err)
	}
}

// Comparing each pair of these literals would take many minutes.
func TestLongClauseWithNoTrueLiteral(t *testing.T) {
	const length = 1 << 20
	var clause []int32
	for v := range int32(length) {
		clause = append(clause, v+1)
	}
	for last, want := range map[int32]bool{-length: true, length: false} {
		session, err := check.NewSession(check.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer session.Close()
		if err := session.AddClause(0, append(clause, last)); err != nil {
			t.Fatal(err)
		}
		err = session.ConfirmSatisfiable(nil, nil)
		if rejection, ok := errors.AsType[*check.Rejection](err); want && err != nil || !want && (!ok || rejection.Cause != check.ClauseFalse) {
			t.Errorf("with the last literal %d: %v", last, err)
		}
	}
}
