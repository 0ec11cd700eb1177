package sample

import (
	"slices"

	gofuzz "github.com/google/gofuzz"

	"github.com/lratify/lratify/spec"
)

// An edit is a random change to a proof. Each field is taken modulo its range.
type edit struct {
	Kind, Step, Other, Place uint16
	Literal                  spec.Literal
}

// mutate makes a few edits. The result may well be valid still, or be so only
// for a checker that skips what it does not need.
func (g *generator) mutate() {
	var edits []edit
	gofuzz.NewWithSeed(g.Int64()).NilChance(0).NumElements(1, 2).
		Funcs(func(l *spec.Literal, _ gofuzz.Continue) { *l = g.literal(min(g.fresh+1, MaxVariable)) }).
		Fuzz(&edits)
	g.out = g.out.clone()
	g.out.Defect = Mutated
	for _, e := range edits {
		var witnessed []*Witness
		for i, step := range g.out.Steps {
			if !step.Witness.empty() {
				witnessed = append(witnessed, &g.out.Steps[i].Witness)
			}
		}
		if len(witnessed) > 0 && !g.chance(3) {
			e.applyToWitness(witnessed[int(e.Step)%len(witnessed)], g.out.Rule, g.literal(g.fresh))
		} else if len(g.out.Steps) > 0 {
			g.out.Steps = e.apply(g.out.Steps, g.keys)
		}
	}
}

func (e edit) apply(steps []Step, keys Key) []Step {
	i, other := int(e.Step)%len(steps), int(e.Other)%len(steps)
	step := &steps[i]
	literal, hint := int(e.Place)%max(1, len(step.Literals)), int(e.Place)%max(1, len(step.Hints))
	switch kind := e.Kind % 10; {
	case kind == 0:
		return slices.Delete(steps, i, i+1)
	case kind == 1:
		steps[i], steps[other] = steps[other], steps[i]
	case kind == 2 && len(steps[other].Literals) > 0:
		return slices.Insert(steps, i, Step{Delete: true, Clause: steps[other].Clause})
	case kind == 3 && len(step.Hints) > 0:
		step.Hints = slices.Delete(step.Hints, hint, hint+1)
	case kind == 4 && len(step.Hints) > 0:
		step.Hints[hint] = 1 + Key(e.Other)%keys
	case kind == 5 && len(step.Literals) > 0:
		step.Literals = slices.Delete(slices.Clone(step.Literals), literal, literal+1)
	case kind == 6 && len(step.Literals) > 0:
		step.Literals = slices.Concat(step.Literals[1:], step.Literals[:1]) // another pivot
	case kind == 7 && len(step.Literals) > 0:
		step.Literals = slices.Replace(slices.Clone(step.Literals), literal, literal+1, e.Literal)
	case kind == 8:
		return slices.Insert(steps, i, Step{Clause: Clause{Key: keys + 1 + Key(e.Other), Literals: spec.Clause{e.Literal}}})
	default:
		step.Literals = append(slices.Clone(step.Literals), e.Literal)
	}
	return steps
}

// applyToWitness changes a witness. A new pair sends the edit's literal to the given one.
func (e edit) applyToWitness(w *Witness, rule Rule, to spec.Literal) {
	literal, pair := int(e.Place)%max(1, len(w.True)), int(e.Place)%max(1, len(w.Pairs))
	switch kind := e.Kind % 8; {
	case kind == 0:
		*w = Witness{}
	case kind == 1 && len(w.True) > 0:
		w.True = slices.Delete(w.True, literal, literal+1)
	case kind == 2 && len(w.True) > 0:
		w.True[literal] *= -1
	case kind == 3 && len(w.Pairs) > 0:
		w.Pairs = slices.Delete(w.Pairs, pair, pair+1)
	case kind == 4 && len(w.Pairs) > 0:
		w.Pairs[pair].To *= -1
	case kind == 5 && len(w.Pairs) > 0:
		w.Pairs[pair].To = e.Literal
	case kind == 6 && rule == SR:
		w.Pairs = append(w.Pairs, spec.Mapping{From: e.Literal, To: to})
	default:
		w.True = append(w.True, e.Literal)
	}
}
