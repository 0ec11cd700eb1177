package cubes

// A receipt is the record that one cube is refuted, or that it has a model. This file reads them.

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/internal/words"
)

// pathOf names a cube's file. The part 7.2 has 7_2 there, so that cube-7.* is only what belongs to cube 7 itself.
func (j *Job) pathOf(c Cube, suffix string) string {
	return filepath.Join(j.dir, "cube-"+words.Join(c.path, "_")+suffix)
}

func (j *Job) receiptPath(c Cube) string { return j.pathOf(c, ".json") }

// recordOf returns the record that a cube is refuted, with no support or premise.
func (j *Job) recordOf(c Cube) bundle.Record {
	return j.refuted.Record(new(j.part(j.partName(c), c.Literals)))
}

// A damaged error says why a receipt cannot be used, so that its cube must be done again.
type damaged struct{ error }

func isDamaged(err error) bool { _, is := errors.AsType[damaged](err); return is }

// receipt returns nil if there is none. A receipt that a cube is satisfiable comes
// with its model, and is damaged unless that holds.
func (j *Job) receipt(ctx context.Context, c Cube) (*bundle.Record, solve.Model, error) {
	path := j.receiptPath(c)
	records, err := bundle.Read(path)
	switch _, unreadable := errors.AsType[syscall.Errno](err); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, nil
	case unreadable:
		return nil, nil, err
	case err != nil:
		return nil, nil, damaged{err}
	case len(records) > 1:
		return nil, nil, damaged{fmt.Errorf("%s: a receipt is one record, not %d", path, len(records))}
	case records[0].Altered != nil:
		return nil, nil, damaged{fmt.Errorf("%s: %w", path, records[0].Altered)}
	}
	// The record takes the job's claim, with the paths and the digests that the files have now.
	record, part := &records[0], j.partName(c)
	if j.isFor(record, c, j.refuted.Claim.Only(part), Unsatisfiable) {
		record.Claim = j.refuted.Claim.Only(part)
		return record, nil, nil
	}
	if !j.isFor(record, c, j.satisfied.Claim, Satisfiable) {
		return nil, nil, certify.Falsef("%s is no receipt for cube %v of this file: %s\ngive the files that it was made from, or move it out of the folder", path, c, j.misfit(record, c))
	}
	model, err := j.modelIn(ctx, record.Support)
	if err != nil {
		return nil, nil, cmp.Or[error](context.Cause(ctx), damaged{fmt.Errorf("%s: %w", path, err)})
	}
	// Only the model has been checked, so nothing else of the receipt is passed on.
	checked := j.satisfied.Record(nil)
	checked.Support, checked.Shard, checked.Cube = record.Support, record.Shard, record.Cube
	return &checked, model, nil
}

// isFor reports whether a receipt makes a claim about a cube, or made the same claim of other files. One that does not
// say which clauses and literals it is for can only be told by its iCNF file, which may since have been compressed.
func (j *Job) isFor(receipt *bundle.Record, c Cube, claim bundle.Claim, ofICNF certify.Kind) bool {
	id := receipt.ID()
	switch {
	case id == claim.ID():
		return true
	case receipt.Cube != nil:
		refutes := receipt.Kind == Unsatisfiable.Name && receipt.Part != ""
		return refutes == (claim.Part != "") && j.isAbout(receipt.Cube, c)
	}
	return id == ofICNF.Claim(nil, j.cubes).Only(claim.Part).ID() || id == ofICNF.Claim(nil, j.plain()).Only(claim.Part).ID()
}

// misfit says what a receipt is for, if it is not for a cube.
func (j *Job) misfit(receipt *bundle.Record, c Cube) string {
	switch given := receipt.Cube; {
	case given == nil && len(receipt.Subjects) > 0:
		subject := receipt.Subjects[0]
		return fmt.Sprintf("it goes by the very bytes that %s had, whose SHA-256 begins %s", words.OneLine(subject.Name()), subject.Digest.Short())
	case given == nil:
	case given.Clauses != j.clauses():
		return "it is for other clauses"
	case !slices.Equal(given.Literals, c.Literals):
		return fmt.Sprintf("it is for the literals (%s), and not (%s)", words.Join(given.Literals, " "), words.Join(c.Literals, " "))
	}
	return "it makes another kind of claim"
}

func (j *Job) isAbout(given *bundle.Cube, c Cube) bool {
	return slices.Equal(given.Literals, c.Literals) && given.Clauses == j.clauses()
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
	return solve.ReadModel(bytes.NewReader(model.Data), j.Variables)
}
