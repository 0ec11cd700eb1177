package cubes

// This file solves the cubes of a shard.

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/parallel"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/guard"
	"github.com/lratify/lratify/internal/output"
)

// A Worker does one shard.
type Worker struct {
	Shard  Shard
	Solver solve.Solver
	Jobs   int           // how many cubes it does at once; 0 means one for each core
	Limit  time.Duration // for each cube, with its check; 0 means none

	// Proofs, if set, is the path of each cube's proof, with {} for its name.
	// Nothing is solved then.
	Proofs string

	// Discard keeps no proof, so that a receipt can only be attested. With Pipe, no proof is even written to a disk.
	Discard, Pipe bool

	// Report is told what became of each cube, by one goroutine at a time.
	Report func(cube Cube, outcome Outcome)

	threads  int          // for each check
	writable *atomic.Bool // the folder has been found to take a receipt
}

// An Outcome is what a worker has made of a cube.
type Outcome string

const (
	refutedNow     Outcome = "refuted"
	doneBefore     Outcome = "done before"
	hasModel       Outcome = "satisfiable"
	fails          Outcome = "failed"
	timesOut       Outcome = "out of time"
	timedOutBefore Outcome = "out of time before"
)

var errOutOfTime, errHasModel = errors.New("it ran out of time"), errors.New("a cube has a model")

// Work writes the receipts that the shard lacks, and stops early only at a cube that has a model. It goes on past
// a cube whose proof or solver fails, or that runs out of time. The error is the first such failure, or else lists those cubes.
func (j *Job) Work(ctx context.Context, w Worker) (satisfiable bool, _ error) {
	if err := os.MkdirAll(j.dir, 0o777); err != nil {
		return false, err
	}
	t, err := j.tree(ctx)
	if err != nil {
		return false, err
	}
	cubes := slices.DeleteFunc(t.leaves, func(c Cube) bool { return c.shard(w.Shard.Count) != w.Shard })
	w.threads, w.Discard = parallel.Threads(w.Jobs, len(cubes)), w.Discard || w.Pipe
	w.writable = new(atomic.Bool)
	outcomes, failures := make([]Outcome, len(cubes)), make([]error, len(cubes))
	reports := newReporter(func(i int) { w.Report(cubes[i], outcomes[i]) })
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	err = parallel.Each(ctx, w.Jobs, len(cubes), func(i int) (err error) {
		if outcomes[i], failures[i], err = j.do(ctx, w, cubes[i]); err != nil {
			stop(err)
			return nil
		}
		if reports.add(i); outcomes[i] == hasModel {
			stop(errHasModel)
		}
		return nil
	})
	if reports.flush(); slices.Contains(outcomes, hasModel) {
		return true, nil
	}
	var hard []Cube
	for i, c := range cubes {
		if outcomes[i] == timesOut || outcomes[i] == timedOutBefore {
			hard = append(hard, c)
		}
	}
	if err = cmp.Or(err, cmp.Or(failures...)); err == nil && hard != nil {
		err = fmt.Errorf(`the cubes %s ran out of time; give them more, or split them with "lratify cubes resplit"`, List(hard))
	}
	return false, err
}

// do takes one cube. A failure is the cube's own, and an error ends the work.
func (j *Job) do(ctx context.Context, w Worker, c Cube) (_ Outcome, failed, _ error) {
	receipt, model, err := j.receipt(ctx, c)
	switch {
	case isDamaged(err): // it may be no receipt at all, and then it must not be replaced
		if err := j.checkPlace(c); err != nil {
			return "", nil, &check.InputError{File: j.receiptPath(c), Cause: errors.Unwrap(err)}
		}
	case err != nil:
		return "", nil, err
	case model != nil:
		return hasModel, nil, nil
	case receipt != nil && w.receiptIsCurrent(ctx, receipt, c):
		return doneBefore, nil, nil
	}
	earlier := j.failureOf(c)
	if earlier != nil && w.Proofs == "" && earlier.Solver == w.Solver.Name() && 0 < w.Limit && w.Limit.Seconds() <= earlier.Limit {
		return timedOutBefore, nil, nil
	}
	if !w.writable.Load() { // before any time is spent on the cube
		if err := j.checkPlace(c); err != nil {
			return "", nil, err
		}
		w.writable.Store(true)
	}
	start := time.Now()
	answer, err := j.answer(ctx, w, c)
	about := bundle.Cube{Clauses: j.clauses(), Literals: c.Literals, Seconds: time.Since(start).Round(time.Millisecond).Seconds()}
	note := failure{Cube: about, Shard: w.Shard.String(), Solver: w.Solver.Name(), Reason: fmt.Sprint(err)}
	switch {
	case err == nil:
		defer answer.Close()
	case ctx.Err() != nil:
		return "", nil, context.Cause(ctx)
	case errors.Is(err, errOutOfTime):
		note.Limit = w.Limit.Seconds()
		return timesOut, nil, j.noteFailure(ctx, c, note)
	default:
		return fails, fmt.Errorf("cube %v: %w", c, err), j.noteFailure(ctx, c, note)
	}
	outcome, record, support := refutedNow, j.recordOf(c), answer.File
	if answer.Satisfiable {
		outcome, record = hasModel, j.satisfied.Record(nil)
	} else if w.Discard {
		support.Path, support.Temporary = "", false
	}
	record.Support, record.Shard, record.Cube = &support, w.Shard.String(), &about
	if err := output.Write(ctx, true, bundle.Files(j.receiptPath(c), []bundle.Record{record})...); err != nil {
		return "", nil, err
	}
	if earlier != nil {
		_ = os.Remove(j.failurePath(c)) // the receipt outranks it
	}
	return outcome, nil, nil
}

// checkPlace says why a cube's receipt could not be written.
func (j *Job) checkPlace(c Cube) error {
	return output.Check([]output.Output{output.Evidence.At(j.receiptPath(c))}, nil)
}

func (w Worker) proofOf(c Cube) string { return strings.ReplaceAll(w.Proofs, "{}", c.String()) }

// receiptIsCurrent reports whether a cube can be skipped: its proof is still there and
// unchanged, or this worker would not have kept one anyway.
func (w Worker) receiptIsCurrent(ctx context.Context, receipt *bundle.Record, c Cube) bool {
	if receipt.Support == nil {
		return false
	}
	if receipt.Support.Path == "" {
		return w.Discard || w.Proofs != "" && bundle.NewFile("", w.proofOf(c), "").Path == ""
	}
	now, err := receipt.Support.Hash(ctx, nil)
	return err == nil && now == receipt.Support.Digest || err != nil && w.Discard
}

// answer solves a cube or checks its proof, within the limit.
func (j *Job) answer(ctx context.Context, w Worker, c Cube) (*solve.Answer, error) {
	if w.Limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, w.Limit, errOutOfTime)
		defer cancel()
	}
	if w.Proofs != "" {
		return checkGiven(ctx, j.Under(c).Bytes(), w.proofOf(c), w.threads)
	}
	return solve.Formula(ctx, w.Solver, j.Under(c), solve.Options{Pipe: w.Pipe, Threads: w.threads})
}

func checkGiven(ctx context.Context, formula []byte, path string, threads int) (*solve.Answer, error) {
	file, err := guard.Await(ctx, func() (*os.File, error) { return os.Open(path) }) // a named pipe waits for its writer
	if _, unopened := errors.AsType[*os.PathError](err); unopened {
		return nil, &check.InputError{File: path, Cause: errors.Unwrap(err)}
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	digester := bundle.NewDigester(file)
	result, err := check.Run(ctx, bytes.NewReader(formula), digester, check.Options{ProofName: path, Threads: threads})
	if err == nil && result.Verdict != check.Verified && result.Verdict != check.Satisfiable {
		err = fmt.Errorf("%s: the verdict is %v, which is no answer for a cube", path, result.Verdict)
	}
	if err != nil {
		return nil, err
	}
	digest, err := digester.Finish(ctx)
	return &solve.Answer{File: bundle.NewFile("proof", path, digest), Satisfiable: result.Verdict == check.Satisfiable}, err
}
