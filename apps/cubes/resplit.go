package cubes

// This file splits cubes again.

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/lratify/lratify/apps/internal/parallel"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/output"
)

// PartsByDepth returns the literals that the parts of a cube add to it, chosen as [Split] chooses them.
func (j *Job) PartsByDepth(c Cube, depth int) [][]int32 { return branch(j.Formula, c.Literals, depth) }

// A Resplitter splits cubes again.
type Resplitter struct {
	Parts  func(Cube) [][]int32 // they may repeat the cube's own literals
	Solver solve.Solver         // for parts that are not a decision tree
	Jobs   int                  // how many cubes it takes at once; 0 means one for each core
}

// Resplit has parts stand for some cubes, and returns those of each. It splits none until it has checked that all are covered.
func (j *Job) Resplit(ctx context.Context, r Resplitter, cubes []Cube) ([][]Cube, error) {
	splits, parts := make([]Problem, len(cubes)), make([][]Cube, len(cubes))
	if err := parallel.Each(ctx, r.Jobs, len(cubes), func(i int) error {
		more, err := j.checkedParts(ctx, r, cubes[i])
		splits[i], parts[i] = Problem{Cubes: more, OnlyCubes: true}, cubes[i].parts(more)
		return err
	}); err != nil {
		return nil, err
	}
	return parts, parallel.Each(ctx, r.Jobs, len(cubes), func(i int) error { return j.keepSplit(ctx, cubes[i], &splits[i]) })
}

// checkedParts returns the literals that each part adds to a cube.
func (j *Job) checkedParts(ctx context.Context, r Resplitter, c Cube) (more [][]int32, _ error) {
	receipt, _, err := j.receipt(ctx, c)
	switch _, unsplit := os.Stat(j.splitPath(c)); {
	case err != nil && !isDamaged(err):
		return nil, err
	case receipt != nil:
		return nil, Misuse{fmt.Errorf("cube %v is done, and needs no split", c)}
	case unsplit == nil:
		return nil, splitAlready(c)
	}
	for _, part := range r.Parts(c) {
		more = append(more, slices.DeleteFunc(slices.Clone(part), func(l int32) bool { return slices.Contains(c.Literals, l) }))
	}
	if !isSplit(more) {
		return nil, Misuse{fmt.Errorf("that does not split cube %v, as each part must add a literal to it", c)}
	}
	cover, err := refuteCover(ctx, r.Solver, c, literalsOf(c.parts(more)))
	if err != nil {
		return nil, err
	}
	cover.Close() // Join makes its own
	return more, nil
}

// isSplit reports whether there are parts, and each adds a literal.
func isSplit(more [][]int32) bool {
	return len(more) > 0 && !slices.ContainsFunc(more, func(part []int32) bool { return len(part) == 0 })
}

func splitAlready(c Cube) error {
	return Misuse{fmt.Errorf("cube %v has been split already; split its parts, such as %[1]v.1", c)}
}

// keepSplit links the file into its place. A rename would replace the split of another run, and so void the receipts of its parts.
func (j *Job) keepSplit(ctx context.Context, c Cube, split *Problem) error {
	path := j.splitPath(c)
	draft := filepath.Join(filepath.Dir(path), ".lratify-"+rand.Text())
	defer os.Remove(draft)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return &output.Error{Path: path, Cause: input.Cause(err)}
	}
	err := output.Write(ctx, true, output.File{Path: draft, Write: split.Write})
	if err == nil {
		err = os.Link(draft, path)
	}
	switch {
	case errors.Is(err, fs.ErrExist):
		return splitAlready(c)
	case err != nil && ctx.Err() == nil:
		return &output.Error{Path: path, Cause: errors.Unwrap(err)} // without the draft's name
	}
	return err
}
