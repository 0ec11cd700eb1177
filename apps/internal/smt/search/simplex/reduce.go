package simplex

// This file finds the directions in which the bounds leave little room, as Lenstra's algorithm does.
// It works in floating point. An error can only make a direction less useful, as any integer form may be split.

import (
	"math"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/search/rational"
)

const (
	maxDimension = 100  // as the time grows with the third power, or more
	leeway       = 0.01 // is added to each bound, so that the present values are strictly within
	horizon      = 1e4  // stands for the width of a direction that has no bounds
	newtonSteps  = 20   // each can double a distance, so they reach from leeway to horizon
)

// Directions returns a basis of the integer forms over the unknowns that are linked with x. The thinnest
// come first: those that have the fewest integer values within the bounds. It returns nil if the unknowns are too many.
func (s *Solver) Directions(x Var) []Form {
	unknowns, slacks := s.component(x)
	if len(unknowns) > maxDimension {
		return nil
	}
	b := centralBasis(s.facets(unknowns, slacks), len(unknowns))
	b.reduce()
	var forms []Form
	for _, coordinate := range slices.Backward(b.coordinates) {
		var form Form
		for i, c := range coordinate {
			if c != 0 && math.Abs(c) < 1<<53 {
				form = append(form, Monomial{unknowns[i], rational.Int(int64(c))})
			}
		}
		forms = append(forms, form)
	}
	return forms
}

// component returns the integer unknowns that are not fixed and that bounded slack variables link with x, in rising order, and those slack variables.
func (s *Solver) component(x Var) (unknowns, slacks []Var) {
	unknowns, seen := []Var{x}, map[Var]bool{x: true}
	for i := 0; i < len(unknowns) && len(unknowns) <= maxDimension; i++ {
		for _, slack := range s.variables[unknowns[i]].slacks {
			if seen[slack] || s.variables[slack].bounds == [2]int32{} {
				continue
			}
			seen[slack], slacks = true, append(slacks, slack)
			for _, m := range s.variables[slack].definition {
				if !seen[m.Var] && s.variables[m.Var].integer && !s.isFixed(m.Var) {
					seen[m.Var], unknowns = true, append(unknowns, m.Var)
				}
			}
		}
	}
	slices.Sort(unknowns)
	return unknowns, slacks
}

// A facet is a bound, as seen from a point within it.
type facet struct {
	normal   []float64 // by the place of an unknown in its component; it points outward
	distance float64   // how far the normal's form can rise
}

// facets returns the bounds of a component, as seen from the present values.
func (s *Solver) facets(unknowns, slacks []Var) (facets []facet) {
	for _, x := range slices.Concat(unknowns, slacks) {
		for side := range Side(2) {
			bound := s.Bound(x, side)
			if bound == nil {
				continue
			}
			f := facet{make([]float64, len(unknowns)), bound.Value.Real.Sub(s.Value(x).Real).Abs().Float() + leeway}
			for _, m := range s.formOf(x) {
				if i, found := slices.BinarySearch(unknowns, m.Var); found {
					f.normal[i] = float64(side.Sign()) * m.Coefficient.Float()
				}
			}
			facets = append(facets, f)
		}
	}
	return facets
}

// A basis spans the integer points.
type basis struct {
	vectors     [][]float64 // as the columns of an upper triangular matrix
	coordinates [][]float64 // the forms that give a point's multiple of each vector
}

// centralBasis returns the unit vectors, in a frame in which the region within the facets is about a ball. That is the frame of Dikin's
// ellipsoid at the analytic centre, which Newton's method approaches. In an unbounded direction it runs off, so that comes out as wide.
func centralBasis(facets []facet, n int) (b basis) {
	for i := range n {
		// The extra column is the right side of the least-squares problem whose solution is Newton's step.
		b.vectors, b.coordinates = append(b.vectors, make([]float64, n+1)), append(b.coordinates, make([]float64, n))
		b.coordinates[i][i] = 1
	}
	row, step := make([]float64, n+1), make([]float64, n)
	for range newtonSteps {
		for i, r := range b.vectors {
			clear(r)
			r[i] = 1 / horizon
		}
		for _, f := range facets {
			for i, c := range f.normal {
				row[i] = c / f.distance
			}
			row[n] = -1
			for i, r := range b.vectors {
				rotate(r[i:], row[i:])
			}
		}
		for i, r := range slices.Backward(b.vectors) {
			step[i] = (r[n] - dot(step[i+1:], r[i+1:])) / r[i]
		}
		damping := 1.0 // so that no distance falls by more than half
		for _, f := range facets {
			damping = max(damping, 2*dot(f.normal, step)/f.distance)
		}
		for i := range facets {
			facets[i].distance -= dot(facets[i].normal, step) / damping
		}
	}
	return b
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// rotate is Givens's rotation of two rows, which makes the second begin with 0.
func rotate(upper, lower []float64) {
	if lower[0] == 0 {
		return
	}
	length := math.Sqrt(upper[0]*upper[0] + lower[0]*lower[0])
	cos, sin := upper[0]/length, lower[0]/length
	for i := range upper {
		upper[i], lower[i] = cos*upper[i]+sin*lower[i], cos*lower[i]-sin*upper[i]
	}
	lower[0] = 0
}

// reduce is the algorithm of Lenstra, Lenstra and Lovász. It leaves the long vectors last, so their coordinates vary least.
func (b basis) reduce() {
	const lovász = 0.9
	r, n := b.vectors, len(b.vectors)
	for k, steps := 1, 0; k < n && steps < 100*n*n; steps++ { // rounding errors could make it cycle
		for j := k - 1; j >= 0; j-- {
			b.shorten(k, j)
		}
		if !(math.Hypot(r[k-1][k], r[k][k]) < lovász*math.Abs(r[k-1][k-1])) {
			k++
			continue
		}
		for _, row := range r[:k+1] {
			row[k-1], row[k] = row[k], row[k-1]
		}
		b.coordinates[k-1], b.coordinates[k] = b.coordinates[k], b.coordinates[k-1]
		rotate(r[k-1][k-1:], r[k][k-1:])
		k = max(1, k-1)
	}
}

// shorten takes from vector k the nearest whole multiple of an earlier vector j.
func (b basis) shorten(k, j int) {
	multiple := math.Round(b.vectors[j][k] / b.vectors[j][j])
	if multiple == 0 {
		return
	}
	for _, row := range b.vectors[:j+1] {
		row[k] -= multiple * row[j]
	}
	for i, c := range b.coordinates[k] {
		b.coordinates[j][i] += multiple * c
	}
}
