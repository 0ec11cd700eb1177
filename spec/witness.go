package spec

import "slices"

// A Mapping sends a literal to another, and so its negation to the other's negation.
type Mapping struct{ From, To Literal }

// A Witness is a substitution: it makes some literals true and their negations false, sends
// some to other literals, and leaves the rest as they are. All of this happens at once.
//
// With no mappings, SR is propagation redundancy (PR). With one true literal and nothing
// else, it is RAT (resolution asymmetric tautology), and that literal is the pivot.
type Witness struct {
	True     Assignment
	Mappings []Mapping
}

// OrPivot returns the witness or, if that is empty, the one that makes the pivot true.
func OrPivot(witness Witness, pivot Literal) Witness {
	if len(witness.True) == 0 && len(witness.Mappings) == 0 {
		return Witness{Assignment{pivot}, witness.Mappings}
	}
	return witness
}

// Valid reports whether the witness gives no variable both values, and maps only to literals.
func Valid(witness Witness) bool {
	for _, mapping := range witness.Mappings {
		if !WellFormed(Clause{mapping.From, mapping.To}) {
			return false
		}
	}
	return Consistent(witness.True)
}

// Substitute returns where a literal is sent by the first mapping of its variable, if there is any.
func Substitute(literal Literal, mappings []Mapping) Literal {
	for _, mapping := range mappings {
		if mapping.From == literal {
			return mapping.To
		}
		if mapping.From == -literal {
			return -mapping.To
		}
	}
	return literal
}

// Image returns what the witness makes of a clause in which it makes no literal
// true: the false literals are left out, and the others are substituted.
func Image(clause Clause, witness Witness) Clause {
	var image Clause
	for _, literal := range clause {
		if !slices.Contains(witness.True, -literal) {
			image = slices.Concat(image, Clause{Substitute(literal, witness.Mappings)})
		}
	}
	return image
}
