package interpolant

import (
	"context"
	"math/big"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/search"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// Shrinking takes a query for each part of an interpolant. These bound the work, as counted in propagations.
const (
	shrinkBudget = 1 << 20 // in all, at the cost of a query that meets no conflict
	queryBudget  = 1 << 14
	mostFailures = 3 // queries that run out of budget
)

// Shrink drops each conjunct of an interpolant that is not needed to contradict B, and each disjunct that A does not need.
// It goes from the outside in, for as long as its budget lasts.
func (r *Refutation) Shrink(ctx context.Context, interpolant term.Term) term.Term {
	b := newBuilder(r.terms)
	a, other := search.Solver{Budget: queryBudget}, search.Solver{Budget: queryBudget}
	a.Require(r.a...)
	other.Require(r.b...)
	type omission struct {
		part term.Term
		from term.Op
	}
	tried, failures := map[omission]bool{}, 0
	for spent := 0; failures < mostFailures; {
		junctions := b.junctions(interpolant)
		if spent += len(r.occurs) + 64*len(junctions); spent > shrinkBudget {
			break
		}
		next := omission{part: -1}
		for _, t := range slices.Backward(junctions) {
			n := b.At(t)
			if i := slices.IndexFunc(n.Args, func(arg term.Term) bool { return !tried[omission{arg, n.Op}] }); i >= 0 {
				next = omission{n.Args[i], n.Op}
				break
			}
		}
		if tried[next] = true; next.part < 0 {
			break
		}
		smaller := b.rebuild(junctions, func(op term.Op, args []term.Term) []term.Term {
			return slices.DeleteFunc(args, func(arg term.Term) bool { return omission{arg, op} == next })
		})
		solver, query := &other, smaller
		if next.from == term.Or {
			solver, query = &a, b.not(smaller)
		}
		if escapes, err := solver.Satisfiable(ctx, r.terms, query); err != nil {
			failures++
		} else if !escapes {
			interpolant = smaller
		}
	}
	if junctions := b.junctions(interpolant); len(junctions) > 0 {
		return b.rebuild(junctions, b.joinLimits)
	}
	return interpolant
}

// junctions returns the conjunctions and disjunctions that a formula in normal form is made of, each after its arguments.
func (b *builder) junctions(root term.Term) (order []term.Term) {
	seen := map[term.Term]bool{}
	b.Walk(root, func(t term.Term) bool { return seen[t] || !b.isJunction(t) }, func(t term.Term) { seen[t], order = true, append(order, t) })
	return order
}

// rebuild returns the last of some junctions, after a function has edited the arguments of each.
func (b *builder) rebuild(junctions []term.Term, edit func(term.Op, []term.Term) []term.Term) term.Term {
	images := map[term.Term]term.Term{}
	for _, t := range junctions {
		n := *b.At(t)
		args := edit(n.Op, slices.Clone(n.Args))
		for i, arg := range args {
			if image, isJunction := images[arg]; isJunction {
				args[i] = image
			}
		}
		if images[t] = t; !slices.Equal(args, n.Args) {
			images[t] = b.junction(n.Op, args)
		}
	}
	return images[junctions[len(junctions)-1]]
}

// joinLimits writes two limits that meet as an equality or, in a disjunction, as its negation.
func (b *builder) joinLimits(op term.Op, args []term.Term) (joined []term.Term) {
	signed := func(t term.Term) term.Term {
		if op == term.Or {
			return b.not(t)
		}
		return t
	}
	places := map[term.Term]int{} // by sum
	for _, arg := range args {
		if l := b.limitOf(signed(arg)); l != nil && !l.strict {
			i, found := places[l.opposite]
			if found && new(big.Rat).Add(l.offset, b.limitOf(signed(joined[i])).offset).Sign() == 0 {
				form := b.Linear(l.sum)
				form.Constant = l.offset
				if sides := *b.At(b.compare(form, false)); sides.Op == term.LessEqual {
					joined[i] = signed(b.Equal(sides.Args[0], sides.Args[1]))
					delete(places, l.opposite)
					continue
				}
			}
			places[l.sum] = len(joined)
		}
		joined = append(joined, arg)
	}
	return joined
}
