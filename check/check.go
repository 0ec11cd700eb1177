// Package check decides whether a proof refutes a formula. It joins a reader,
// an engine that finds hints, and the kernel that gives the verdict.
//
// Trust: check.go and verdict.go are trusted. Nothing else here can make a
// verdict Verified or Satisfiable.
package check

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/lratify/lratify/internal/guard"
)

// threadsAlwaysAllowed is how many threads may be asked for on any machine. More
// than the cores gain nothing, and each has a copy of the live clauses.
const threadsAlwaysAllowed = 8

// Run checks a proof, or a model, against a DIMACS formula. Either may be
// compressed, and the proof may be text or binary.
//
// A formula that can seek, or is short, may be read a second time: for a model that
// follows a proof's steps, or to try a short proof in another format.
//
// The error is nil only if the verdict is [Verified], [Satisfiable] or
// [Derivation]. Otherwise it is, or wraps:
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
	options.Strict = options.Strict || options.Engine != Fast
	if options.Threads == 0 && runtime.GOMAXPROCS(0) == 1 {
		options.Threads = 1
	}
	options.Threads = min(options.Threads, max(runtime.NumCPU(), threadsAlwaysAllowed))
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
	r.reporter = &reporter{report: r.Progress}
	defer r.reporter.stop()

	var verdict Verdict
	done := make(chan error, 1)
	go func() {
		done <- guard.Run(func() (err error) {
			verdict, err = r.decideInAnyFormat(ctx, formula, r.watch(ctx, proof, ReadingProof))
			return err
		})
	}()
	var result Result
	var err error
	select {
	case err = <-done:
		result = r.result
		result.Verdict = verdict
	case <-ctx.Done():
		err = ctx.Err()
	}
	_, crashed := errors.AsType[*guard.Panic](err)
	if plain := r.rejected.Load(); plain != nil && (crashed || ctx.Err() != nil && errors.Is(err, ctx.Err())) {
		result, err = plain.result, &plain.Rejection // only the details were cut short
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

// decideInAnyFormat gives a short proof that fails in the format that was guessed
// a try in any other that it could be in. If it fails there too, the first error stands.
func (r *run) decideInAnyFormat(ctx context.Context, formula, proof io.Reader) (Verdict, error) {
	formula, r.formulaAgain = rereadable(formula)
	verdict, err := r.decide(ctx, r.watch(ctx, formula, ReadingFormula), proof)
	if rejection, ok := errors.AsType[*Rejection](err); ok {
		r.rejected.Store(&plainRejection{Rejection: *rejection, result: r.result})
	}
	for _, rival := range r.rivals(err) {
		text, _ := r.kept.head()
		if formula = r.formulaAgain(); formula == nil {
			break
		}
		retry := &run{Options: r.Options, reporter: r.reporter, formulaAgain: r.formulaAgain}
		retry.Format, retry.Derivation = formatOf[rival], false // in a wrong format, steps may hold and mean nothing
		if verdict, err := retry.decide(ctx, formula, bytes.NewReader(text)); err == nil {
			r.result = retry.result
			return verdict, nil
		}
	}
	return verdict, err
}

// watch returns a reader that reports its progress, and fails once ctx ends.
func (r *run) watch(ctx context.Context, file io.Reader, phase Phase) io.Reader {
	var done int64
	return readerFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		n, err := file.Read(p)
		done += int64(n)
		r.reporter.send(Progress{Phase: phase, Done: done})
		return n, err
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
