package aiger

import (
	"slices"

	"github.com/lratify/lratify/apps/aig"
)

// build checks that every literal is defined once and that nothing rests on itself.
func (f *file) build() (*Circuit, error) {
	order, err := f.sorted()
	if err != nil {
		return nil, err
	}
	c := &Circuit{Graph: aig.New(0), Numbered: map[uint32]aig.Lit{}}
	images := map[uint32]aig.Lit{0: aig.False} // by even literal
	image := func(l uint32) aig.Lit { return images[l&^1] ^ aig.Lit(l&1) }
	for _, definition := range slices.Concat(f.inputs, f.latches) {
		l := definition.numbers[0]
		images[l] = c.Input()
		c.Numbered[l] = images[l]
	}
	for _, definition := range order {
		if n := definition.numbers; c.Numbered[n[0]] == 0 {
			images[n[0]] = c.And(image(n[1]), image(n[2]))
		}
	}
	for _, latch := range f.latches {
		n := append(latch.numbers, 0) // with no reset it starts at 0
		c.Latches = append(c.Latches, Latch{Now: image(n[0]), Next: image(n[1]), Reset: image(n[2])})
	}
	signals := func(lines []line) (lits []aig.Lit) {
		for _, l := range lines {
			lits = append(lits, image(l.numbers[0]))
		}
		return lits
	}
	c.Inputs, c.Outputs, c.Bad, c.Constraints = signals(f.inputs), signals(f.outputs), signals(f.bad), signals(f.constraints)
	return c, nil
}

// A definition is that of an input, a latch or a gate.
type definition struct {
	line
	needs          []uint32 // a gate's operands, or a latch's reset
	started, ended bool
}

// sorted returns the definitions, each after those that it needs.
func (f *file) sorted() (order []line, err error) {
	defined, all := map[uint32]*definition{0: {ended: true}}, slices.Concat(f.inputs, f.latches, f.gates)
	for i, l := range all {
		own, d := l.numbers[0], &definition{line: l}
		switch {
		case own < 2 || own&1 == 1:
			return nil, f.errorAt(l.at, "%d cannot be defined: it is a constant or a negation", own)
		case defined[own] != nil:
			return nil, f.errorAt(l.at, "%d is defined twice", own)
		case i >= len(f.inputs)+len(f.latches):
			d.needs = l.numbers[1:]
		case len(l.numbers) == 3 && l.numbers[2] != own:
			d.needs = l.numbers[2:]
		}
		defined[own] = d
	}
	for _, l := range slices.Concat(all, f.outputs, f.bad, f.constraints) {
		if i := slices.IndexFunc(l.numbers, func(n uint32) bool { return defined[n&^1] == nil }); i >= 0 {
			return nil, f.errorAt(l.at, "%d is not defined", l.numbers[i])
		}
	}
	for _, l := range all {
		for stack := []*definition{defined[l.numbers[0]]}; len(stack) > 0; {
			d := stack[len(stack)-1]
			d.started = true
			if len(d.needs) == 0 {
				stack = stack[:len(stack)-1]
				if !d.ended {
					d.ended, order = true, append(order, d.line)
				}
				continue
			}
			needed := defined[d.needs[0]&^1]
			if needed.started && !needed.ended {
				return nil, f.errorAt(d.at, "%d rests on itself, by a cycle of gates or resets", d.numbers[0])
			}
			d.needs, stack = d.needs[1:], append(stack, needed)
		}
	}
	return order, nil
}
