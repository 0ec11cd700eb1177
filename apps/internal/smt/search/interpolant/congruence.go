package interpolant

// A congruence lemma's interpolant sums up A's stretches of its chains of equalities, as in
// Fuchs, Goel, Grundy, Krstić and Tinelli, "Ground Interpolation for the Theory of Equality".

import (
	"cmp"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// A link is an equality that a side derives. That side has all the symbols of both its ends.
type link struct {
	from, to term.Term
	side     side
	by       *congruence // or nil, if it is assumed
}

// A congruence has a chain for each pair of arguments.
type congruence struct {
	args     []chain
	premises []term.Term // what the side needs for those
	isKnown  bool
}

// A chain has links that each start where the last has ended. Where the side changes, the term is shared.
type chain []*link

// A forest has the links that a lemma has so far.
type forest struct {
	*interpolator
	up map[term.Term]*link // from each term but the roots, towards its root

	derived   map[link]bool // the stretches, with no reasons
	conjuncts []term.Term
}

func (p *interpolator) ofCongruence(lemma *certificate.Lemma) term.Term {
	f := forest{interpolator: p, up: map[term.Term]*link{}, derived: map[link]bool{}}
	for _, literal := range lemma.Clause {
		f.assume(-literal)
	}
	for _, pair := range lemma.Merges {
		f.merge(pair[0], pair[1])
	}
	for _, literal := range lemma.Clause {
		if atom, holds := p.skeleton.Atom(literal); holds && p.At(atom).Op == term.Equal {
			if a, b := f.node(p.At(atom).Args[0]), f.node(p.At(atom).Args[1]); f.root(a) == f.root(b) {
				return f.contradict(literal, a, b)
			}
		}
	}
	f.need(f.chain(term.True, term.False), sideB)
	return p.and(f.conjuncts...)
}

// node returns the one term that stands for all that have the same literal.
func (f *forest) node(t term.Term) term.Term {
	if f.Sort(t) != term.Bool {
		return t
	}
	return f.termOf(f.skeleton.Literal(t))
}

func (f *forest) assume(literal int32) {
	atom, holds := f.skeleton.Atom(literal)
	label, n := f.label(literal), *f.At(atom)
	if label == mixed {
		if holds {
			ofA, ofB := f.orient(atom)
			f.add(&link{from: ofA, to: f.variable(literal), side: sideA})
			f.add(&link{from: f.variable(literal), to: ofB, side: sideB})
		}
		return
	}
	f.add(&link{from: f.termOf(literal), to: term.True, side: label})
	f.add(&link{from: f.termOf(-literal), to: term.False, side: label})
	if holds && n.Op == term.Equal {
		f.add(&link{from: f.node(n.Args[0]), to: f.node(n.Args[1]), side: label})
	}
}

// merge links two applications. If neither side has both, it goes through the application to shared terms of their arguments' chains.
func (f *forest) merge(a, b term.Term) {
	if f.sides(a) == sideB {
		a, b = b, a
	}
	var args []chain
	for i, arg := range f.At(a).Args {
		args = append(args, f.chain(f.node(arg), f.node(f.At(b).Args[i])))
	}
	if sides := f.sides(a) & f.sides(b); sides == shared {
		f.add(&link{a, b, f.sideFor(args), &congruence{args: args}})
	} else if sides != mixed {
		f.add(&link{a, b, sides, &congruence{args: args}})
	} else {
		middle, rest := make([]term.Term, len(args)), make([]chain, len(args))
		for i, arg := range f.At(a).Args {
			args[i], middle[i], rest[i] = f.cut(f.node(arg), args[i])
		}
		between := f.Apply(f.At(a).Function, middle...)
		f.add(&link{a, between, sideA, &congruence{args: args}})
		f.add(&link{between, b, sideB, &congruence{args: rest}})
	}
}

// sideFor chooses the side for a congruence that either could derive. One that derives its first argument needs less from the other.
func (f *forest) sideFor(args []chain) side {
	for _, c := range args {
		if len(c) > 0 {
			return c[0].side
		}
	}
	return f.preferred
}

// cut divides a chain that starts at a term of A's, and ends at one of B's, where A's first stretch ends.
func (f *forest) cut(start term.Term, c chain) (before chain, at term.Term, after chain) {
	i := 0
	for at = start; i < len(c) && c[i].side == sideA; i++ {
		at = c[i].to
	}
	return c[:i], at, c[i:]
}

func (f *forest) root(t term.Term) term.Term {
	for f.up[t] != nil {
		t = f.up[t].to
	}
	return t
}

func (l *link) reversed() *link { return &link{l.to, l.from, l.side, l.by} }

// add joins two trees. It first turns the links above one end round, so that it is a root.
func (f *forest) add(l *link) {
	if f.root(l.from) == f.root(l.to) {
		return
	}
	for l != nil {
		next := f.up[l.from]
		if f.up[l.from], l = l, nil; next != nil {
			l = next.reversed()
		}
	}
}

// chain returns the links between two terms of one tree.
func (f *forest) chain(from, to term.Term) (c chain) {
	places := map[term.Term]int{from: 0}
	for l := f.up[from]; l != nil; l = f.up[l.to] {
		c = append(c, l)
		places[l.to] = len(c)
	}
	var down chain
	for {
		if place, meets := places[to]; meets || f.up[to] == nil {
			slices.Reverse(down)
			return append(c[:place], down...)
		}
		down, to = append(down, f.up[to].reversed()), f.up[to].to
	}
}

// contradict returns the interpolant if the terms of an equality that is assumed false are in one tree.
func (f *forest) contradict(equality int32, a, b term.Term) term.Term {
	label := f.label(equality)
	if label == mixed && f.sides(a) == sideB {
		a, b = b, a
	}
	switch c := f.chain(a, b); label {
	case sideA:
		f.conclude(f.need(c, sideA), term.False)
	case sideB:
		f.need(c, sideB)
	default:
		before, at, after := f.cut(a, c)
		f.conclude(f.need(before, sideA), f.Apply(f.predicate(equality), at))
		f.need(after, sideB)
	}
	return f.and(f.conjuncts...)
}

// conclude adds to the interpolant what A derives from some equalities of B's.
func (f *forest) conclude(premises []term.Term, conclusion term.Term) {
	f.conjuncts = append(f.conjuncts, f.or(f.not(f.and(premises...)), conclusion))
}

// need returns the equalities that a side must be told to derive a chain, and has the other side derive those.
func (f *forest) need(c chain, s side) (premises []term.Term) {
	for len(c) > 0 {
		if l := c[0]; l.side == s {
			premises, c = append(premises, f.needForArguments(l)...), c[1:]
			continue
		}
		length := cmp.Or(max(0, slices.IndexFunc(c, func(l *link) bool { return l.side == s })), len(c))
		stretch, ends := c[:length], link{from: c[0].from, to: c[length-1].to, side: c[0].side}
		equality := f.equal(ends.from, ends.to)
		if premises, c = append(premises, equality), c[length:]; !f.derived[ends] {
			f.derived[ends] = true
			if needed := f.need(stretch, ends.side); s == sideB {
				f.conclude(needed, equality)
			}
		}
	}
	slices.Sort(premises)
	return slices.Compact(premises)
}

func (f *forest) needForArguments(l *link) []term.Term {
	if l.by == nil {
		return nil
	}
	if !l.by.isKnown {
		for _, c := range l.by.args {
			l.by.premises = append(l.by.premises, f.need(c, l.side)...)
		}
		l.by.isKnown = true
	}
	return l.by.premises
}
