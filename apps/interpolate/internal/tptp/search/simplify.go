package search

import (
	"slices"

	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

// A style says how a formula is to be rewritten, beyond moving negations and quantifiers inward.
type style uint8

const (
	readable  style = iota // unfolds definitions, and removes what is redundant
	canonical              // also writes out equivalences, so that two forms of a formula are likely to become one
	asProvers              // writes out equivalences, and otherwise keeps the shape, as provers do before they Skolemise
)

// A simplifier rewrites a formula to an equivalent one. Its instances show only one direction, as both would take exponentially many.
type simplifier struct {
	*searcher
	style     style
	forward   bool // the old formula is to imply the new
	instances instances
	budget    int // once it is spent, the rest stays as it is
}

func (s *searcher) simplify(f node, how style, forward bool) (node, instances) {
	r := simplifier{searcher: s, style: how, forward: forward, budget: 1 << 20}
	return r.rewrite(f, true), r.instances
}

func (r *simplifier) rewrite(f node, positive bool) node {
	switch r.budget--; {
	case r.budget < 0:
	case f.Op == tptp.Not:
		return r.rewrite(f.Args[0], !positive)
	case f.Op == tptp.And || f.Op == tptp.Or:
		return r.junction(dual(f.Op, positive), mapNodes(f.Args, func(arg node) node { return r.rewrite(arg, positive) }))
	case f.Op == tptp.Iff && (r.style != readable || slices.ContainsFunc(tptp.Symbols(f), r.hasMeaning)):
		return r.rewrite(r.conjunctionFor(f, positive), true)
	case f.IsQuantifier():
		return r.quantified(f, positive)
	case f.Op == tptp.Equal && f.Args[0] == f.Args[1]:
		return r.rewrite(r.True, positive)
	case r.isDefined(f) && r.style != asProvers:
		r.instances = append(r.instances, tptp.Instance{Of: f})
		return r.rewrite(r.Unfold(f, r.meanings[f.Symbol]), positive)
	}
	return r.signed(f, positive)
}

func (s *searcher) hasMeaning(symbol symbol) bool {
	return symbol.Predicate && s.meanings[symbol].Head != nil
}

func (r *simplifier) quantified(f node, positive bool) node {
	op, v, first := dual(f.Op, positive), r.NewVariable(), len(r.instances)
	body := r.rewrite(r.Instance(f, v), positive)
	g := r.Quantify(op, v, body)
	if g == f {
		r.instances = r.instances[:first]
	} else {
		// To show ∀ from ∀, take a counterexample to the conclusion. To show ∃ from ∃, take an example of the premise.
		witnessed, other := f, g
		if (op == tptp.ForAll) == r.forward {
			witnessed, other = g, f
		}
		w := r.witness(witnessed)
		inner := mapInstances(r.instances[first:], r.substitution(map[node]node{v: w}))
		r.instances = append(append(r.instances[:first], inner...), tptp.Instance{Of: w}, tptp.Instance{Of: other, Term: w})
		r.budget -= len(inner)
	}
	r.budget -= f.Weight / 8
	return r.miniscope(op, v, body)
}

// miniscope returns a formula that is equivalent to a quantified body.
func (r *simplifier) miniscope(op tptp.Op, v, body node) node {
	whole := r.Quantify(op, v, body)
	has := func(f node) bool { return occurs(v, f) }
	if !has(body) {
		r.instances = append(r.instances, tptp.Instance{Of: r.witness(whole)}, tptp.Instance{Of: whole, Term: r.anything})
		return body
	}
	if t := r.onePoint(op, v, body); t != nil {
		r.instances = append(r.instances, tptp.Instance{Of: r.witness(whole)}, tptp.Instance{Of: whole, Term: t})
		return r.rewrite(r.Instance(whole, t), true)
	}
	if body.Op != tptp.And && body.Op != tptp.Or {
		return whole
	}
	parts, distributes := body.Args, (op == tptp.ForAll) == (body.Op == tptp.And)
	if last := len(parts) - 1; r.style == asProvers {
		parts = []node{r.Make(body.Op, parts[:last]...), parts[last]}
	} else if !distributes {
		with := slices.DeleteFunc(slices.Clone(parts), func(f node) bool { return !has(f) })
		parts = append(slices.DeleteFunc(slices.Clone(parts), has), r.Make(body.Op, with...))
	}
	if !distributes && !slices.ContainsFunc(parts, func(f node) bool { return !has(f) }) {
		return whole
	}
	w := r.witness(whole)
	r.instances = append(r.instances, tptp.Instance{Of: w}, tptp.Instance{Of: whole, Term: r.anything})
	return r.junction(body.Op, mapNodes(parts, func(part node) node {
		if !has(part) {
			return part
		}
		inner := r.Quantify(op, v, part)
		own := r.witness(inner)
		r.instances = append(r.instances, tptp.Instance{Of: own}, tptp.Instance{Of: whole, Term: own}, tptp.Instance{Of: inner, Term: w})
		return r.miniscope(op, v, part)
	}))
}

// onePoint returns t if the body is v = t & … under ∃, or v != t | … under ∀. QF_UF cannot put t for v under another quantifier.
func (r *simplifier) onePoint(op tptp.Op, v, body node) node {
	if r.style != readable || body.HasQuantifier {
		return nil
	}
	for _, literal := range operands(dual(tptp.And, op == tptp.Exists), body) {
		if atom := atomOf(literal); atom.Op == tptp.Equal && (atom == literal) == (op == tptp.Exists) {
			if i := slices.Index(atom.Args, v); i >= 0 && !occurs(v, atom.Args[1-i]) {
				return atom.Args[1-i]
			}
		}
	}
	return nil
}

func operands(op tptp.Op, f node) []node {
	if f.Op == op {
		return f.Args
	}
	return []node{f}
}

// junction returns an And or an Or, simplified by propositional reasoning alone.
func (r *simplifier) junction(op tptp.Op, args []node) node {
	inner := dual(op, false)
	neutral, absorbing := r.Make(op), r.Make(inner)
	var kept []node
	for _, arg := range args {
		if arg == absorbing {
			return absorbing
		} else if r.style != asProvers {
			kept = append(kept, operands(op, arg)...)
		} else if arg != neutral {
			kept = append(kept, arg)
		}
	}
	if kept = distinct(kept); r.style == asProvers {
		return r.Make(op, kept...)
	}
	// Within each operand, the others may be taken to be neutral.
	given := map[node]bool{}
	for _, arg := range kept {
		given[arg] = true
	}
	for i, arg := range kept {
		if given[r.Not(arg)] {
			return absorbing
		}
		if arg.Op != inner {
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(arg.Args), func(f node) bool { return given[r.Not(f)] })
		if slices.ContainsFunc(arg.Args, func(f node) bool { return given[f] }) {
			kept[i] = neutral
		} else {
			kept[i] = r.Make(inner, rest...)
		}
		delete(given, arg)
	}
	if slices.Equal(kept, args) {
		return r.Make(op, kept...)
	}
	return r.junction(op, kept)
}
