package fast

import (
	"context"

	"github.com/lratify/lratify/format"
)

// mostFlaws is how many lemmas honourDeletions leaves out before it gives up. A
// proof that holds to the letter has none, and one for another formula has little else.
const mostFlaws = 32

// honourDeletions goes through a history forward, with every deletion taken to
// the letter, up to the first conflict. It leaves out lemmas that do not hold,
// as the conflict may not need them. If none comes it reports the first of them,
// as later ones may fail only for its absence.
func honourDeletions(ctx context.Context, h *history) format.HintedSteps {
	return func(yield func(*format.Hinted, error) bool) {
		f := NewForward(h.asFormula())
		f.anyPivot = true
		var relay format.Relay
		var step format.Step
		var blamed *Failure
		for i, flaws := 0, 0; i < h.events.size && f.conflict == noSlot && flaws <= mostFlaws; i++ {
			if ctx.Err() != nil {
				yield(nil, context.Cause(ctx))
				return
			}
			switch e := h.events.at(i); e.action() {
			case deleted, spared:
				step.Clause, _ = h.literals(e.id(), step.Clause)
				relay.Delete(f.Delete(step.Clause))
			case added:
				h.lemma(e.id(), &step)
				steps, flaw := f.Add(&step)
				if !relay.Send(steps, yield) {
					return
				}
				if flaw == nil {
					continue
				}
				if flaws++; blamed == nil {
					blamed = h.failure(flaw, e.id(), true)
				}
			}
		}
		switch steps, flaw := f.Add(&format.Step{}); {
		case flaw == nil:
			relay.Send(steps, yield)
		case blamed != nil:
			yield(nil, blamed)
		case h.ending != nil:
			yield(nil, h.failure(h.ending, noID, true))
		default:
			yield(nil, h.failure(ErrNoConflict, noID, true))
		}
	}
}

func (h *history) asFormula() format.Formula {
	return format.Formula{Variables: h.variables, Size: h.formula, Clauses: func(yield func([]lit) bool) {
		var clause []lit
		for i := range h.formula {
			if clause, _ = h.literals(id(i), clause); !yield(clause) {
				return
			}
		}
	}}
}
