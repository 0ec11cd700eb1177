// Package frat reads FRAT proofs, as text or in binary, as the DRAT proofs that
// they hold.
//
// Ids and hints are skipped: solvers leave hints out, or give them in any order,
// and the engines find their own. All of the formula is live from the start,
// since a RAT check has to count the clauses whose "o" steps are still to come.
package frat

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
)

// Read yields the proof's additions and deletions, up to its first empty clause.
// An "o" step that is not in the formula gives a [*format.Foreign].
func Read(s *wire.Scanner, variables *format.Variables, formula *format.Lookup) format.Steps {
	r := reader{Scanner: s, variables: variables, formula: formula}
	return format.StepsOf(r.next)
}

type reader struct {
	*wire.Scanner
	variables *format.Variables
	formula   *format.Lookup
}

func (r *reader) next(step *format.Step) error {
	for {
		letter, err := r.start()
		if err != nil {
			return err
		}
		step.Position = r.Position()
		r.Skip()
		switch letter {
		case 'a':
			step.Number++
			fallthrough
		case 'd':
			step.Delete = letter == 'd'
			_, err = r.clause(step)
			return err
		case 'o':
			err = r.original(step)
		case 'f':
			_, err = r.clause(step)
		case 'l', 'r', 't', 'c':
			_, err = r.List()
		default:
			err = r.Fail(step.Position, fmt.Errorf("a FRAT step opens with one of o, a, l, d, r and f, not %s", format.Quote(letter)))
		}
		if err != nil {
			return err
		}
	}
}

// start leaves a binary comment to be read as a step: it ends in a 0, not with its line.
func (r *reader) start() (byte, error) {
	if letter, _ := r.Peek(); letter == 'c' {
		return letter, nil
	}
	return r.Start()
}

// clause reads an id, which it returns, and the literals.
func (r *reader) clause(step *format.Step) (id uint64, err error) {
	if id, err = r.Number(); err != nil {
		return 0, err
	}
	if !r.Binary() {
		id >>= 1
	}
	step.Clause, err = r.Clause(step.Clause, r.variables)
	return id, err
}

func (r *reader) original(step *format.Step) error {
	id, err := r.clause(step)
	if err == nil && r.formula.Find(step.Clause) == format.NoSlot {
		return &format.Foreign{Position: step.Position, ID: int64(id), Clause: slices.Clone(step.Clause)}
	}
	return err
}
