package search

// This file interpolates a refutation that is not local, after Huang, "Constructing Craig interpolation formulas". It expands
// the refutation to ground clauses, names each term that one side lacks by a constant, interpolates those, and binds the names.

import (
	"errors"
	"maps"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt"
	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

var errTooManyInstances = errors.New("its ground instances are too many to interpolate")

// expand returns ground uses of the inputs' clauses that contradict each other, for a refutation from runProver.
func (s *searcher) expand(proof refutation) ([]use, map[*clause]tptp.Side, error) {
	sides := map[*clause]tptp.Side{}
	var inputs []*clause
	for _, step := range proof {
		if step.clause != nil {
			sides[step.clause], inputs = proof[step.premises[0]].side, append(inputs, step.clause)
		}
	}
	uses := s.retrace(proof)
	if uses == nil {
		uses = s.refuteClauses(inputs, nil, thorough)
	}
	if uses == nil {
		return nil, nil, errTooManyInstances
	}
	return uses, sides, nil
}

// retrace derives the clauses of each step from those of its premises. It returns nil if the proof has a definition.
func (s *searcher) retrace(proof refutation) []use {
	derived := make([][]*clause, len(proof))
	for i, step := range proof {
		if step.clause != nil {
			derived[i] = []*clause{step.clause}
		}
		if step.clause != nil || step.side != 0 {
			continue
		}
		var premises []*clause
		for _, premise := range step.premises {
			premises = append(premises, derived[premise]...)
		}
		for _, c := range s.clausify(step.formula, manyClauses) {
			constants := mapNodes(c.variables, func(node) node { return s.newConstant() })
			freeze, thaw := s.substitution(pairUp(c.variables, constants)), s.substitution(pairUp(constants, c.variables))
			var goal []*clause
			for _, literal := range c.literals {
				goal = append(goal, &clause{literals: []node{s.Not(freeze(literal))}})
			}
			uses := s.refuteClauses(premises, goal, thorough)
			if uses == nil {
				return nil
			}
			for _, u := range uses {
				if !slices.Contains(goal, u.clause) {
					c.parents = append(c.parents, use{u.clause, mapNodes(u.terms, thaw)})
				}
			}
			if len(c.parents) > 0 { // otherwise it is valid, and no derivation needs it
				derived[i] = append(derived[i], c)
			}
		}
	}
	if last := derived[len(proof)-1]; len(last) == 1 {
		uses, _ := s.leaves(last[0])
		return uses
	}
	return nil
}

// A naming has a constant for each ground term whose function is not shared.
type naming struct {
	*searcher
	sides map[symbol]tptp.Side
	names map[node]node
	terms []node // that have names, each after its parts
}

// hide puts names for the outermost terms whose functions belong to the given sides.
func (n *naming) hide(root node, sides tptp.Side) node {
	images := map[node]node{}
	tptp.Walk([]node{root}, func(t node) {
		side := n.sides[t.Symbol]
		if t.Op != tptp.Function || side == tptp.Shared || side&sides == 0 {
			images[t] = n.Map(t, func(arg node) node { return images[arg] })
			return
		}
		if n.names[t] == nil {
			n.names[t], n.terms = n.newConstant(), append(n.terms, t)
		}
		images[t] = n.names[t]
	})
	return images[root]
}

func (s *searcher) lift(proof refutation) (*draft, error) {
	uses, sideOf, err := s.expand(proof)
	if err != nil {
		return nil, err
	}
	n := naming{searcher: s, sides: maps.Clone(s.Sides), names: map[node]node{}}
	n.sides[s.anything.Symbol] = tptp.A
	for _, u := range uses {
		for _, symbol := range tptp.Symbols(u.literals...) {
			n.sides[symbol] |= sideOf[u.clause]
		}
	}
	for _, u := range uses { // the prover may have brought in a symbol of its own
		for _, symbol := range tptp.Symbols(u.terms...) {
			if n.sides[symbol] == 0 {
				n.sides[symbol] = tptp.A
			}
		}
	}
	d, ground := s.newDraft(), map[tptp.Side][]node{}
	for _, u := range uses {
		side := sideOf[u.clause]
		ground[side] = append(ground[side], n.hide(s.Substitute(s.Make(tptp.Or, u.literals...), pairUp(u.variables, u.terms)), tptp.Shared))
	}
	var applications []node // of A's own symbols, to named arguments
	for _, t := range n.terms {
		side, application := n.sides[t.Symbol], s.Map(t, func(arg node) node { return n.hide(arg, tptp.Shared) })
		if ground[side] = append(ground[side], s.Make(tptp.Equal, n.names[t], application)); side == tptp.A {
			applications = append(applications, t)
		}
	}
	if d.formula, err = s.interpolateGround(ground, n.visibleAtoms(ground[tptp.A], applications)); err != nil {
		return nil, err
	}
	var binders []binder
	for _, t := range n.terms {
		if side := n.sides[t.Symbol]; occurs(n.names[t], d.formula) {
			binders = append(binders, binder{n.names[t], side, n.hide(t, tptp.Shared&^side)})
		}
	}
	for _, u := range uses {
		side := sideOf[u.clause]
		d.add(side, s.instancesOf(use{u.clause, mapNodes(u.terms, func(t node) node { return n.hide(t, tptp.Shared&^side) })}))
	}
	d.bind(binders)
	d.simplify()
	d.size = s.sizeOf(d.formula)
	return d, nil
}

// visibleAtoms returns shared atoms whose values decide whether A's ground formulas can hold: their
// own, and the equations that Ackermann's reduction of A's symbols would add.
func (n *naming) visibleAtoms(formulas, named []node) (atoms []node) {
	applications := map[symbol][][]node{} // the arguments and, for a function, the value
	compare := func(symbol symbol, tuple []node) {
		for _, other := range applications[symbol] {
			for i := range tuple {
				if tuple[i] != other[i] {
					atoms = append(atoms, n.Make(tptp.Equal, other[i], tuple[i]))
				}
			}
		}
		applications[symbol] = append(applications[symbol], tuple)
	}
	tptp.Walk(formulas, func(f node) {
		switch isOwn := func(symbol symbol) bool { return n.sides[symbol] == tptp.A }; {
		case f.Op == tptp.Predicate && isOwn(f.Symbol):
			compare(f.Symbol, f.Args)
		case f.Op == tptp.Predicate || f.Op == tptp.Equal && !isOwn(f.Args[1].Symbol):
			atoms = append(atoms, f)
		}
	})
	for _, t := range named {
		compare(t.Symbol, mapNodes(append(slices.Clone(t.Args), t), func(t node) node { return n.hide(t, tptp.Shared) }))
	}
	return distinct(atoms)
}

// maxCubes limits a ground interpolant.
const maxCubes = 2000

// interpolateGround covers A's models by cubes over the atoms, each cut down to a part that contradicts B.
func (s *searcher) interpolateGround(ground map[tptp.Side][]node, atoms []node) (node, error) {
	g := tptp.NewGrounding()
	a, b := smt.Solver{Terms: g.Terms}, smt.Solver{Terms: g.Terms}
	uncovered, factsOfB := g.All(ground[tptp.A]), g.All(ground[tptp.B])
	g.All(atoms)
	var cubes []node
	for len(cubes) < maxCubes {
		answer, err := a.Solve(s.ctx, smt.Query{Facts: uncovered})
		if err != nil {
			return nil, err
		} else if !answer.Satisfiable {
			return s.Make(tptp.Or, cubes...), nil
		}
		literals := mapNodes(atoms, func(atom node) node { return s.signed(atom, answer.Model.Holds(g.Of(atom))) })
		assumptions := g.All(literals)
		if answer, err = b.Solve(s.ctx, smt.Query{Facts: factsOfB, Assumptions: assumptions, Core: true}); err != nil {
			return nil, err
		} else if answer.Satisfiable {
			return nil, errors.New("its ground instances do not contradict each other")
		}
		var cube []node
		for _, i := range slices.Sorted(slices.Values(answer.Core)) {
			cube = append(cube, literals[i])
		}
		cubes = append(cubes, s.Make(tptp.And, cube...))
		uncovered = append(uncovered, g.Of(s.Not(cubes[len(cubes)-1])))
	}
	return nil, errTooManyInstances
}
