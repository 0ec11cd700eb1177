package fast

import (
	"context"

	"github.com/lratify/lratify/format"
)

// honourDeletions goes through a history forward, with every deletion taken to
// the letter, up to the first conflict. It leaves out lemmas that do not hold,
// as the conflict may not need them. If none comes it reports the suspect,
// should that fail here too, and else the first lemma that did.
func honourDeletions(ctx context.Context, h *history, suspect *format.Flaw) format.HintedSteps {
	return func(yield func(*format.Hinted, error) bool) {
		f := NewForward(h.asFormula())
		f.anyPivot = true
		var step format.Step
		var out format.Hinted
		var blamed *format.Flaw
		for i := 0; i < h.events.size && f.conflict == noSlot && ctx.Err() == nil; i++ {
			switch e := h.events.at(i); e.action() {
			case deleted, spared:
				step.Clause, _ = h.literals(e.id(), step.Clause)
				if s := f.Delete(step.Clause); s != noSlot {
					out.Deleted = append(out.Deleted, s)
				}
			case added:
				h.lemma(e.id(), &step)
				if flaw := f.Add(&step, &out); flaw != nil {
					if blamed == nil || step.Number == suspect.Lemma.Number {
						blamed = flaw
					}
					continue
				}
				out.Position, out.Number = step.Position, step.Number
				if !yield(&out, nil) {
					return
				}
				out.Deleted = out.Deleted[:0]
			}
		}
		out.Number = 0
		switch {
		case ctx.Err() != nil:
			yield(nil, context.Cause(ctx))
		case f.Add(&format.Step{}, &out) == nil:
			yield(&out, nil)
		case blamed != nil:
			yield(nil, blamed)
		default:
			yield(nil, ErrNoConflict)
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
