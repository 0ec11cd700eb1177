package cubes

// This file splits a cube again.

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/internal/output"
)

// PartsByDepth returns the literals that the parts of a cube add to it, chosen as [Split] chooses them.
func (j *Job) PartsByDepth(c Cube, depth int) [][]int32 { return branch(j.Formula, c.Literals, depth) }

// Resplit returns the file by which some parts stand for a cube, once it has checked that they cover it. They may repeat the cube's own literals.
func (j *Job) Resplit(ctx context.Context, solver solve.Solver, c Cube, parts [][]int32) (file output.File, _ []Cube, _ error) {
	receipt, _, err := j.receipt(ctx, c)
	if err != nil && !isDamaged(err) {
		return file, nil, err
	}
	split := &Problem{OnlyCubes: true}
	for _, part := range parts {
		split.Cubes = append(split.Cubes, slices.DeleteFunc(slices.Clone(part), func(l int32) bool { return slices.Contains(c.Literals, l) }))
	}
	switch _, err := os.Stat(j.splitPath(c)); {
	case receipt != nil:
		return file, nil, Misuse{fmt.Errorf("cube %v is done, and needs no split", c)}
	case err == nil:
		return file, nil, Misuse{fmt.Errorf("cube %v has been split already; split its parts, such as %[1]v.1", c)}
	case len(parts) == 0 || slices.ContainsFunc(split.Cubes, func(part []int32) bool { return len(part) == 0 }):
		return file, nil, Misuse{fmt.Errorf("that does not split cube %v, as each part must add a literal to it", c)}
	}
	cubes := c.parts(split.Cubes)
	cover, err := refuteCover(ctx, solver, c, literalsOf(cubes))
	if err != nil {
		return file, nil, err
	}
	cover.Close() // Join makes its own
	return output.File{Path: j.splitPath(c), Write: split.Write}, cubes, os.MkdirAll(filepath.Dir(j.splitPath(c)), 0o777)
}
