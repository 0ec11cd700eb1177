package spec

import "slices"

// Remaining returns the literals of the clause that are not false, once each.
func Remaining(clause Clause, assignment Assignment) Clause {
	var left Clause
	for _, literal := range clause {
		if !slices.Contains(assignment, -literal) && !slices.Contains(left, literal) {
			left = slices.Concat(left, Clause{literal})
		}
	}
	return left
}

// assignUnits goes through the formula once. A clause with just one literal
// remaining is a unit: that literal has to be true.
func assignUnits(formula Formula, assignment Assignment) Assignment {
	for _, clause := range formula {
		left := Remaining(clause, assignment)
		if len(left) == 1 && !slices.Contains(assignment, left[0]) {
			assignment = slices.Concat(assignment, Assignment{left[0]})
		}
	}
	return assignment
}

// Propagate is unit propagation: it assigns units until no new one appears.
// A clause gives at most one, so a round for each clause is enough.
func Propagate(formula Formula, assignment Assignment) Assignment {
	for range formula {
		extended := assignUnits(formula, assignment)
		if len(extended) == len(assignment) {
			return assignment
		}
		assignment = extended
	}
	return assignment
}

// Conflict reports whether the assignment makes all of some clause false, or
// contradicts itself.
func Conflict(formula Formula, assignment Assignment) bool {
	for _, clause := range formula {
		if len(Remaining(clause, assignment)) == 0 {
			return true
		}
	}
	return !Consistent(assignment)
}
