// Package drat reads and writes DRAT proofs, and so DRUP and RUP, as text or in binary.
package drat

import (
	"fmt"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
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
	step.Kind, step.Position = format.Add, s.Position()
	switch {
	case first == 'd':
		step.Kind = format.Delete
		s.Skip()
	case !s.IsBinary():
	case first == 'a':
		s.Skip()
	case s.AtTextZero():
		// Glucose ends a binary proof so, if simplifying has refuted the formula.
		step.Number, step.Clause = step.Number+1, step.Clause[:0]
		return nil
	default:
		return s.Fail(step.Position, fmt.Errorf("a binary DRAT step opens with 'a' or 'd', not %s", format.Quote(first)))
	}
	if step.Adds() {
		step.Number++
	}
	step.Clause, err = s.Clause(step.Clause)
	return err
}
