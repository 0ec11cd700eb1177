package check

import (
	"context"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/trace"
)

func (r *run) supplyTrace(ctx context.Context) error {
	t, err := trace.Read(r.proof, r.variables, format.NewLookup(r.formula))
	if err != nil {
		return r.reject(ctx, err)
	}
	return r.feed(ctx, t.Steps(r.formula.Size, !r.backward()), func(step *format.Hinted) error {
		if !step.RAT { // the kernel might accept that, but it would be no resolution step
			if outcome, _, err := r.offer(step); outcome == flat.Accepted {
				return err
			}
		}
		rejection := r.blame(step.Position, step.Number, step.Clause, HintsStall)
		rejection.ID = step.ID
		r.retrace(rejection, step)
		rejection.Reproducer = r.hintedReproducer(step, nil, format.NoSlot)
		return rejection
	})
}
