package check

import (
	"errors"
	"strings"
	"testing"

	"github.com/lratify/lratify/format"
)

// Were the counts read as the input (1), the cube would be unsatisfiable.
func TestHeaderOfQueriesHasNoInput(t *testing.T) {
	const proof = "i 1 0\nq -1 0\ns UNSATISFIABLE\nu -1 0\n"
	for cubes, want := range map[string]Verdict{"p inccnf 1 0\na -1 0\n": Unknown, "p inccnf c x\n1 0\na -1 0\n": Valid, "p inccnf\r1 0\ra -1 0": Valid} {
		result, err := Run(t.Context(), strings.NewReader(cubes), strings.NewReader(proof), Options{})
		if _, malformed := errors.AsType[*InputError](err); result.Verdict != want || malformed != (want == Unknown) {
			t.Errorf("%q: got %v and %v, want %v", cubes, result.Verdict, err, want)
		}
	}
}

func TestEmptyModelOfEmptyInputIsRejected(t *testing.T) {
	const calls = "i 0\nq 0\ns SATISFIABLE\nm 0\n"
	if result, err := Run(t.Context(), strings.NewReader(calls), strings.NewReader(calls), Options{}); result.Verdict != NotVerified {
		t.Errorf("got %v and %v", result.Verdict, err)
	}
}

// The numbering of variables is not trusted. If it turns an input into another, that is not the one which counts.
func TestSessionHoldsAnInputToItsCallersLiterals(t *testing.T) {
	s, _ := NewSession(Options{})
	defer s.Close()
	if err := errors.Join(s.AddClause(0, []int32{1}), s.ConfirmSatisfiable(nil, []int32{1}), s.program.queryChecker.queries.Tell('i', []int32{2})); err != nil {
		t.Fatal(err)
	}
	garbled := &format.Step{Kind: format.Input, Slot: 1, Clause: format.Lits([]int32{-1})}
	if rejection, ok := errors.AsType[*Rejection](s.program.queryChecker.takeCall(garbled)); !ok || rejection.Cause != Mismatch {
		t.Errorf("got %v, want a mismatch", rejection)
	}
}
