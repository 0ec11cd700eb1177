package idrup

import (
	"errors"
	"io"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/index"
)

// A Model error ends a proof whose one query is satisfiable.
type Model struct {
	Position format.Position
	Literals []int32
}

func (m *Model) Error() string { return wire.ErrModel.Error() }

// Unwrap returns [wire.ErrModel].
func (m *Model) Unwrap() error { return wire.ErrModel }

// ReadSingle returns a reader of the proof that a solver writes for a DIMACS formula. That has one query,
// with no assumptions, and so its steps are those of DRAT or, if linear is set, of LRAT.
// An input that is not in the formula gives a [*format.Foreign].
func ReadSingle(linear bool) func(*wire.Scanner, format.Formula) format.Steps {
	return func(s *wire.Scanner, formula format.Formula) format.Steps {
		r := &single{s: s, lines: NewLines(s, linear), formula: index.Of(formula)}
		return format.Stream(func(sink format.Sink, more func() bool) error {
			ended := false
			r.converter = newConverter(formula.Size, func(step *format.Step) {
				ended = step.Ends()
				sink(step)
			})
			for more() && !ended {
				line, err := r.lines.Next()
				if err == nil {
					err = r.take(line)
				}
				if err == io.EOF {
					return nil
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
}

type single struct {
	*converter
	s       *wire.Scanner
	lines   *Lines
	formula *index.Index
}

func (r *single) take(line *Line) error {
	r.begin(line)
	switch step := &r.step; line.Letter {
	case 'i':
		return r.input(line)
	case 'q':
		if len(line.Clause) > 0 {
			return r.s.Fail(line.Position, errors.New("this query has assumptions, so give the proof's interactions in place of a DIMACS formula"))
		}
		return nil
	case '?':
		return io.EOF
	case 'm':
		return &Model{Position: line.Position, Literals: r.s.Variables.Export(line.Clause)}
	case 'u':
		// It is the empty clause, under an id that no other has.
		r.lemmas++
		step.Kind, step.Number, line.ID = format.Add, r.lemmas, 0
	}
	switch {
	case r.lines.linear:
		return r.resolve(line)
	case line.Letter != 'w' && line.Letter != 'r': // a weakened clause may as well stay
		r.sink(&r.step)
	}
	return nil
}

// input finds an input in the formula. In LIDRUP it binds the id to a slot that has no other.
func (r *single) input(line *Line) error {
	slot := r.formula.Find(line.Clause)
	if slot == format.NoSlot {
		return &format.Foreign{Step: format.Step{Position: line.Position, ID: int64(line.ID), Clause: slices.Clone(line.Clause)}}
	}
	if !r.lines.linear {
		return nil
	}
	if err := r.claim(line); err != nil {
		return err
	}
	r.formula.Remove(slot)
	r.ids.Bind(line.ID, slot)
	return nil
}
