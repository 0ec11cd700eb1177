package fast

import (
	"context"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/forward"
)

// mostFlaws is how many lemmas honourDeletions leaves out before it gives up. A
// proof that holds to the letter has none, and one for another formula has little else.
const maxFlaws = 32

// honourDeletions goes through a history forward, with every deletion taken to
// the letter, up to the first conflict. It leaves out lemmas that do not hold,
// as the conflict may not need them. If none comes it reports the first of them,
// as later ones may fail only for its absence.
func recheckForward(ctx context.Context, h *history) format.Steps {
	return format.Stream(func(sink format.Sink, more func() bool) error {
		engine := NewForward(h.asFormula(), Rules{AnyPivot: true}, sink)
		driver := forward.Driver{Engine: engine}
		var step format.Step
		var first *format.Failure
		for i, flaws := 0, 0; i < h.events.size && engine.conflict == noSlot && flaws <= maxFlaws && more(); i++ {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			e := h.events.at(i)
			if !h.step(e, &step) {
				continue
			}
			if failure := driver.Apply(&step); failure != nil {
				if flaws++; first == nil {
					first = h.failure(failure.Cause, e.id(), true)
				}
			}
		}
		switch {
		case driver.Conclude():
			return nil
		case first != nil:
			return first
		case h.ending != nil:
			return h.failure(h.ending, noID, true)
		}
		return h.failure(format.ErrNoConflict, noID, true)
	})
}

// step reads an event into step, and reports whether it is one of the proof's own.
func (h *history) step(e event, step *format.Step) bool {
	if step.Kind = format.Add; e.action() == added {
		h.lemma(e.id(), step)
	} else {
		step.Kind = format.Delete
		step.Clause, _ = h.literals(e.id(), step.Clause)
	}
	return e.action() != inferred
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
