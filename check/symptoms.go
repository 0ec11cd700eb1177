package check

import (
	"context"
	"iter"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/diagnose"
)

// opening is how many lemmas are kept to try a failed proof against the formula.
const opening = 16

// symptoms are signs, gathered while a proof is read, that it is not a flawed
// proof of this formula but the wrong thing altogether.
type symptoms struct {
	witness Position       // of the first lemma that repeats its first literal
	lemmas  [][]format.Lit // the opening ones
}

func (s *symptoms) see(lemma *format.Step) {
	if s.witness == (Position{}) && hasWitness(lemma.Clause) {
		s.witness = lemma.Position
	}
	if !s.seenEnough() && !lemma.Ends() {
		s.lemmas = append(s.lemmas, slices.Clone(lemma.Clause))
	}
}

func (s *symptoms) seenEnough() bool { return len(s.lemmas) == opening }

// hasWitness reports whether the clause repeats its first literal, which is how
// PR and SR proofs open a lemma's witness.
func hasWitness(clause []format.Lit) bool {
	return len(clause) > 2 && slices.Contains(clause[1:], clause[0])
}

func (r *Rejection) noteWitness(at Position) {
	r.note("the lemma at %v repeats its first literal, as PR and SR proofs do before a witness; lratify checks only RUP and RAT", at)
}

// annotate adds to a rejection what the symptoms suggest. formula yields the clauses
// that the opening lemmas follow, or is nil if those are not known.
func (s *symptoms) annotate(ctx context.Context, rejection *Rejection, formula iter.Seq[[]format.Lit], variables int) {
	if len(s.lemmas) == 1 && len(s.lemmas[0]) == variables && rejection.Step == 1 {
		rejection.note("the file is one list with every variable; if it is a model, as Glucose writes it, give --format model")
	}
	if s.witness != (Position{}) {
		rejection.noteWitness(s.witness)
	}
	if formula == nil || len(s.lemmas) < opening/4 {
		return
	}
	failed := diagnose.CountFailing(ctx, formula, s.lemmas)
	if failed > 2 && 3*failed >= len(s.lemmas) {
		rejection.note("%d of the first %d lemmas fail, so the proof may be for another formula", failed, len(s.lemmas))
	}
}

// noteMismatch adds the signs that a proof with hints is for another formula, which has so many clauses.
func noteMismatch(rejection *Rejection, firstID, clauses int64) {
	switch {
	case rejection.Lemma == nil || len(rejection.Notes) > 0 || rejection.Cause == NeedsRAT:
	case firstID <= clauses || clauses < rejection.ClauseID && rejection.ClauseID < firstID:
		rejection.note("the first lemma has the id %d, but the formula has %d clauses, so the proof may be for another formula, or lack its start", firstID, clauses)
	case rejection.Step == 1 && rejection.Cause == HintNotUnit:
		rejection.note("this is the first lemma, so the proof may be for another formula, or for its clauses in another order")
	}
}
