// Package frat reads FRAT proofs, as text or in binary, as the DRAT proofs that
// they hold.
//
// Ids and hints are skipped: solvers leave hints out, or give them in any order,
// and the engines find their own. All of the formula is live from the start,
// since a RAT check has to count the clauses whose "o" steps are still to come.
package frat

import (
	"fmt"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/index"
)

// Read yields the proof's additions and deletions, up to its first empty clause.
// An "o" step that is not in the formula gives a [*format.Foreign].
func Read(s *wire.Scanner, formula format.Formula) format.Steps {
	r := reader{Scanner: s, formula: index.Of(formula)}
	return format.StepsOf(r.next)
}

type reader struct {
	*wire.Scanner
	formula *index.Index
}

func (r *reader) next(step *format.Step) error {
	for {
		letter, err := r.Start()
		if err != nil {
			return err
		}
		step.Position = r.Position()
		r.Skip()
		switch letter {
		case 'a':
			step.Kind, step.Number = format.Add, step.Number+1
			_, err = r.clause(step)
			return err
		case 'd':
			step.Kind = format.Delete
			_, err = r.clause(step)
			return err
		case 'o':
			err = r.original(step)
		case 'f':
			_, err = r.clause(step)
		case 'l', 'r', 't':
			_, err = r.List()
		default:
			err = r.Fail(step.Position, fmt.Errorf("a FRAT step opens with one of o, a, l, d, r and f, not %s", format.Quote(letter)))
		}
		if err != nil {
			return err
		}
	}
}

// clause reads an id, which it returns, and the literals.
func (r *reader) clause(step *format.Step) (id uint64, err error) {
	if id, err = r.Number(); err != nil {
		return 0, err
	}
	if !r.IsBinary() {
		id >>= 1
	}
	step.Clause, err = r.Clause(step.Clause)
	return id, err
}

func (r *reader) original(step *format.Step) error {
	id, err := r.clause(step)
	if err == nil && r.formula.Find(step.Clause) == format.NoSlot {
		return &format.Foreign{Step: format.Step{Position: step.Position, ID: int64(id), Clause: step.Clause}}
	}
	return err
}
