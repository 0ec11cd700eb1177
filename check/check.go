// Package check decides whether a proof refutes a formula. It joins a reader,
// an engine that finds hints, and the kernel that gives the verdict.
//
// Trust: verdict.go is trusted. Nothing else here can make a verdict Verified.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/internal/guard"
)

// Options tune [Run]. The zero value gives the defaults.
type Options struct {
	// Engine finds the hints of a DRAT proof. Flat and Spec imply Strict.
	// An LRAT proof brings its own, and goes straight to the kernel.
	Engine Engine

	// Strict takes DRAT to the letter: every lemma is checked, the pivot is the
	// first literal, every deletion counts, and the empty clause must be in the
	// proof or the formula. The proof streams.
	//
	// Otherwise Run checks only the lemmas that the conflict needs, on any
	// pivot. It accepts whatever Strict does.
	Strict bool

	// Trim asks for Result.Proof. It does not go with the Spec engine.
	Trim bool

	// Threads is how many to use; 0 means all cores that the proof can keep busy.
	Threads int

	// Format overrides the detection of the proof's format.
	Format Format

	// FormulaName and ProofName are used in errors.
	FormulaName, ProofName string

	// Progress, if set, is called now and then, never from two goroutines at
	// once and never after Run has returned. It should be quick.
	Progress func(Progress)
}

// A Result is what [Run] found out.
type Result struct {
	Verdict Verdict
	Format  Format // Auto if the proof was not reached
	Binary  bool   // the proof's encoding
	Stats   Stats

	// Proof is the needed part of a verified proof, if Options.Trim is set.
	// The caller must close it.
	Proof *trim.Proof
}

// Stats count what was read and checked, up to the verdict.
type Stats struct {
	Variables int `json:"variables"` // the largest that the formula uses
	Clauses   int `json:"clauses"`

	Lemmas    int64 `json:"lemmas"`     // read, the empty clause included
	Checked   int64 `json:"checked"`    // the lemmas that were checked and hold
	RATLemmas int64 `json:"rat_lemmas"` // those of them that needed RAT
	Hints     int64 `json:"hints"`      // that the kernel was given

	// CoreClauses is how many of the formula's clauses the refutation uses.
	// It is 0 if the proof was checked forward and not trimmed.
	CoreClauses int `json:"core_clauses,omitempty"`

	Duration time.Duration `json:"-"`
}

// Run checks a DRAT or LRAT proof against a DIMACS formula. Either may be
// compressed, and the proof may be text or binary.
//
// The error is nil only if the verdict is [Verified]. Otherwise it is, or wraps:
//   - a [*Rejection], with the verdict [NotVerified];
//   - an [*InputError], if a file is unreadable or malformed;
//   - a [*LimitError], if the input is too large;
//   - the context's cause, if it ends first;
//   - an [*InternalError], or the error of a failed temporary file.
//
// Run returns as soon as it has its answer or the context ends. It does not
// wait for a Read that is under way, and it closes neither reader. A proof
// that fails may not be found out until more of it, or its end, has been read.
func Run(ctx context.Context, formula, proof io.Reader, options Options) (Result, error) {
	if options.Threads < 0 || !options.Engine.valid() || !options.Format.valid() {
		return Result{}, fmt.Errorf("check: invalid options: engine %d, format %d, %d threads", options.Engine, options.Format, options.Threads)
	}
	if options.Trim && options.Engine == Spec {
		return Result{}, errors.New("check: the spec engine finds no hints, so it cannot trim")
	}
	if options.Threads == 0 && runtime.GOMAXPROCS(0) == 1 {
		options.Threads = 1
	}
	options.FormulaName = cmp.Or(options.FormulaName, "formula")
	options.ProofName = cmp.Or(options.ProofName, "proof")
	return (&run{Options: options}).await(ctx, formula, proof)
}

// await does the run on a goroutine of its own, so that it can return on time
// whatever that is blocked in.
func (r *run) await(ctx context.Context, formula, proof io.Reader) (Result, error) {
	start := time.Now()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r.reporter.report = r.Progress
	defer r.reporter.stop()

	done := make(chan error, 1)
	go func() {
		done <- guard.Run(func() error {
			return r.decide(ctx, r.watch(ctx, formula, ReadingFormula), r.watch(ctx, proof, ReadingProof))
		})
	}()
	var result Result
	var err error
	select {
	case err = <-done:
		result = r.result
	case <-ctx.Done():
		err = ctx.Err()
	}
	result.Stats.Duration = time.Since(start)

	if ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx))) {
		return result, context.Cause(ctx)
	}
	if crash, ok := errors.AsType[*guard.Panic](err); ok {
		return result, &InternalError{Message: crash.Message, Stack: crash.Stack}
	}
	if _, ok := errors.AsType[*Rejection](err); ok {
		result.Verdict = NotVerified
	}
	return result, err
}
