// Package model reads a solver's claim that a formula is satisfiable: "v" lines
// after "s SATISFIABLE", or MiniSat's "SAT" and a line of literals.
package model

import (
	"errors"
	"fmt"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/wire"
)

// A Value is a literal that a model makes true.
type Value struct {
	Literal  int32
	Position format.Position
}

// Read shows each value to take, up to the 0 or until take fails.
func Read(s *wire.Scanner, take func(Value) error) error {
	s.SetBinary(false)
	word := s.Word()
	if word == "s" {
		word = s.Word()
	}
	if word != "SAT" && word != "SATISFIABLE" && word != "v" {
		return s.Fail(s.Position(), errors.New(`a model opens with "s SATISFIABLE", "SAT" or "v"`))
	}
	for values := 0; ; values++ {
		for b, _ := s.Peek(); b == 'v'; b, _ = s.Peek() {
			s.Skip()
		}
		code, err := s.Number()
		switch {
		case errors.Is(err, wire.ErrCut) && values == 0:
			return s.Fail(s.Position(), errors.New("the solver's answer has no values; have it print its model"))
		case errors.Is(err, wire.ErrCut):
			return s.Fail(s.Position(), errors.New("the model does not end in 0"))
		case err != nil || code == 0:
			return err
		case code>>1 > format.MaxProofVariable:
			return s.Fail(s.Position(), fmt.Errorf("the variable %d does not fit in 32 bits", code>>1))
		}
		if err := take(Value{Literal: int32(code>>1) * int32(1-2*int(code&1)), Position: s.Position()}); err != nil {
			return err
		}
	}
}
