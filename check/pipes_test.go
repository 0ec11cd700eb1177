package check_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/lratify/lratify/check"
)

// beside checks what one goroutine writes to two pipes, which hold nothing. They stay open unless it closes them.
func beside(t *testing.T, options check.Options, write func(user, solver *io.PipeWriter)) (check.Result, error) {
	interactions, user := io.Pipe()
	proof, solver := io.Pipe()
	defer interactions.Close()
	defer proof.Close()
	go write(user, solver)
	return check.Run(t.Context(), interactions, proof, options)
}

// A write fails only if the check has ended, and then its result says why.
func send(w io.Writer, text string) { _, _ = io.WriteString(w, text) }

func TestEitherPipeMayBeFilledFirst(t *testing.T) {
	interactions, proof := smallQueries(t, 5000, false)
	for _, threads := range []int{1, 2} {
		for _, userFirst := range []bool{false, true} {
			result, err := beside(t, check.Options{Threads: threads}, func(user, solver *io.PipeWriter) {
				if userFirst {
					send(user, interactions)
				}
				if send(solver, proof); !userFirst {
					send(user, interactions)
				}
				_ = errors.Join(user.Close(), solver.Close()) // a pipe's Close never fails
			})
			if result.Verdict != check.Valid {
				t.Errorf("%d threads, the user's first %v: %v", threads, userFirst, err)
			}
		}
	}
}

func TestWrongAnswerIsReportedWhileThePipesAreOpen(t *testing.T) {
	const opening = "i 1 2 0\ni -1 2 0\nq -2 0\ns UNSATISFIABLE\nu -2 0\n"
	const hinted = "i 1 1 2 0\ni 2 -1 2 0\nq -2 0\ns UNSATISFIABLE\nu -2 0 1 2 0\n"
	const model, core = "q 1 0\ns SATISFIABLE\nm 1 -2 0\n", "q 1 0\ns UNSATISFIABLE\nu 1 0\n"
	for _, c := range []struct {
		interactions, proof string
		cause               check.Cause
	}{
		{opening + model, opening + model, check.ClauseFalse},
		{opening + core, opening + core, check.NotRUP},
		{opening + model, hinted + model, check.ClauseFalse},
		{opening + core, hinted + "q 1 0\ns UNSATISFIABLE\nu 1 0 2 0\n", check.HintsStall},
		{"q 1 0\ns SATISFIABLE\nm -1 0\n", "p idrup\nq 1 0\ns SATISFIABLE\nm -1 0\n", check.AssumptionFalse},
		{opening + model, "i\x02\x04\x00i\x03\x04\x00q\x05\x00sUNSATISFIABLEu\x05\x00q\x02\x00sSATISFIABLEm\x02\x05\x00", check.ClauseFalse},
	} {
		for _, threads := range []int{1, 3} {
			_, err := beside(t, check.Options{Threads: threads}, func(user, solver *io.PipeWriter) {
				for line := range strings.Lines(c.proof) {
					send(solver, line)
				}
				send(user, c.interactions)
			})
			if causeOf(err) != c.cause {
				t.Errorf("%q on %d threads: got %v, want %v", c.proof, threads, err, c.cause)
			}
		}
	}
}
