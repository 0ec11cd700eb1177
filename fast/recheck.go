package fast

import (
	"context"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/forward"
)

// maxFlaws is how many lemmas recheckForward skips before it gives up. A valid
// proof has no flaw, and in a proof of some other formula nearly every lemma has
// one.
const maxFlaws = 32

// recheckForward checks a history forward, up to the first conflict, and applies
// every deletion. It skips lemmas that are not redundant, because the conflict may
// not need them. If it reaches no conflict it reports the first such lemma,
// because later ones may have failed only for lack of that one.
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

// step reads an event into step. It returns false for an inferred clause, which is
// not a step of the proof.
func (h *history) step(e event, step *format.Step) bool {
	if step.Kind = format.Add; e.action() == added {
		h.lemma(e.id(), step)
	} else {
		step.Kind, step.Witness = format.Delete, step.Witness[:0]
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
