package cubes

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/solve"
)

// A Job is a problem, and the folder for its receipts. A receipt is the record
// that one cube is refuted, or that it has a model.
type Job struct {
	*Problem
	input              bundle.Input
	dir                string
	refuted, satisfied *certify.Case
}

// Open reads the iCNF file at a path, for a job whose receipts are in dir.
func Open(path, dir string) (*Job, error) {
	cubes, p, err := bundle.Load(path, Read)
	if err != nil {
		return nil, err
	}
	return &Job{Problem: p, input: cubes, dir: dir,
		refuted:   &certify.Case{Claim: Unsatisfiable.Claim(nil, cubes), Meaning: p.unsatisfiable(cubes.Name())},
		satisfied: &certify.Case{Claim: Satisfiable.Claim(nil, cubes), Meaning: p.satisfiable(cubes.Name())}}, nil
}

// Receipts lists the receipts in a folder, with the proofs that are kept beside them.
func Receipts(dir string) []string {
	paths, _ := fs.Glob(os.DirFS(dir), "cube-*") // Join says what is missing
	for i, name := range paths {
		paths[i] = filepath.Join(dir, name)
	}
	return paths
}

func (j *Job) path(cube int) string { return filepath.Join(j.dir, fmt.Sprintf("cube-%d.json", cube)) }

// A damaged error says why a receipt cannot be used, so that its cube must be done again.
type damaged struct{ error }

// receipt returns nil if there is none. A receipt that a cube is satisfiable comes
// with its model, and is damaged unless that holds.
func (j *Job) receipt(ctx context.Context, cube int) (*bundle.Record, solve.Model, error) {
	records, err := bundle.Read(j.path(cube))
	switch _, unreadable := errors.AsType[syscall.Errno](err); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, nil
	case unreadable:
		return nil, nil, err
	case err != nil:
		return nil, nil, damaged{err}
	case len(records) > 1:
		return nil, nil, damaged{fmt.Errorf("%s: a receipt is one record, not %d", j.path(cube), len(records))}
	case records[0].Altered != nil:
		return nil, nil, damaged{fmt.Errorf("%s: %w", j.path(cube), records[0].Altered)}
	}
	// The record takes the claim's path, at which the file is now.
	record, part := &records[0], j.refuted.Claim.Only(j.refuted.Obligations[cube].Name)
	switch record.ID() {
	case part.ID():
		record.Claim = part
		return record, nil, nil
	case j.satisfied.Claim.ID():
		model, err := j.modelIn(ctx, record.Support)
		if err != nil {
			return nil, nil, cmp.Or[error](context.Cause(ctx), damaged{fmt.Errorf("%s: %w", j.path(cube), err)})
		}
		// Only the model has been checked, so nothing else of the receipt is passed on.
		checked := j.satisfied.Record(nil)
		checked.Support, checked.Shard = record.Support, record.Shard
		return &checked, model, nil
	}
	return nil, nil, certify.Falsef("%s is no receipt for cube %d of this file: it is for others, or the file's bytes have changed, if only by compression", j.path(cube), cube)
}

// modelIn reads a model once, and checks it.
func (j *Job) modelIn(ctx context.Context, support *bundle.File) (solve.Model, error) {
	if support == nil {
		return nil, errors.New("the record names no model")
	}
	model, err := support.Read(ctx)
	if err != nil {
		return nil, err
	}
	if model.Digest != support.Digest {
		return nil, fmt.Errorf("%s has changed", support.Path)
	}
	if err := j.satisfied.Confirm(ctx, bytes.NewReader(model.Data), bundle.Reading{}); err != nil {
		return nil, err
	}
	return solve.ReadModel(bytes.NewReader(model.Data), j.Formula.Variables())
}
