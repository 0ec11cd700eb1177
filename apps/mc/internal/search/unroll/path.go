package unroll

import (
	"context"
	"errors"
	"math/bits"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// A Lit is a literal of a path's solver, or a constant. It is not one of the circuit.
type Lit = aig.Lit

// A Start says what states the first frame of a path may have.
type Start bool

// The starts.
const AtReset, Anywhere Start = true, false

// A Path is the frames of a circuit in a solver, each one step from the last. A signal
// is encoded when it is first asked for, and learnt clauses are kept.
type Path struct {
	netlist *Netlist
	start   Start
	pause   func()

	solver    cdcl.Solver
	variables int
	frames    [][]Lit // by frame and cell: its literal plus one, or 0 if it has none yet
	known     functions
	gates     map[gate]Lit

	stack   []signalAt // scratch space
	numbers []int32    // likewise
}

// A gate is a function of some of the solver's variables. It is false when they all are.
type gate struct {
	table
	support
}

type signalAt struct {
	frame  int
	signal aig.Lit
}

// pauseEvery is a number of propagations.
const pauseEvery = 100_000

// Path returns one that requires nothing as yet. While it solves, it calls pause from time to time.
func (n *Netlist) Path(start Start, pause func()) *Path {
	return &Path{netlist: n, start: start, pause: pause, solver: cdcl.Solver{Budget: pauseEvery}, known: functions{}, gates: map[gate]Lit{}}
}

// Fresh returns a new variable.
func (p *Path) Fresh() Lit {
	p.variables++
	return Lit(2 * p.variables)
}

// encoded returns the literal of a signal, if it has one.
func (p *Path) encoded(at signalAt) (_ Lit, found bool) {
	if at.frame >= len(p.frames) {
		return aig.False, false
	}
	entry := p.frames[at.frame][p.netlist.places[at.signal.Node()]]
	return (entry - 1) ^ at.signal&1, entry != 0
}

// At returns the literal of one of the netlist's signals in a frame.
func (p *Path) At(frame int, signal aig.Lit) Lit {
	for len(p.frames) <= frame {
		p.frames = append(p.frames, make([]Lit, len(p.netlist.cells)))
		p.frames[len(p.frames)-1][0] = aig.False + 1
	}
	for p.stack = append(p.stack[:0], signalAt{frame, signal}); len(p.stack) > 0; {
		top := p.stack[len(p.stack)-1]
		if _, found := p.encoded(top); found {
			p.stack = p.stack[:len(p.stack)-1]
		} else if l, ready := p.encode(top); ready {
			p.frames[top.frame][p.netlist.places[top.signal.Node()]] = l + 1
		}
	}
	l, _ := p.encoded(signalAt{frame, signal})
	return l
}

// need is [Path.encoded], but puts a signal that has no literal on the stack.
func (p *Path) need(frame int, signal aig.Lit) (_ Lit, found bool) {
	l, found := p.encoded(signalAt{frame, signal})
	if !found {
		p.stack = append(p.stack, signalAt{frame, signal})
	}
	return l, found
}

// encode returns the literal for a signal's cell, unless it needs another one first.
func (p *Path) encode(at signalAt) (_ Lit, ready bool) {
	c := &p.netlist.cells[p.netlist.places[at.signal.Node()]]
	switch {
	case c.latch != nil && at.frame > 0:
		return p.need(at.frame-1, c.latch.Next)
	case c.latch != nil && p.start == AtReset && c.latch.Reset != c.latch.Now:
		return p.need(0, c.latch.Reset)
	case c.function == nil:
		return p.Fresh(), true
	}
	var arguments [maxArity]Lit
	for i, signal := range c.all() {
		if arguments[i], ready = p.need(at.frame, signal); !ready {
			return aig.False, false
		}
	}
	return p.apply(c.function, arguments[:c.size]...), true
}

// apply returns a literal for a function of some others. Constants are folded, and no two gates are alike.
func (p *Path) apply(f *function, arguments ...Lit) Lit {
	var g gate
	g.add(arguments)
	g.table = g.apply(f, arguments)
	if needed := g.neededBy(g.table); needed.size < g.size {
		g = gate{needed.apply(f, arguments), needed}
	}
	sign := Lit(g.table & 1)
	if g.size <= 1 {
		return g.lits[0] ^ sign
	}
	g.table = g.signed(sign)
	output, found := p.gates[g]
	if !found {
		output = p.Fresh()
		p.gates[g] = output
		p.define(output, g)
	}
	return output ^ sign
}

func (p *Path) define(output Lit, g gate) {
	for negated, sum := range p.known.get(g.table) {
		for _, factors := range sum {
			clause := append(make([]Lit, 0, maxArity+1), output^Lit(negated))
			for ; factors != 0; factors &= factors - 1 {
				factor := bits.TrailingZeros16(uint16(factors))
				clause = append(clause, g.lits[factor/2].Not()^Lit(factor&1))
			}
			p.Assert(clause...)
		}
	}
}

// Differ returns a literal that says that two others differ.
func (p *Path) Differ(a, b Lit) Lit { return p.apply(p.known.get(argument[0]^argument[1]), a, b) }

// number sets p.numbers to the literals, but for one constant. It fails if it meets the other.
func (p *Path) number(lits []Lit, neutral Lit) bool {
	p.numbers = p.numbers[:0]
	for _, l := range lits {
		if l == neutral.Not() {
			return false
		} else if l != neutral {
			p.numbers = append(p.numbers, l.Number())
		}
	}
	return true
}

// Assert requires one of the literals to be true.
func (p *Path) Assert(clause ...Lit) {
	if p.number(clause, aig.False) {
		p.solver.Add(p.numbers)
	}
}

// Satisfiable reports whether the literals can all be true. The error is the context's cause.
func (p *Path) Satisfiable(ctx context.Context, lits ...Lit) (bool, error) {
	for possible := p.number(lits, aig.True); ; {
		if p.pause(); !possible {
			return false, context.Cause(ctx)
		}
		if found, err := p.solver.Solve(ctx, p.numbers...); !errors.Is(err, cdcl.ErrOutOfBudget) {
			return found, err
		}
	}
}

// Blamed returns some of the literals of the last question that cannot all be true, if that had no constant among them.
func (p *Path) Blamed() (lits []Lit) {
	for _, n := range p.solver.Final().Assumptions {
		lits = append(lits, aig.FromNumber(n))
	}
	return lits
}

// IsTrue returns a signal's value in the last solution. An input or latch that nothing has asked for is false.
func (p *Path) IsTrue(frame int, signal aig.Lit) bool {
	l, found := p.encoded(signalAt{frame, signal})
	if !found {
		l = signal & 1
	}
	return l == aig.True || l != aig.False && p.solver.Value(l.Number())
}
