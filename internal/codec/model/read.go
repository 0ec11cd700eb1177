// Package model reads a solver's claim that a formula is satisfiable: "v" lines
// after "s SATISFIABLE", or a line of literals, alone or after "SAT".
package model

import (
	"errors"
	"fmt"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
)

// A Value is a literal that a model makes true.
type Value struct {
	Literal  int32
	Position format.Position
}

// Read shows each value to take, up to the 0 or until take fails. z3 writes no 0,
// and none is needed: a model that is cut short is judged by the values that it has.
func Read(s *wire.Scanner, take func(Value) error) error {
	s.SetBinary(false)
	if first, _ := s.Peek(); first == 's' || first == 'S' {
		word := s.Word()
		if word == "s" {
			word = s.Word()
		}
		if word != "SAT" && word != "SATISFIABLE" && word != "sat" {
			return s.Fail(s.Position(), errors.New(`a model opens with "s SATISFIABLE", "SAT", "v" or a literal`))
		}
	}
	for begun := false; ; begun = true {
		next, more := s.Peek()
		for ; next == 'v'; next, more = s.Peek() {
			begun = true
			s.Skip()
		}
		code, err := s.Number()
		switch {
		case errors.Is(err, wire.ErrCut) && !begun:
			return s.Fail(s.Position(), errors.New("the solver's answer has no values; have it print its model"))
		case errors.Is(err, wire.ErrCut) && !more:
			return nil
		case errors.Is(err, wire.ErrCut):
			return s.Fail(s.Position(), errors.New("the model ends inside a literal"))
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
