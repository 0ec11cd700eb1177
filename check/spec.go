package check

import (
	"context"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/forward"
	"github.com/lratify/lratify/spec"
)

// checkBySpec has spec.Refutation judge a proof. That can neither be interrupted nor
// say where a proof fails, so each step is first tried on its own.
func checkBySpec(ctx context.Context, s *Session, steps format.Steps) (Verdict, error) {
	engine := &specEngine{used: s.variables.Compaction}
	if s.kernel.Verdict() != Verified {
		for clause := range s.formula.Clauses {
			engine.formula = append(engine.formula, engine.list(clause))
		}
		s.verifier.judge = func(*format.Step) (flat.Outcome, format.Slot) { return flat.Accepted, format.NoSlot }
		err := checkForward(ctx, s, steps, func(sink format.Sink) forward.Engine {
			engine.sink = sink
			return engine
		})
		if err != nil {
			return Unknown, err
		}
	}
	return s.kernel.Refutation(engine.proof), nil
}

// A specEngine tries steps by the definition, and collects them. It finds no hints,
// and a clause's slot is its place in the list.
type specEngine struct {
	formula spec.Formula
	proof   spec.Proof
	used    format.Compaction
	sink    format.Sink
}

func (e *specEngine) list(clause []format.Lit) spec.Clause {
	return format.NumbersAs(spec.Clause{}, e.used.ExpandAll(nil, clause))
}

func (e *specEngine) literal(l format.Lit) spec.Literal {
	return spec.Literal(e.used.Expand(l).Number())
}

func (e *specEngine) apply(step spec.Step) {
	e.proof, e.formula = append(e.proof, step), spec.Apply(e.formula, step)
}

func (e *specEngine) Add(lemma *format.Step) *format.Flaw {
	out, step := *lemma, spec.Step{Clause: e.list(lemma.Clause)}
	for _, m := range lemma.Witness {
		if m.To == format.True {
			step.Witness.True = append(step.Witness.True, e.literal(m.From))
		} else {
			step.Witness.Mappings = append(step.Witness.Mappings, spec.Mapping{From: e.literal(m.From), To: e.literal(m.To)})
		}
	}
	if out.Kind = format.AddRUP; !spec.RUP(e.formula, step.Clause) {
		if out.Kind = format.AddSR; !spec.Redundant(e.formula, step.Clause, step.Witness) {
			return format.NewFlaw(lemma, nil)
		}
	}
	e.apply(step)
	e.sink(&out)
	return nil
}

func (e *specEngine) Find(clause []format.Lit) format.Slot {
	wanted := e.list(clause)
	if i := slices.IndexFunc(e.formula, func(c spec.Clause) bool { return len(spec.Without(spec.Formula{c}, wanted)) == 0 }); i >= 0 {
		return format.Slot(i)
	}
	return format.NoSlot
}

func (e *specEngine) Delete(slot format.Slot) {
	e.apply(spec.Step{Delete: true, Clause: e.formula[slot]})
}

func (e *specEngine) Assume(clause []format.Lit) { e.apply(spec.Step{Clause: e.list(clause)}) }

func (e *specEngine) NextSlot() format.Slot { return format.Slot(len(e.formula)) }

func (e *specEngine) Live(yield func([]format.Lit) bool) {
	for i := 0; i < len(e.formula) && yield(e.used.ShrinkAll(nil, format.Lits(e.formula[i]))); i++ {
	}
}
