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
	witness Position      // of the first lemma that seems to have a witness, which was not read as one
	lemmas  []format.Step // the opening ones
}

func (s *symptoms) see(lemma *format.Step) {
	if s.witness == (Position{}) && seemsWitnessed(lemma) {
		s.witness = lemma.Position
	}
	if !s.seenEnough() && !lemma.Ends() {
		s.lemmas = append(s.lemmas, format.Step{Clause: slices.Clone(lemma.Clause), Witness: slices.Clone(lemma.Witness)})
	}
}

func (s *symptoms) seenEnough() bool { return len(s.lemmas) == opening }

// seemsWitnessed reports whether a lemma's clause repeats its first literal and then goes on,
// which is how PR and SR proofs give a witness.
func seemsWitnessed(lemma *format.Step) bool {
	clause, second := lemma.Clause, format.SecondPivot(lemma.Clause)
	return second > 0 && slices.ContainsFunc(clause[second:], func(l format.Lit) bool { return l != clause[0] })
}

func (r *Rejection) noteWitness(at Position, f Format) {
	r.note("the lemma at %v repeats its first literal, as PR and SR proofs do before a witness; to have it read so, give --format %v", at, f)
}

// annotate adds to a rejection what the symptoms suggest. formula yields the clauses
// that the opening lemmas follow, or is nil if those are not known.
func (s *symptoms) annotate(ctx context.Context, rejection *Rejection, formula iter.Seq[[]format.Lit], variables int) {
	if len(s.lemmas) == 1 && len(s.lemmas[0].Clause) == variables && len(s.lemmas[0].Witness) == 0 && rejection.Step == 1 {
		rejection.note("the file is one list with every variable; if it is a model, as Glucose writes it, give --format model")
	}
	if s.witness != (Position{}) {
		rejection.noteWitness(s.witness, DSR)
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
