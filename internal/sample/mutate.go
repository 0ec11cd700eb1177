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
		if len(g.out.Steps) > 0 {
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
