// Package drat reads and writes DRAT proofs, and so DRUP and RUP, as text or in binary.
// DPR and DSR are the same, with witnesses.
package drat

import (
	"fmt"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
)

// The tags with which dsr-trim opens binary steps, in place of 'a' and 'd'.
const (
	AddTag    = 1
	DeleteTag = 2
)

// Read yields the proof's steps up to its first empty clause.
func Read(s *wire.Scanner, _ format.Formula) format.Steps {
	return format.StepsOf(func(step *format.Step) error { return next(s, step) })
}

func next(s *wire.Scanner, step *format.Step) error {
	first, err := s.Start()
	if err != nil {
		return err
	}
	if s.SawWitness() && !s.IsBinary() && (first == 'a' || first == 'd' && s.AtBinaryStep()) {
		s.SetBinary(true) // a symmetry breaker's text is followed by a solver's proof
	}
	step.Kind, step.Position = format.Add, s.Position()
	switch {
	case first == 'd', first == DeleteTag && s.IsBinary():
		step.Kind = format.Delete
		s.Skip()
	case !s.IsBinary():
	case first == 'a', first == AddTag:
		s.Skip()
	case s.AtTextZero():
		// Glucose ends a binary proof so, if simplifying has refuted the formula.
		step.Number, step.Clause, step.Witness = step.Number+1, step.Clause[:0], nil
		return nil
	default:
		return s.Fail(step.Position, fmt.Errorf("a binary DRAT step opens with 'a' or 'd', not %s", format.Quote(first)))
	}
	if step.Adds() {
		step.Number++
		step.Clause, step.Witness, err = s.Lemma(step.Position, step.Clause, step.Witness)
		return err
	}
	// PReLearn deletes a lemma by its whole line, witness and all.
	step.Clause, err = s.Clause(step.Clause)
	if step.Witness = step.Witness[:0]; s.SawWitness() && format.SecondPivot(step.Clause) > 0 {
		step.Witness = append(step.Witness, format.Mapping{From: step.Clause[0], To: format.True})
	}
	return err
}
