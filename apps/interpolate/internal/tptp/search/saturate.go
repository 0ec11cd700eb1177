package search

// This file has a small prover by resolution and superposition. It is meant for single steps, so it has no index.

import (
	"container/heap"
	"slices"

	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

// A kept clause has the variables 0, 2, 4 and so on, and its copy has the odd ones, so that any two can be renamed apart.
type kept struct {
	*clause
	copy      view
	eligible  []int // the literals that inferences may use
	fromGoal  bool
	cost, age int
	taken     bool
}

// A view is a clause under one naming of its variables.
type view struct {
	use
	literals []node
}

func (k *kept) own() view { return view{use{k.clause, k.variables}, k.literals} }

func (k *kept) isEquation() bool { return len(k.literals) == 1 && k.literals[0].Op == tptp.Equal }

type byCost []*kept

func (q byCost) Len() int      { return len(q) }
func (q byCost) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *byCost) Push(k any)   { *q = append(*q, k.(*kept)) }
func (q byCost) Less(i, j int) bool {
	return q[i].cost < q[j].cost || q[i].cost == q[j].cost && q[i].age < q[j].age
}

func (q *byCost) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// A saturation runs the given-clause loop.
type saturation struct {
	*searcher
	bindings

	// With setOfSupport, every inference involves the goal, and none heeds the order. That is incomplete, but
	// it can retrace rewriting that another prover did under another order.
	setOfSupport bool

	active   []*kept
	passive  byCost
	byAge    []*kept
	born     int
	empty    *clause
	mostWork int
}

// saturate returns ground uses of the clauses that contradict each other, if it finds them with so much work.
// If it has run out of inferences instead, more work would not help.
func (s *searcher) saturate(premises, goal []*clause, setOfSupport bool, work int) (uses []use, exhausted bool) {
	p := saturation{searcher: s, setOfSupport: setOfSupport, mostWork: work}
	for i, c := range slices.Concat(premises, goal) {
		k := p.keep(c.literals, i >= len(premises), false, use{c, c.variables})
		if k != nil && setOfSupport && !k.fromGoal {
			p.activate(k)
		} else if k != nil {
			k.cost = 0
			p.enqueue(k)
		}
	}
	for turn := 0; p.goesOn(); turn++ {
		given := p.pick(turn%6 == 5)
		if given == nil {
			return nil, true
		}
		if given = p.reduce(given); given == nil || p.empty != nil {
			continue
		}
		if !setOfSupport && len(given.literals) == 1 {
			p.reduceBy(given)
		}
		p.activate(given)
		p.factor(given)
		for _, other := range p.active {
			if p.infer(given, other); other != given {
				p.infer(other, given)
			}
		}
	}
	if p.empty == nil {
		return nil, false
	}
	uses, ok := s.leaves(p.empty)
	return uses, !ok
}

func (p *saturation) goesOn() bool {
	return p.empty == nil && p.work < p.mostWork && p.ctx.Err() == nil
}

func (p *saturation) enqueue(k *kept) {
	if k != nil {
		heap.Push(&p.passive, k)
		p.byAge = append(p.byAge, k)
	}
}

func (p *saturation) pick(oldest bool) (k *kept) {
	for k == nil || k.taken {
		switch {
		case len(p.passive) == 0 || len(p.byAge) == 0:
			return nil
		case oldest:
			k, p.byAge = p.byAge[0], p.byAge[1:]
		default:
			k = heap.Pop(&p.passive).(*kept)
		}
	}
	k.taken = true
	return k
}

// apply returns a node under the bindings of a unification.
func (p *saturation) apply(n node) node {
	if n = p.follow(n); !n.HasVariables {
		return n
	}
	p.work += 8
	return p.Map(n, p.apply)
}

// replaceVariables puts a function's value for each variable.
func (p *saturation) replaceVariables(n node, image func(node) node) node {
	switch {
	case !n.HasVariables:
		return n
	case n.Op == tptp.Variable:
		return image(n)
	}
	p.work += 8
	return p.Map(n, func(arg node) node { return p.replaceVariables(arg, image) })
}

// keep makes a clause of some literals, under the bindings if unified is set. It returns nil for a tautology.
func (p *saturation) keep(literals []node, fromGoal, unified bool, parents ...use) *kept {
	p.born, p.work = p.born+1, p.work+40
	k := &kept{clause: &clause{}, fromGoal: fromGoal, age: p.born}
	var old []node
	complete := false // a variable that no literal has may be anything
	var rename func(node) node
	rename = func(v node) node {
		if unified && p.value(v) != nil {
			return p.replaceVariables(p.value(v), rename)
		}
		i := slices.Index(old, v)
		if i < 0 && complete {
			return p.anything
		} else if i < 0 {
			i, old, k.variables = len(old), append(old, v), append(k.variables, p.Variable(2*len(old)))
		}
		return k.variables[i]
	}
	for _, literal := range literals {
		literal = p.replaceVariables(literal, rename)
		atom := atomOf(literal)
		switch trivial := atom.Op == tptp.Equal && atom.Args[0] == atom.Args[1]; {
		case trivial && atom == literal, slices.ContainsFunc(k.literals, func(l node) bool { return l != literal && atomOf(l) == atom }):
			return nil
		case !trivial && !slices.Contains(k.literals, literal):
			k.literals, k.cost = append(k.literals, literal), k.cost+literal.Weight
		}
	}
	if len(k.literals) == 0 {
		old, k.variables, p.empty = nil, nil, k.clause
	}
	complete = true
	for _, parent := range parents {
		k.parents = append(k.parents, use{parent.clause, mapNodes(parent.terms, func(t node) node { return p.replaceVariables(t, rename) })})
	}
	if k.cost += 2 * len(k.variables); !fromGoal {
		k.cost *= 2
	}
	return k
}

// sides returns the terms of an equation, or else the atom.
func sides(literal node) []node {
	if atom := atomOf(literal); atom.Op != tptp.Equal {
		return []node{atom}
	}
	return atomOf(literal).Args
}

// activate selects the heaviest negative literal or, if there is none, all that are maximal.
func (p *saturation) activate(k *kept) {
	odd := func(n node) node {
		return p.replaceVariables(n, func(v node) node { return p.Variable(v.Index + 1) })
	}
	k.copy, k.eligible = view{use{k.clause, mapNodes(k.variables, odd)}, mapNodes(k.literals, odd)}, nil
	selected := -1
	for i, literal := range k.literals {
		if literal.Op == tptp.Not && (selected < 0 || literal.Weight > k.literals[selected].Weight) {
			selected = i
		}
	}
	for i, literal := range k.literals {
		dominates := func(t node) bool {
			return !slices.ContainsFunc(sides(literal), func(side node) bool { return !greater(t, side) })
		}
		if p.setOfSupport || i == selected ||
			selected < 0 && !slices.ContainsFunc(k.literals, func(other node) bool { return slices.ContainsFunc(sides(other), dominates) }) {
			k.eligible = append(k.eligible, i)
		}
	}
	p.active = append(p.active, k)
}

func without(literals []node, i int) []node { return slices.Concat(literals[:i], literals[i+1:]) }

// ifUnified runs a function under the unifier of two nodes, if they have one.
func (p *saturation) ifUnified(s, t node, then func()) {
	if p.empty == nil && p.work < p.mostWork && p.unify(s, t) {
		then()
	}
	p.undo(0)
}

// factor makes the inferences that have one premise.
func (p *saturation) factor(k *kept) {
	conclude := func(literals []node) { p.enqueue(p.keep(literals, k.fromGoal, true, k.own().use)) }
	for _, i := range k.eligible {
		literal := k.literals[i]
		if literal.Op == tptp.Not && literal.Args[0].Op == tptp.Equal {
			p.ifUnified(sides(literal)[0], sides(literal)[1], func() { conclude(without(k.literals, i)) })
		}
		for j, other := range k.literals {
			switch {
			case i == j || literal.Op != other.Op:
			case literal.Op != tptp.Equal:
				p.ifUnified(literal, other, func() { conclude(without(k.literals, i)) })
			default:
				for n := range 4 {
					p.ifUnified(literal.Args[n/2], other.Args[n%2], func() {
						conclude(append(without(k.literals, i), p.Not(p.Make(tptp.Equal, literal.Args[1-n/2], other.Args[1-n%2]))))
					})
				}
			}
		}
	}
}

// infer resolves or superposes each positive literal of one clause into another.
func (p *saturation) infer(from, into *kept) {
	for _, i := range from.eligible {
		for _, j := range into.eligible {
			literal, target := from.copy.literals[i], into.literals[j]
			conclude := func(more ...node) {
				literals := slices.Concat(more, without(into.literals, j), without(from.copy.literals, i))
				p.enqueue(p.keep(literals, from.fromGoal || into.fromGoal, true, from.copy.use, into.own().use))
			}
			switch p.work++; {
			case literal.Op == tptp.Predicate && target.Op == tptp.Not:
				p.ifUnified(literal, target.Args[0], func() { conclude() })
			case literal.Op == tptp.Equal:
				p.superpose(literal.Args[0], literal.Args[1], target, conclude)
				p.superpose(literal.Args[1], literal.Args[0], target, conclude)
			}
		}
	}
}

func (p *saturation) superpose(left, right, target node, conclude func(...node)) {
	if !p.setOfSupport && greater(right, left) {
		return
	}
	var visit func(n node, context func(node) node)
	visit = func(n node, context func(node) node) {
		if n.Op == tptp.Function {
			p.ifUnified(left, n, func() {
				if p.setOfSupport || !greater(p.apply(right), p.apply(left)) {
					conclude(context(right))
				}
			})
		}
		for i, arg := range n.Args {
			if arg.Op != tptp.Variable && (p.setOfSupport || n.Op != tptp.Equal || !greater(n.Args[1-i], arg)) {
				visit(arg, func(t node) node { return context(p.withArgument(n, i, t)) })
			}
		}
	}
	visit(target, func(n node) node { return n })
}

func (s *searcher) withArgument(n node, i int, t node) node {
	return s.Map(n, func(arg node) node {
		if i--; i == -1 {
			return t
		}
		return arg
	})
}
