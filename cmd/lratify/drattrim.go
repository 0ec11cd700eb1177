package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/output"
)

// drat-trim's own exit codes.
const (
	exitWarning    exitCode = 80
	exitCannotOpen exitCode = 255
)

// mostWarnings is how many are printed, as some solvers cause millions.
const mostWarnings = 100

var errWarning = errors.New("stopped at the first warning")

// A dratTrim is one run of the command that stands in for drat-trim.
type dratTrim struct {
	dratTrimFlags
	lines    io.Writer
	warnings int
	records  []output.File
}

func (d *dratTrim) run(ctx context.Context) error {
	start, inputs := time.Now(), []string{d.formula, d.proof}
	outputs := output.Given(append(d.outputs.given(), output.Proof.At(d.active), d.evidence.output())...)
	defer output.Abandon(outputs)
	if err := errors.Join(checkStdin(d.formula, d.proof), d.evidence.check(), output.Check(outputs, inputs)); err != nil {
		return err
	}
	d.lines = linesBeside(outputs)
	if code, done := supervised(outputs, func(err error) exitCode { return d.report(start, check.Result{}, err) }); done {
		return code
	}
	ctx, cancel := d.timeout.limit(ctx)
	defer cancel()

	result, err := d.check(ctx)
	if result.Proof != nil {
		defer result.Proof.Close()
	}
	if err == nil {
		err = output.Write(ctx, d.deleteProof, append(d.files(result), d.records...)...)
	}
	code := d.report(start, result, err)
	if code == exitOK && d.deleteProof {
		d.delete()
	}
	return code
}

// report prints the outcome, and returns the exit code.
func (d *dratTrim) report(start time.Time, result check.Result, err error) exitCode {
	printError(err)
	var out bytes.Buffer
	code := d.conclude(&out, result, err)
	fmt.Fprintf(&out, "c verification time: %.3f seconds\n", time.Since(start).Seconds())
	return deliver(d.lines, &out, code)
}

func (d *dratTrim) check(ctx context.Context) (check.Result, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	options := d.options
	options.Trim = len(d.outputs.given()) > 0 || d.active != "" || options.Derivation
	if !d.silent {
		options.Warn = func(warning check.Warning) {
			if d.warnings++; d.warnings <= mostWarnings && context.Cause(ctx) == nil {
				fmt.Fprintln(d.lines, "c WARNING:", warning)
			}
			if d.stopAtWarning {
				stop(errWarning)
			}
		}
	}
	result, records, err := fileCheck{d.formula, d.proof, d.bar, d.evidence}.run(ctx, options)
	d.records = records
	if d.stopAtWarning && d.warnings > 0 {
		return result, errWarning
	}
	if err == nil && result.Verdict == check.Satisfiable || result.Format == check.Model {
		return check.Result{Verdict: check.NotVerified}, fmt.Errorf("%s is a model, not a proof; \"lratify check\" takes models", d.proof)
	}
	for d.shrink && err == nil && result.Proof != nil {
		var smaller check.Result
		if smaller, err = check.Retrim(ctx, result.Proof); err != nil {
			break
		}
		if smaller.Proof.Size >= result.Proof.Size {
			return result, smaller.Proof.Close()
		}
		err = result.Proof.Close()
		smaller.Stats.Lemmas, smaller.Live = result.Stats.Lemmas, result.Live
		result = smaller
	}
	return result, err
}

// files returns the outputs that the result has anything for.
func (d *dratTrim) files(result check.Result) (files []output.File) {
	if result.Proof != nil {
		files = d.outputs.files(result.Proof)
	}
	if d.active != "" && (result.Live != nil || result.Proof != nil) {
		files = append(files, output.File{Path: d.active, Write: func(w io.Writer) error { return writeActive(w, result) }})
	}
	return files
}

// writeActive writes the clauses that are live where the check ends, with no
// header. Backward, that is at the formula.
func writeActive(w io.Writer, result check.Result) error {
	out := wire.NewWriter(w, false)
	write := func(clause []int32) bool {
		out.Clause(clause)
		return out.End() == nil // Flush has the error
	}
	if result.Live != nil {
		result.Live(write)
		return out.Flush()
	}
	for original, err := range result.Proof.Formula() {
		if err != nil {
			return err
		}
		write(result.Proof.Export(original.Clause))
	}
	return out.Flush()
}

// conclude prints the statistics and the "s" line, and returns the exit code.
func (d *dratTrim) conclude(w io.Writer, result check.Result, err error) exitCode {
	verdict, code := conclude(result, err)
	stats := result.Stats
	if result.Format != check.Auto {
		fmt.Fprintf(w, "c parsing input formula with %d variables and %d clauses\n", stats.Variables, stats.Clauses)
	}
	switch _, unopened := errors.AsType[*openError](err); {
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

// delete removes the proof if it is a file or a named pipe, and not a link such as
// /dev/stdin. Failing to changes no verdict.
func (d *dratTrim) delete() {
	info, err := os.Lstat(d.proof)
	formula, _ := os.Stat(d.formula)
	if d.proof == "-" || err != nil || info.Mode().Type()&^os.ModeNamedPipe != 0 || os.SameFile(info, formula) {
		return
	}
	if err := os.Remove(d.proof); err != nil {
		fmt.Fprintln(os.Stderr, "lratify:", err)
		return
	}
	fmt.Fprintln(d.lines, "c deleted proof", d.proof)
}
