package check

// This file has the methods by which a Go program has the answers of an incremental solver confirmed.

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/table"
)

// ConfirmUnsatisfiable confirms that the clauses so far have no solution in which the assumptions are
// true. Assuming them must lead to a conflict by unit propagation over the live clauses.
// Give a query's failed assumptions, or all of them.
//
// If the answer is not confirmed, the error is a [*Rejection], and the session can go on.
func (s *Session) ConfirmUnsatisfiable(assumptions []int32) error {
	return s.query(format.Unsatisfiable, assumptions, assumptions, func(step *format.Step) error {
		p := s.program
		var ok bool
		if step.Hints, ok = p.engine.Implies(step.Clause); !ok {
			return s.blamer.reject(context.Background(), p.driver.Fail(format.NotRUP(step)), s.verifier.last)
		}
		return nil
	})
}

// ConfirmHintedUnsatisfiable is [Session.ConfirmUnsatisfiable] with the ids of the clauses that lead to the conflict, as in LIDRUP.
func (s *Session) ConfirmHintedUnsatisfiable(assumptions []int32, hints []int64) error {
	return s.query(format.Unsatisfiable, assumptions, assumptions, func(step *format.Step) error {
		p := s.program
		if slices.ContainsFunc(hints, func(id int64) bool { return id <= 0 }) {
			return s.malformed(errors.New("the hints for a core are ids, which are positive"))
		}
		p.codes = wire.Codes(p.codes[:0], hints)
		p.ids.Cite(step, p.codes)
		step.Kind, step.Cases, p.queryChecker.hints = format.Unsatisfiable, nil, p.hints
		return nil
	})
}

// ConfirmSatisfiable confirms that a model makes the assumptions true, and satisfies every clause that has
// been added with [Session.AddClause], deleted or not. The model lists the true literals, and may leave variables out.
//
// If the answer is not confirmed, the error is a [*Rejection], and the session can go on.
func (s *Session) ConfirmSatisfiable(assumptions, model []int32) error {
	return s.query(format.Satisfiable, assumptions, model, nil)
}

// query asks under some assumptions, and answers with a model or a core. justify finds the hints for a core.
func (s *Session) query(kind format.Kind, assumptions, literals []int32, justify func(*format.Step) error) error {
	p := s.program
	return s.step(kind, literals, func(answer *format.Step) error {
		asked, err := s.importLiterals(nil, assumptions)
		if err != nil {
			return err
		}
		p.name(asked)
		q := p.queryChecker
		if err := s.malformed(q.queries.Tell('q', assumptions)); err != nil {
			return err
		}
		if err := q.takeCall(&format.Step{Kind: format.Query, Position: answer.Position, Clause: asked}); err != nil {
			return err
		}
		if q.hints = nil; kind == format.Unsatisfiable {
			if answer.Clause = format.Negate(answer.Clause); !s.refuted() {
				err = justify(answer)
			}
		}
		if err == nil {
			err = q.takeCall(answer)
		}
		if rejection, ok := errors.AsType[*Rejection](err); ok {
			rejection.Query, rejection.Reproducer = q.asked, nil
		}
		if err != nil {
			q.open, p.broken = false, cmp.Or(p.broken, q.queries.Unknown()) // the query is given up
		}
		return err
	})
}

// addInput adds a clause to the formula, once there have been other steps.
func (s *Session) addInput(id int64, clause []int32) error {
	p := s.program
	return s.step(format.Input, clause, func(input *format.Step) error {
		if err := p.checkID(id); err != nil {
			return err
		}
		if err := s.malformed(p.queryChecker.queries.Tell('i', clause)); err != nil {
			return err
		}
		if s.refuted() {
			return p.queryChecker.takeCall(input) // it replaces some clause, and none matters any more
		}
		p.name(input.Clause)
		input.Slot = p.driver.NextSlot()
		if err := p.queryChecker.takeCall(input); err != nil || len(clause) == 0 {
			return err
		}
		p.driver.Assume(input.Clause)
		p.bind(id, input.Slot)
		return nil
	})
}

// name notes that the program has used some variables in a clause or a query.
func (p *program) name(literals []format.Lit) {
	for _, l := range literals {
		table.Extend(&p.named, int(l>>1)+1)
		p.named[l>>1] = true
	}
}

// isUsable reports whether the program has used a variable itself, and may do so again. An engine must not bar it for nothing.
func (s *Session) isUsable(l format.Lit) bool {
	variable, named := int(l>>1), s.program.named
	return (variable <= s.formula.Variables || variable < len(named) && named[variable]) && !s.kernel.IsBarred(s.kernel.used.Expand(l))
}
