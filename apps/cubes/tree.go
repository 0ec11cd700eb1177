package cubes

// This file has the tree of cubes: those of the file, and below each that has been split again, its parts.

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/words"
)

// A Cube is one of the file's, or a part of one.
type Cube struct {
	Literals []int32 // with those of the cube that it is a part of
	path     []int   // its number in the file, and then in each split
}

// String returns a name such as 7, or 7.2 for the second part of that.
func (c Cube) String() string { return words.Join(c.path, ".") }

// parts returns the cubes that have some more literals.
func (c Cube) parts(more [][]int32) []Cube {
	parts := make([]Cube, len(more))
	for i, literals := range more {
		parts[i] = Cube{slices.Concat(c.Literals, literals), append(slices.Clip(c.path), i+1)}
	}
	return parts
}

// List names cubes, with a run of neighbours as a range.
func List(cubes []Cube) string {
	return ranges(len(cubes), 20, func(i int) bool {
		a, b, last := cubes[i-1].path, cubes[i].path, len(cubes[i].path)-1
		return len(a) == len(b) && slices.Equal(a[:last], b[:last]) && a[last]+1 == b[last]
	}, func(i int) string { return cubes[i].String() })
}

// The parts of cube 7 are in the file splits/7.cubes, among the receipts. A folder of their own spares each worker a list of all the receipts.
const splitFolder, splitSuffix = "splits", ".cubes"

func (j *Job) splitPath(c Cube) string {
	return filepath.Join(j.dir, splitFolder, c.String()+splitSuffix)
}

// partsOf returns nil if the cube has not been split.
func (j *Job) partsOf(c Cube) ([]Cube, error) {
	file, err := os.Open(j.splitPath(c))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, &check.InputError{File: j.splitPath(c), Cause: input.Cause(err)}
	}
	defer file.Close()
	split, err := Read(j.splitPath(c), file)
	if err == nil && (!split.OnlyCubes || !isSplit(split.Cubes)) {
		err = &check.InputError{File: j.splitPath(c), Cause: errors.New("a split has only cubes, and each has a literal")}
	}
	if err != nil {
		return nil, err
	}
	return c.parts(split.Cubes), nil
}

// A tree has the cubes that need a receipt, and those that their parts stand for.
type tree struct {
	leaves []Cube
	splits []split
}

type split struct {
	Cube
	parts []Cube
}

// tree takes a cube that has a receipt for a leaf even if it has been split, as a worker may have finished it meanwhile.
func (j *Job) tree(ctx context.Context) (t tree, _ error) {
	hasFile := map[string]bool{}
	if j.dir != "" {
		entries, err := os.ReadDir(filepath.Join(j.dir, splitFolder))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return t, &check.InputError{File: j.dir, Cause: input.Cause(err)}
		}
		for _, entry := range entries {
			hasFile[strings.TrimSuffix(entry.Name(), splitSuffix)] = true
		}
	}
	var descend func([]Cube) error
	descend = func(cubes []Cube) (err error) {
		for _, c := range cubes {
			var parts []Cube
			if len(hasFile) > 0 && hasFile[c.String()] {
				var receipt *bundle.Record
				if receipt, _, err = j.receipt(ctx, c); isDamaged(err) || err == nil && receipt == nil {
					parts, err = j.partsOf(c)
				}
			}
			if parts == nil {
				t.leaves = append(t.leaves, c)
			} else {
				t.splits = append(t.splits, split{c, parts})
				err = descend(parts)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	err := descend(Cube{}.parts(j.Cubes))
	return t, err
}

// A Misuse says that what is asked does not go with the job.
type Misuse struct{ error }

// Find returns the cube of a name.
func (j *Job) Find(name string) (c Cube, _ error) {
	for i, word := range strings.Split(name, ".") {
		number, _ := strconv.Atoi(word)
		if i == 0 && (number < 1 || number > len(j.Cubes)) {
			return c, Misuse{fmt.Errorf("the cube's number must be from 1 to %d", len(j.Cubes))}
		} else if i == 0 {
			c = Cube{j.Cubes[number-1], []int{number}}
			continue
		}
		if j.dir == "" {
			return c, Misuse{errors.New("a part of a cube is known only from the folder of receipts")}
		}
		parts, err := j.partsOf(c)
		if err != nil {
			return c, err
		} else if number < 1 || number > len(parts) {
			return c, Misuse{fmt.Errorf("there is no cube %s, as cube %v has %s", name, c, words.Count(len(parts), "part"))}
		}
		c = parts[number-1]
	}
	return c, nil
}

// Under returns what a proof of a cube must refute: the formula and, after it, a unit clause for each of the cube's literals.
func (j *Job) Under(c Cube) dimacs.Formula { return under(j.Formula, c.Literals) }

// Cover returns the negations of the cubes that need a receipt. They cover every assignment if that is unsatisfiable.
func (j *Job) Cover(ctx context.Context) (dimacs.Formula, error) {
	t, err := j.tree(ctx)
	if err == nil && j.dir != "" {
		err = j.needFolder()
	}
	return uncovered(nil, literalsOf(t.leaves)), err
}

func literalsOf(cubes []Cube) [][]int32 {
	literals := make([][]int32, len(cubes))
	for i, c := range cubes {
		literals[i] = c.Literals
	}
	return literals
}
