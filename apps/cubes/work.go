package cubes

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/output"
)

// A Worker does one shard.
type Worker struct {
	Shard  Shard
	Solver solve.Solver

	// Proofs, if set, is the path of each cube's proof, with {} for its number.
	// Nothing is solved then.
	Proofs string

	// Discard keeps no proof, so that a receipt can only be attested.
	Discard bool

	// Report is told what became of each cube.
	Report func(cube int, outcome string)
}

// Work writes the receipts that the shard lacks, and stops early only at a cube that has
// a model. It goes on past a cube whose proof or solver fails, and returns the first such error.
func (j *Job) Work(ctx context.Context, w Worker) (satisfiable bool, err error) {
	if err := os.MkdirAll(j.dir, 0o777); err != nil {
		return false, err
	}
	var first error
	for cube := w.Shard.Index; cube <= len(j.Cubes); cube += w.Shard.Count {
		record, model, err := j.receipt(ctx, cube)
		if _, redo := errors.AsType[damaged](err); err != nil && !redo {
			return false, err
		} else if redo { // it may be no receipt at all, and then it must not be replaced
			if err := output.Check([]output.Output{output.Evidence.At(j.path(cube))}, nil); err != nil {
				return false, &check.InputError{File: j.path(cube), Cause: errors.Unwrap(err)}
			}
		}
		outcome := "done before"
		if record == nil || model == nil && !w.receiptIsCurrent(ctx, record, cube) {
			record, err = j.solveCube(ctx, w, cube)
			outcome = "refuted"
		}
		switch _, unwritten := errors.AsType[*output.Error](err); {
		case unwritten || err != nil && ctx.Err() != nil:
			return false, fmt.Errorf("cube %d: %w", cube, err)
		case err != nil:
			outcome, first = "failed", cmp.Or(first, fmt.Errorf("cube %d: %w", cube, err))
		case record.Kind == Satisfiable.Name:
			w.Report(cube, "satisfiable")
			return true, nil
		}
		w.Report(cube, outcome)
	}
	return false, first
}

func (w Worker) proofOf(cube int) string {
	return strings.ReplaceAll(w.Proofs, "{}", strconv.Itoa(cube))
}

// receiptIsCurrent reports whether a cube can be skipped: its proof is still there and
// unchanged, or this worker would not have kept one anyway.
func (w Worker) receiptIsCurrent(ctx context.Context, receipt *bundle.Record, cube int) bool {
	if receipt.Support == nil {
		return false
	}
	if receipt.Support.Path == "" {
		return w.Discard || w.Proofs != "" && bundle.NewFile("", w.proofOf(cube), "").Path == ""
	}
	now, err := receipt.Support.Hash(ctx, nil)
	return err == nil && now == receipt.Support.Digest || err != nil && w.Discard
}

// solveCube solves a cube or checks its proof, and writes its receipt.
func (j *Job) solveCube(ctx context.Context, w Worker, cube int) (_ *bundle.Record, err error) {
	var support bundle.File
	var satisfiable bool
	if w.Proofs != "" {
		support, satisfiable, err = checkGiven(ctx, j.Under(cube).Bytes(), w.proofOf(cube))
		if err != nil {
			return nil, err
		}
	} else {
		answer, err := solve.Formula(ctx, w.Solver, j.Under(cube), solve.Options{})
		if err != nil {
			return nil, err
		}
		defer answer.Close()
		support, satisfiable = answer.File, answer.Satisfiable
	}
	record := j.refuted.Record(&j.refuted.Obligations[cube])
	if satisfiable {
		record = j.satisfied.Record(nil)
	} else if w.Discard {
		support.Path, support.Temporary = "", false
	}
	record.Support, record.Shard = &support, w.Shard.String()
	return &record, output.Write(ctx, true, bundle.Files(j.path(cube), []bundle.Record{record})...)
}

func checkGiven(ctx context.Context, formula []byte, path string) (support bundle.File, satisfiable bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return support, false, &check.InputError{File: path, Cause: errors.Unwrap(err)}
	}
	defer file.Close()
	digester := bundle.NewDigester(file)
	result, err := check.Run(ctx, bytes.NewReader(formula), digester, check.Options{ProofName: path})
	if err == nil && result.Verdict != check.Verified && result.Verdict != check.Satisfiable {
		err = fmt.Errorf("%s: the verdict is %v, which is no answer for a cube", path, result.Verdict)
	}
	if err != nil {
		return support, false, err
	}
	digest, err := digester.Finish(ctx)
	return bundle.NewFile("proof", path, digest), result.Verdict == check.Satisfiable, err
}
