package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/family"
)

// This file cuts formulas in two for interpolants, and into cubes.

// twentieths puts every twentieth clause on the side A, for an interpolant.
func twentieths(s scalable) scalable {
	return s.then(func(b *benchmark, in instance) (instance, error) {
		return b.cut(in, "interpolate", func(i, _ int) bool { return i%20 == 0 })
	})
}

// cut puts the clauses of a formula on the sides A and B, and reorders the formula to match.
func (b *benchmark) cut(in instance, task string, inA func(i, clauses int) bool) (instance, error) {
	clauses, err := readClauses(in)
	var left, right family.Formula
	for i, clause := range clauses {
		if inA(i, len(clauses)) {
			left = append(left, clause)
		} else {
			right = append(right, clause)
		}
	}
	in = in.with(task)
	in.name += "-cut"
	in.words = map[string]string{"cut": fmt.Sprint(len(left))}
	for placeholder, part := range map[string]family.Formula{"a": left, "b": right, "cnf": slices.Concat(left, right)} {
		path, failure := b.write(fmt.Sprint(in.name, ".", placeholder, ".cnf"), part.Write)
		in.files[placeholder], err = path, cmp.Or(err, failure)
	}
	return in, err
}

// splits are formulas that are cut at their middle clause, to compare the sizes of interpolants.
func splits(b *benchmark) (instances []instance, err error) {
	pigeons, _ := family.Pigeonhole(7)
	for _, f := range []named{{"pigeons-7", pigeons}, {"chessboard-8", family.Chessboard(8)}, {"miter-5", family.Miter(5)}, {"random-150", family.Random(150)}} {
		in, err := b.refute(f, "drat")
		if in.source = ""; err == nil {
			in, err = b.cut(in, "gates", func(i, clauses int) bool { return i < clauses/2 })
		}
		if err != nil {
			return nil, err
		}
		instances = append(instances, in)
	}
	return instances, nil
}

// cubed splits a small van der Waerden formula into so many cubes.
func cubed(b *benchmark, count int32) (in instance, formula, cubes family.Formula, err error) {
	formula, cubes = family.Waerden(4, 4, 35), family.Formula{{}}
	for len(cubes) < int(count) {
		depth := int32(len(cubes[0]))
		variable := 18 + (depth+1)/2*(1-2*(depth%2)) // from the middle outwards
		cubes = append(cubes[1:], append(slices.Clip(cubes[0]), variable), append(slices.Clip(cubes[0]), -variable))
	}
	in = instance{name: fmt.Sprint("cubes-", count)}
	path, err := b.write(in.name+".icnf", func(w io.Writer) error {
		fmt.Fprintln(w, "p inccnf")
		out := wire.NewWriter(w, false)
		for i, clause := range slices.Concat(formula, cubes) {
			if i >= len(formula) {
				out.Letter('a')
			}
			out.Clause(clause)
			_ = out.End() // Flush has the error
		}
		return out.Flush()
	})
	return in.with("cubes", "icnf", path), formula, cubes, err
}

// withFormulas has a formula for each cube too, for a solver that is run on each.
func withFormulas(b *benchmark, count int32) (instance, error) {
	in, formula, cubes, err := cubed(b, count)
	err = errors.Join(err, os.MkdirAll(b.input(in.name), 0o777))
	for i, cube := range cubes {
		assumed := slices.Clone(formula)
		for _, literal := range cube {
			assumed = append(assumed, []int32{literal})
		}
		_, failure := b.write(filepath.Join(in.name, fmt.Sprint(i+1, ".cnf")), assumed.Write)
		err = cmp.Or(err, failure)
	}
	return in.with("cubes", "formulas", b.input(in.name)), err
}

// withReceipts has the cubes done.
func withReceipts(b *benchmark, count int32) (instance, error) {
	in, _, _, err := cubed(b, count)
	if err != nil {
		return in, err
	}
	path, err := b.prepare(in, "receipts", "{lratify} cubes work {icnf} -o {made} --solver builtin")
	return in.with("recheck", "receipts", path), err
}
