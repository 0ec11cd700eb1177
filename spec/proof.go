package spec

import "slices"

// A Step adds a clause to the formula, or deletes one. An added clause is
// called a lemma.
type Step struct {
	Delete bool
	Clause Clause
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

// Resolvent joins the lemma with a clause that holds the negated pivot,
// leaving that one literal out.
func Resolvent(lemma Clause, pivot Literal, candidate Clause) Clause {
	joined := lemma
	for _, literal := range candidate {
		if literal != -pivot {
			joined = slices.Concat(joined, Clause{literal})
		}
	}
	return joined
}

// RAT (resolution asymmetric tautology) reports whether every resolvent of the
// lemma on the pivot, one of its literals, is RUP. Such a lemma need not follow
// from the formula, but a solution that falsifies it can be mended by making
// the pivot true.
func RAT(formula Formula, lemma Clause, pivot Literal) bool {
	for _, candidate := range formula {
		if slices.Contains(candidate, -pivot) && !RUP(formula, Resolvent(lemma, pivot, candidate)) {
			return false
		}
	}
	return true
}

// WellFormed reports whether every literal differs from its negation, which 0
// and the least int32 do not.
func WellFormed(clause Clause) bool {
	for _, literal := range clause {
		if literal == -literal {
			return false
		}
	}
	return true
}

// Redundant reports whether a proof may add the lemma: it is RUP, or RAT on its
// first literal.
func Redundant(formula Formula, lemma Clause) bool {
	return WellFormed(lemma) && (RUP(formula, lemma) || len(lemma) > 0 && RAT(formula, lemma, lemma[0]))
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
		if !step.Delete && !Redundant(formula, step.Clause) {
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
