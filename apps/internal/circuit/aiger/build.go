package aiger

import "github.com/lratify/lratify/apps/internal/circuit/aig"

func (p *parser) failAt(l line, text string, args ...any) {
	p.at = l.at
	p.fail(text, args...)
}

// checkUses checks that every literal is defined.
func (p *parser) checkUses() {
	for _, section := range [][]line{p.latches, p.gates, p.outputs, p.bad, p.constraints} {
		for i := 0; i < len(section) && p.err == nil; i++ {
			for _, n := range section[i].numbers {
				if _, defined := p.index(n); !defined {
					p.failAt(section[i], "%d is not defined", n)
				}
			}
		}
	}
}

// definition returns the line of a latch or gate, given its place among them, and
// what it depends on: a latch's reset, or a gate's operands.
func (p *parser) definition(place int) (l *line, needs []uint32) {
	if place >= len(p.latches) {
		l = &p.gates[place-len(p.latches)]
		return l, l.numbers[1:]
	}
	if l = &p.latches[place]; l.numbers[2] == l.numbers[0] {
		return l, nil
	}
	return l, l.numbers[2:]
}

// sortedGates returns each gate after those that it depends on, and checks that nothing
// depends on itself. Stored proofs depend on this order, as it numbers their variables.
func (p *parser) sortedGates() (order []*line) {
	const unseen, started, ended = 0, 1, 2
	states := make([]uint8, len(p.latches)+len(p.gates))
	var stack []int
	for root := range states {
		if states[root] == unseen {
			stack = append(stack, root)
		}
	search:
		for len(stack) > 0 && p.err == nil {
			place := stack[len(stack)-1]
			states[place] = started
			l, needs := p.definition(place)
			for _, n := range needs {
				index, _ := p.index(n)
				switch needed := index - p.inputs - 1; {
				case needed < 0 || states[needed] == ended:
				case states[needed] == started:
					p.failAt(*l, "%d rests on itself, by a cycle of gates or resets", l.numbers[0])
				default:
					stack = append(stack, needed)
					continue search
				}
			}
			if states[place], stack = ended, stack[:len(stack)-1]; place >= len(p.latches) {
				order = append(order, l)
			}
		}
	}
	return order
}

// build returns the circuit. The node of an input or a latch is its index.
func (p *parser) build(order []*line) *Circuit {
	free := p.inputs + len(p.latches)
	c := &Circuit{Graph: aig.New(free), Inputs: make([]aig.Lit, p.inputs), numbering: p.numbering}
	gates := make([]aig.Lit, len(p.gates))
	image := func(n uint32) aig.Lit {
		index, _ := p.index(n)
		if index > free {
			return gates[index-free-1] ^ aig.Lit(n&1)
		}
		return aig.Lit(2*index) ^ aig.Lit(n&1)
	}
	for _, gate := range order {
		index, _ := p.index(gate.numbers[0])
		gates[index-free-1] = c.And(image(gate.numbers[1]), image(gate.numbers[2]))
	}
	for i := range c.Inputs {
		c.Inputs[i] = aig.Lit(2 * (i + 1))
	}
	for _, l := range p.latches {
		c.Latches = append(c.Latches, Latch{Now: image(l.numbers[0]), Next: image(l.numbers[1]), Reset: image(l.numbers[2])})
	}
	signals := func(lines []line) (lits []aig.Lit) {
		for _, l := range lines {
			lits = append(lits, image(l.numbers[0]))
		}
		return lits
	}
	c.Outputs, c.Bad, c.Constraints = signals(p.outputs), signals(p.bad), signals(p.constraints)
	return c
}
