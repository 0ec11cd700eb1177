package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/drattrim"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/output"
)

// drat-trim's own exit codes.
const (
	exitWarning    exitCode = 80
	exitCannotOpen exitCode = 255
)

// maxWarnings is how many are printed, as some solvers cause millions.
const maxWarnings = 100

var errWarning = errors.New("stopped at the first warning")

func (d *dratTrim) run(ctx context.Context) error {
	start := time.Now()
	d.durable = d.deleteProof
	var result check.Result
	defer func() { result.Proof.Close() }()
	return d.execute(ctx, []string{d.formula, d.proof}, append(d.outputs.given(), output.Proof.At(d.active)), func(ctx context.Context) (err error) {
		result, err = d.check(ctx)
		d.Files = slices.Concat(d.outputs.files(result.Proof), drattrim.Active(d.active, result), d.Files)
		return err
	}, func(_ context.Context, err error) exitCode {
		printError(err)
		var out bytes.Buffer
		code := d.conclude(&out, result, err)
		fmt.Fprintf(&out, "c verification time: %.3f seconds\n", time.Since(start).Seconds())
		if code = deliver(d.stdout, &out, code); code == exitOK && d.deleteProof {
			d.delete()
		}
		return code
	})
}

func (d *dratTrim) check(ctx context.Context) (check.Result, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	options := d.options
	options.Trim = len(d.outputs.given()) > 0 || d.active != "" || options.Derivation
	if !d.silent {
		options.Warn = func(warning check.Warning) {
			if d.warnings++; d.warnings <= maxWarnings && context.Cause(ctx) == nil {
				fmt.Fprintln(d.stdout, "c WARNING:", warning)
			}
			if d.stopAtWarning {
				stop(errWarning)
			}
		}
	}
	result, err := d.checkFiles(ctx, d.formula, d.proof, options, d.bar)
	if d.stopAtWarning && d.warnings > 0 {
		return result, errWarning
	}
	if err == nil && result.Verdict == check.Satisfiable || result.Format == check.Model {
		return check.Result{Verdict: check.NotVerified}, fmt.Errorf("%s is a model, not a proof; \"lratify check\" takes models", d.proof)
	}
	if result.Stats.Queries != nil {
		return check.Result{}, &check.InputError{File: d.formula, Cause: errors.New("these are queries and not a formula; \"lratify check\" takes them")}
	}
	if err == nil && d.shrink {
		return drattrim.Optimize(ctx, result)
	}
	return result, err
}

// conclude prints the statistics and the "s" line, and returns the exit code.
func (d *dratTrim) conclude(w io.Writer, result check.Result, err error) exitCode {
	verdict, code := conclude(result, err)
	stats := result.Stats
	if result.Format != check.Auto {
		fmt.Fprintf(w, "c parsing input formula with %d variables and %d clauses\n", stats.Variables, stats.Clauses)
	}
	switch _, unopened := errors.AsType[*input.OpenError](err); {
	case errors.Is(err, errWarning):
		return exitWarning
	case unopened:
		return exitCannotOpen
	case errors.Is(err, context.DeadlineExceeded):
		fmt.Fprintln(w, "s TIMEOUT")
		return code
	case verdict == check.Derivation:
		fmt.Fprintln(w, "c every lemma preserves satisfiability, but this is not a refutation")
		code = exitNotVerified
	case code == exitBadInput:
		verdict, code = check.NotVerified, exitNotVerified
	case verdict == check.Verified && stats.CoreClauses > 0: // LRAT that is not trimmed has none
		needed := stats.Checked
		if result.Proof != nil {
			needed = int64(result.Proof.Size)
		}
		fmt.Fprintf(w, "c %d of %d clauses in core\n", stats.CoreClauses, stats.Clauses)
		fmt.Fprintf(w, "c %d of %d lemmas in core using %d resolution steps\n", needed, max(needed, stats.Lemmas), stats.Hints)
		fmt.Fprintf(w, "c %d RAT lemmas in core; 0 redundant literals in core lemmas\n", stats.RATLemmas)
	}
	fmt.Fprintln(w, "s", verdict)
	return code
}

// delete removes the proof. Failing to changes no verdict.
func (d *dratTrim) delete() {
	if deleted, err := drattrim.Delete(d.proof, d.formula); err != nil {
		fmt.Fprintln(os.Stderr, "lratify:", err)
	} else if deleted {
		fmt.Fprintln(d.stdout, "c deleted proof", d.proof)
	}
}
