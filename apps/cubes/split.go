package cubes

import (
	"cmp"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/codec/wire"
)

// MaxDepth is how many variables Split may take.
const MaxDepth = 20

// Split makes a cube for each assignment to a few variables, as many as the depth or as the formula has.
func Split(formula dimacs.Formula, depth int) *Problem {
	return &Problem{Formula: formula, Cubes: branch(formula, nil, depth)}
}

// branch returns each assignment to a few variables that a cube does not have. It takes those that
// are in the most short clauses, with both signs, once unit propagation has done what it can.
func branch(formula dimacs.Formula, cube []int32, depth int) [][]int32 {
	weights, variables := map[int32]float64{}, map[int32]bool{}
	for _, clause := range remainder(formula, cube) {
		for _, l := range clause {
			weights[l] += math.Ldexp(1, -len(clause))
		}
	}
	for _, clause := range formula {
		for _, l := range clause {
			variables[max(l, -l)] = true
		}
	}
	for _, l := range cube {
		delete(variables, max(l, -l))
	}
	ranked := slices.SortedFunc(maps.Keys(variables), func(a, b int32) int {
		return cmp.Or(cmp.Compare(weights[b]*weights[-b], weights[a]*weights[-a]), cmp.Compare(a, b))
	})
	cubes := [][]int32{{}}
	for _, v := range ranked[:min(depth, len(ranked))] {
		var halves [][]int32
		for _, cube := range cubes {
			halves = append(halves, append(slices.Clip(cube), v), append(slices.Clip(cube), -v))
		}
		cubes = halves
	}
	return cubes
}

// maxPasses bounds the passes of unit propagation. Stopping early costs only a worse split.
const maxPasses = 16

// remainder returns what is left of a formula once some literals, and the units that they lead to, are true.
func remainder(formula dimacs.Formula, literals []int32) dimacs.Formula {
	isTrue := map[int32]bool{}
	for _, l := range literals {
		isTrue[l] = true
	}
	for pass, known := 0, -1; pass < maxPasses && known < len(isTrue); pass++ {
		known = len(isTrue)
		var left dimacs.Formula
		for _, clause := range formula {
			if slices.ContainsFunc(clause, func(l int32) bool { return isTrue[l] }) {
				continue
			}
			if clause = slices.DeleteFunc(slices.Clone(clause), func(l int32) bool { return isTrue[-l] }); len(clause) == 1 {
				isTrue[clause[0]] = true
			} else {
				left = append(left, clause)
			}
		}
		formula = left
	}
	return formula
}

// Write writes the problem as [Read] takes it.
func (p *Problem) Write(w io.Writer) error {
	if !p.OnlyCubes {
		if _, err := io.WriteString(w, "p inccnf\n"); err != nil {
			return err
		}
	}
	out := wire.NewWriter(w, false)
	for i, literals := range slices.Concat(p.Formula, p.Cubes) {
		if i >= len(p.Formula) {
			out.Letter('a')
		}
		out.Clause(literals)
		_ = out.End() // Flush has the error
	}
	return out.Flush()
}
