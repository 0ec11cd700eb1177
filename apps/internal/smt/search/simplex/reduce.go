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

// A Basis spans the integer values of some unknowns.
type Basis struct {
	// Directions are the forms that give a point's coordinates. The thinnest come first: those that have the fewest integer values within the bounds.
	Directions []Form

	unknowns, slacks []Var

	// These are by vector of the basis, and so in the opposite order.
	vectors     [][]float64 // over the unknowns
	coordinates [][]float64 // the directions
	frame       [][]float64 // an upper triangular matrix, whose columns are the vectors in a frame in which the region is about a ball

	toCentre []float64 // from the present values
}

// Reduce returns a reduced basis for the unknowns that are linked with x. It is empty if they are too many.
func (s *Solver) Reduce(x Var) *Basis {
	b := new(Basis)
	if b.unknowns, b.slacks = s.component(x); len(b.unknowns) > maxDimension {
		return new(Basis)
	}
	b.centre(s.facets(b.unknowns, b.slacks))
	b.reduce()
	for _, coordinate := range slices.Backward(b.coordinates) {
		var form Form
		for i, c := range coordinate {
			if c := wholeNumber(c); !c.IsZero() {
				form = append(form, Monomial{b.unknowns[i], c})
			}
		}
		b.Directions = append(b.Directions, form)
	}
	return b
}

// wholeNumber converts one, and returns 0 for what is too large to be exact, or is no number.
func wholeNumber(x float64) Rat {
	if math.Abs(x) < 1<<53 {
		return rational.Int(int64(x))
	}
	return Rat{}
}

// RoundIn tries integer points near the centre, for a basis that has just been reduced. It reports whether one is within the bounds, and
// otherwise leaves the values as they were. Branching finds values for the thin coordinates, but can follow the edge of a wide region for ever.
func (s *Solver) RoundIn(b *Basis) bool {
	old, present := make([]Value, len(b.unknowns)), make([]float64, len(b.unknowns))
	for i, x := range b.unknowns {
		old[i], present[i] = *s.Value(x), s.Value(x).Real.Float()
	}
	isOut := func(x Var) bool { return s.excess(x, Lower, s.Value(x)) > 0 || s.excess(x, Upper, s.Value(x)) > 0 }
	for kept, direction := range b.Directions {
		for i, value := range b.nearCentre(present, kept) {
			*s.change(b.unknowns[i]) = Value{Real: wholeNumber(value)}
		}
		if !slices.ContainsFunc(b.unknowns, isOut) && !slices.ContainsFunc(b.slacks, isOut) {
			return true
		}
		for i, x := range b.unknowns {
			*s.change(x) = old[i]
		}
		if !s.evaluate(direction).IsInt() {
			break
		}
	}
	return false
}

// nearCentre is Babai's nearest-plane algorithm, except that so many of the thinnest coordinates keep their present values.
func (b *Basis) nearCentre(present []float64, kept int) []float64 {
	n := len(present)
	point, errors := make([]float64, n), make([]float64, n)
	for k, r := range slices.Backward(b.frame) {
		coordinate := dot(b.coordinates[k], present)
		central := coordinate + dot(b.coordinates[k], b.toCentre)
		if k < n-kept {
			coordinate = central - dot(errors[k+1:], r[k+1:])/r[k]
		}
		errors[k] = math.Round(coordinate) - central
		addScaled(point, math.Round(coordinate), b.vectors[k])
	}
	return point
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
			for _, m := range s.Form(x) {
				if i, found := slices.BinarySearch(unknowns, m.Var); found {
					f.normal[i] = float64(side.Sign()) * m.Coefficient.Float()
				}
			}
			facets = append(facets, f)
		}
	}
	return facets
}

// centre starts with the unit vectors, in the frame of Dikin's ellipsoid at the analytic centre of the facets. Newton's
// method approaches that. In an unbounded direction it runs off, so that comes out as wide.
func (b *Basis) centre(facets []facet) {
	n := len(b.unknowns)
	for i := range n {
		unit := make([]float64, n)
		unit[i] = 1
		b.vectors, b.coordinates = append(b.vectors, unit), append(b.coordinates, slices.Clone(unit))
		// The extra column is the right side of the least-squares problem whose solution is Newton's step.
		b.frame = append(b.frame, make([]float64, n+1))
	}
	b.toCentre = make([]float64, n)
	row, step := make([]float64, n+1), make([]float64, n)
	for range newtonSteps {
		for i, r := range b.frame {
			clear(r)
			r[i] = 1 / horizon
		}
		for _, f := range facets {
			for i, c := range f.normal {
				row[i] = c / f.distance
			}
			row[n] = -1
			for i, r := range b.frame {
				rotate(r[i:], row[i:])
			}
		}
		for i, r := range slices.Backward(b.frame) {
			step[i] = (r[n] - dot(step[i+1:], r[i+1:])) / r[i]
		}
		damping := 1.0 // so that no distance falls by more than half
		for _, f := range facets {
			damping = max(damping, 2*dot(f.normal, step)/f.distance)
		}
		for i := range facets {
			facets[i].distance -= dot(facets[i].normal, step) / damping
		}
		addScaled(b.toCentre, 1/damping, step)
	}
}

func addScaled(sum []float64, factor float64, v []float64) {
	for i := range v {
		sum[i] += factor * v[i]
	}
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
func (b *Basis) reduce() {
	const lovász = 0.9
	r, n := b.frame, len(b.frame)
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
		b.vectors[k-1], b.vectors[k] = b.vectors[k], b.vectors[k-1]
		b.coordinates[k-1], b.coordinates[k] = b.coordinates[k], b.coordinates[k-1]
		rotate(r[k-1][k-1:], r[k][k-1:])
		k = max(1, k-1)
	}
}

// shorten takes from vector k the nearest whole multiple of an earlier vector j.
func (b *Basis) shorten(k, j int) {
	multiple := math.Round(b.frame[j][k] / b.frame[j][j])
	if multiple == 0 {
		return
	}
	for _, row := range b.frame[:j+1] {
		row[k] -= multiple * row[j]
	}
	addScaled(b.vectors[k], -multiple, b.vectors[j])
	addScaled(b.coordinates[j], multiple, b.coordinates[k])
}
