package cubes

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/lratify/lratify/apps/certify"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/output"
)

// A Job is a problem, and the folder for its receipts. A receipt is the record
// that one cube is refuted, or that it has a model.
type Job struct {
	*Problem
	dir                        string
	unsatisfiable, satisfiable *certify.Case
}

// NewJob reads the problem.
func NewJob(cubes evidence.Input, dir string) (*Job, error) {
	p, err := Read(cubes.Name(), cubes.Data)
	if err != nil {
		return nil, err
	}
	j := &Job{Problem: p, dir: dir}
	if j.unsatisfiable, err = Unsatisfiable.Open(nil, cubes); err == nil {
		j.satisfiable, err = Satisfiable.Open(nil, cubes)
	}
	return j, err
}

// Close removes temporary files.
func (j *Job) Close() { j.unsatisfiable.Close() }

func (j *Job) path(cube int) string { return filepath.Join(j.dir, fmt.Sprintf("cube-%d.json", cube)) }

// A Misplaced error says that a receipt is not for the cube whose name it has.
type Misplaced struct {
	Path string
	Cube int
}

func (m *Misplaced) Error() string {
	return fmt.Sprintf("%s is no receipt for cube %d of this file: the formula or the cubes have changed, or it is for others", m.Path, m.Cube)
}

// receipt returns nil if there is none.
func (j *Job) receipt(cube int) (*evidence.Record, error) {
	records, err := evidence.Read(j.path(cube))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	record := &records[0]
	for _, claim := range []evidence.Claim{j.unsatisfiable.Claim.Only(j.unsatisfiable.Obligations[cube].Name), j.satisfiable.Claim} {
		if record.ID() == claim.ID() {
			record.Claim = claim // with the path at which the file is now
			return record, nil
		}
	}
	return nil, &Misplaced{j.path(cube), cube}
}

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

// Work writes the receipts that the shard lacks. It stops at a cube that has a model.
func (j *Job) Work(ctx context.Context, w Worker) error {
	if err := os.MkdirAll(j.dir, 0o777); err != nil {
		return err
	}
	for cube := w.Shard.Index; cube <= len(j.Cubes); cube += w.Shard.Count {
		record, err := j.receipt(cube)
		if _, misplaced := errors.AsType[*Misplaced](err); misplaced {
			return err
		}
		outcome := "done before"
		if record == nil || !w.stillServes(ctx, record) {
			if record, err = j.settle(ctx, w, cube); err != nil {
				return fmt.Errorf("cube %d: %w", cube, err)
			}
			outcome = "refuted"
		}
		if record.Kind == Satisfiable.Name {
			w.Report(cube, "satisfiable")
			return nil
		}
		w.Report(cube, outcome)
	}
	return nil
}

// stillServes reports whether a receipt has the support that this worker would give it.
func (w Worker) stillServes(ctx context.Context, receipt *evidence.Record) bool {
	if receipt.Support == nil {
		return false
	}
	if receipt.Support.Path == "" {
		return w.Discard || w.Proofs != ""
	}
	now, err := evidence.Hash(ctx, "", receipt.Support.Path)
	return err == nil && now.Digest == receipt.Support.Digest || err != nil && w.Discard
}

// settle solves a cube or checks its proof, and writes its receipt.
func (j *Job) settle(ctx context.Context, w Worker, cube int) (*evidence.Record, error) {
	var scratch certify.Case
	defer scratch.Close()
	records := map[bool]evidence.Record{false: j.unsatisfiable.Record(&j.unsatisfiable.Obligations[cube]), true: j.satisfiable.Record(nil)}
	var record evidence.Record
	if w.Proofs != "" {
		support, satisfiable, err := checkGiven(ctx, j.Under(cube).Bytes(), strings.ReplaceAll(w.Proofs, "{}", strconv.Itoa(cube)))
		if err != nil {
			return nil, err
		}
		record = records[satisfiable]
		record.Support = &support
	} else {
		answer, err := solve.Formula(ctx, w.Solver, j.Under(cube), solve.Options{})
		if err == nil {
			record, err = scratch.Support(ctx, records[answer.Satisfiable], answer)
		}
		if err != nil {
			return nil, err
		}
	}
	if record.Shard = w.Shard.String(); w.Discard && record.Kind != Satisfiable.Name {
		record.Keep, record.Support.Path = false, ""
	}
	return &record, output.Write(ctx, true, evidence.Files(j.path(cube), []evidence.Record{record})...)
}

func checkGiven(ctx context.Context, formula []byte, path string) (support evidence.File, satisfiable bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return support, false, &check.InputError{File: path, Cause: errors.Unwrap(err)}
	}
	defer file.Close()
	digester := evidence.NewDigester(file)
	result, err := check.Run(ctx, bytes.NewReader(formula), digester, check.Options{ProofName: path})
	if err != nil {
		return support, false, err
	}
	digest, err := digester.Finish(ctx)
	return evidence.NewFile("proof", path, digest), result.Verdict == check.Satisfiable, err
}
