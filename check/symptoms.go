package check

import (
	"iter"
	"slices"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
)

// opening is how many lemmas are kept to try a failed proof against the formula.
const opening = 16

// symptoms are signs, gathered while a proof is read, that it is not a flawed
// proof of this formula but the wrong thing altogether.
type symptoms struct {
	witness Position      // of the first lemma that repeats its first literal
	lemmas  []format.Step // the opening ones

	// formula yields the clauses that the opening lemmas follow, if those are known.
	formula iter.Seq[[]format.Lit]
}

func (s *symptoms) see(lemma *format.Step) {
	if s.witness == (Position{}) && hasWitness(lemma.Clause) {
		s.witness = lemma.Position
	}
	if !s.seenEnough() && !lemma.Ends() {
		s.lemmas = append(s.lemmas, format.Step{Clause: slices.Clone(lemma.Clause)})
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

// annotate adds to a rejection what the symptoms suggest.
func (s *symptoms) annotate(rejection *Rejection) {
	if s.witness != (Position{}) {
		rejection.noteWitness(s.witness)
	}
	if s.formula == nil || len(s.lemmas) < opening/4 {
		return
	}
	formula := format.Formula{Clauses: s.formula}
	for clause := range s.formula {
		formula.Size, formula.Variables = formula.Size+1, max(formula.Variables, int(slices.Max(clause)>>1))
	}
	engine, failed := fast.NewLenient(formula), 0
	for i := range s.lemmas {
		if _, flaw := engine.Add(&s.lemmas[i]); flaw != nil {
			failed++
			engine.Assume(s.lemmas[i].Clause) // or one bad lemma would bring down those that use it
		}
	}
	if failed > 2 && 3*failed >= len(s.lemmas) {
		rejection.note("%d of the first %d lemmas fail, so the proof may be for another formula", failed, len(s.lemmas))
	}
}
