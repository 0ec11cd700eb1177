package cubes

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"syscall"

	"github.com/lratify/lratify/apps/certify"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/solve"
)

// A Job is a problem, and the folder for its receipts. A receipt is the record
// that one cube is refuted, or that it has a model.
type Job struct {
	*Problem
	input              evidence.Input
	dir                string
	refuted, satisfied *certify.Case
}

// NewJob reads the problem.
func NewJob(cubes evidence.Input, dir string) (*Job, error) {
	p, err := Read(cubes.Name(), cubes.Data)
	if err != nil {
		return nil, err
	}
	return &Job{Problem: p, input: cubes, dir: dir,
		refuted:   &certify.Case{Claim: Unsatisfiable.Claim(nil, cubes.File), Meaning: p.unsatisfiable(cubes.Name())},
		satisfied: &certify.Case{Claim: Satisfiable.Claim(nil, cubes.File), Meaning: p.satisfiable(cubes.Name())}}, nil
}

func (j *Job) path(cube int) string { return filepath.Join(j.dir, fmt.Sprintf("cube-%d.json", cube)) }

// A Misplaced error says that a receipt is not for the cube whose name it has.
type Misplaced struct {
	Path string
	Cube int
}

func (m *Misplaced) Error() string {
	return fmt.Sprintf("%s is no receipt for cube %d of this file: it is for others, or the file's bytes have changed, if only by compression", m.Path, m.Cube)
}

// receipt returns nil if there is none, or only a damaged one. A receipt that a cube
// is satisfiable comes with its model, and counts as damaged unless that holds.
func (j *Job) receipt(ctx context.Context, cube int) (*evidence.Record, solve.Model, error) {
	records, err := evidence.Read(j.path(cube))
	if _, unreadable := errors.AsType[syscall.Errno](err); unreadable && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	if err != nil {
		return nil, nil, nil
	}
	// The record takes the claim's path, at which the file is now.
	record, part := &records[0], j.refuted.Claim.Only(j.refuted.Obligations[cube].Name)
	switch record.ID() {
	case part.ID():
		record.Claim = part
		return record, nil, nil
	case j.satisfied.Claim.ID():
		record.Claim = j.satisfied.Claim
		if model, holds := j.modelIn(ctx, record.Support); holds {
			return record, model, nil
		}
		return nil, nil, context.Cause(ctx)
	}
	return nil, nil, &Misplaced{j.path(cube), cube}
}

// modelIn reads a model once, and checks it.
func (j *Job) modelIn(ctx context.Context, support *evidence.File) (_ solve.Model, holds bool) {
	if support == nil {
		return nil, false
	}
	file, err := support.Open()
	if err != nil {
		return nil, false
	}
	defer file.Close()
	text, err := io.ReadAll(file)
	if err != nil || evidence.Sum(text) != support.Digest || j.satisfied.Confirm(ctx, bytes.NewReader(text), evidence.Reading{}) != nil {
		return nil, false
	}
	model, err := solve.ReadModel(bytes.NewReader(text), j.Formula.Variables())
	return model, err == nil
}
