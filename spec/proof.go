package spec

import "slices"

// A Step adds a clause to the formula, or deletes one. An added clause is
// called a lemma.
type Step struct {
	Delete  bool
	Clause  Clause
	Witness Witness // for a lemma of a PR or SR proof
}

// A Proof is a list of steps, each acting on the formula that the last one left.
type Proof []Step

// Negation returns the assignment that makes every literal of the clause false.
func Negation(clause Clause) Assignment {
	var assignment Assignment
	for _, literal := range clause {
		assignment = slices.Concat(assignment, Assignment{-literal})
	}
	return assignment
}

// RUP (reverse unit propagation) reports whether assuming the lemma false leads
// to a conflict by unit propagation. Such a lemma follows from the formula.
func RUP(formula Formula, lemma Clause) bool {
	return Conflict(formula, Propagate(formula, Negation(lemma)))
}

// imageFollows reports whether the witness makes the clause true, or else
// assuming both its image and the lemma false leads to a conflict by unit propagation.
func imageFollows(formula Formula, lemma Clause, witness Witness, clause Clause) bool {
	return Satisfied(clause, witness.True) || RUP(formula, slices.Concat(lemma, Image(clause, witness)))
}

// SR (substitution redundancy) reports whether, with the lemma assumed false, the images of the
// lemma and of every clause follow. Such a lemma need not follow from the formula, but the
// witness turns a solution that falsifies it into one that does not.
func SR(formula Formula, lemma Clause, witness Witness) bool {
	for _, clause := range formula {
		// A clause that is within its image needs no check.
		if !within(clause, Image(clause, witness)) && !imageFollows(formula, lemma, witness, clause) {
			return false
		}
	}
	return Valid(witness) && imageFollows(formula, lemma, witness, lemma)
}

// Redundant reports whether a proof may add the lemma: it is RUP, or it is SR by its witness.
func Redundant(formula Formula, lemma Clause, witness Witness) bool {
	return WellFormed(lemma) && (RUP(formula, lemma) || len(lemma) > 0 && SR(formula, lemma, OrPivot(witness, lemma[0])))
}

// within reports whether every literal of part is in whole.
func within(part, whole Clause) bool {
	for _, literal := range part {
		if !slices.Contains(whole, literal) {
			return false
		}
	}
	return true
}

// Without returns the formula less one copy of the clause, if it has any.
func Without(formula Formula, clause Clause) Formula {
	for i, other := range formula {
		if within(clause, other) && within(other, clause) {
			return slices.Concat(formula[:i], formula[i+1:])
		}
	}
	return formula
}

// Apply returns the formula after the step.
func Apply(formula Formula, step Step) Formula {
	if step.Delete {
		return Without(formula, step.Clause)
	}
	return slices.Concat(formula, Formula{step.Clause})
}

// derivesEmpty reports whether the proof adds the empty clause, and only
// redundant lemmas up to there. Later steps do not count.
func derivesEmpty(formula Formula, proof Proof) bool {
	for _, step := range proof {
		if !step.Delete && !Redundant(formula, step.Clause, step.Witness) {
			return false
		}
		if !step.Delete && len(step.Clause) == 0 {
			return true
		}
		formula = Apply(formula, step)
	}
	return false
}

// Refutation reports whether the proof refutes the formula, which is to say
// that the formula holds the empty clause or the proof derives it.
func Refutation(formula Formula, proof Proof) bool {
	for _, clause := range formula {
		if len(clause) == 0 {
			return true
		}
	}
	return derivesEmpty(formula, proof)
}
