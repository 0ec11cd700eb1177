package interpolant

// This file builds formulas, and simplifies them as it goes.

import (
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/term"
)

type builder struct {
	*term.Store
	limits map[term.Term]*limit // by literal
}

func newBuilder(terms *term.Store) *builder { return &builder{terms, map[term.Term]*limit{}} }

func truth(holds bool) term.Term {
	if holds {
		return term.True
	}
	return term.False
}

func isTruth(t term.Term) bool { return t == term.True || t == term.False }

func (b *builder) not(t term.Term) term.Term {
	if isTruth(t) {
		return truth(t == term.False)
	}
	return b.Not(t)
}

func (b *builder) and(args ...term.Term) term.Term { return b.junction(term.And, args) }
func (b *builder) or(args ...term.Term) term.Term  { return b.junction(term.Or, args) }

// flatten is the most arguments that a junction takes over from one inside it. A bound keeps the work linear.
const flatten = 32

// junction drops the arguments that others make needless, and simplifies each argument that is the other junction by its siblings.
func (b *builder) junction(op term.Op, given []term.Term) term.Term {
	var args []term.Term
	for _, t := range given {
		if n := b.At(t); n.Op == op && len(n.Args) <= flatten {
			args = append(args, n.Args...)
		} else {
			args = append(args, t)
		}
	}
	// An argument matters only if each sibling is neutral: true in a conjunction, and false in a disjunction.
	neutral := func(t term.Term) term.Term {
		if op == term.Or {
			return b.not(t)
		}
		return t
	}
	known := facts{builder: b, literals: map[term.Term]bool{term.True: true}, tightest: map[term.Term]*limit{}}
	slices.Sort(args)
	args = slices.Compact(args)
	for _, t := range args {
		known.add(neutral(t))
	}
	kept, changed := args[:0], false
	for _, t := range args {
		switch n, l := *b.At(t), b.limitOf(neutral(t)); {
		case known.imply(b.not(neutral(t))):
			return neutral(term.False)
		case neutral(t) == term.True || l != nil && known.tightest[l.sum] != l:
		case n.Op != term.And+term.Or-op || len(n.Args) > flatten:
			kept = append(kept, t)
		case !slices.ContainsFunc(n.Args, func(inner term.Term) bool { return known.imply(neutral(inner)) }):
			left := slices.DeleteFunc(slices.Clone(n.Args), func(inner term.Term) bool { return known.imply(b.not(neutral(inner))) })
			if len(left) < len(n.Args) {
				t, changed = b.junction(n.Op, left), true
			}
			kept = append(kept, t)
		}
	}
	switch {
	case changed:
		return b.junction(op, kept)
	case op == term.And:
		return b.And(kept...)
	}
	return b.Or(kept...)
}

// facts are formulas that are taken to hold.
type facts struct {
	*builder
	literals map[term.Term]bool
	tightest map[term.Term]*limit // by sum
}

func (f facts) add(t term.Term) {
	f.literals[t] = true
	if l := f.limitOf(t); l != nil && (f.tightest[l.sum] == nil || !f.tightest[l.sum].implies(l)) {
		f.tightest[l.sum] = l
	}
}

func (f facts) imply(t term.Term) bool {
	l := f.limitOf(t)
	return f.literals[t] || l != nil && f.tightest[l.sum] != nil && f.tightest[l.sum].implies(l)
}

func (b *builder) equal(x, y term.Term) term.Term {
	x, y = min(x, y), max(x, y)
	switch {
	case x == y:
		return term.True
	case x == term.True:
		return y
	case x == term.False:
		return b.not(y)
	case b.Sort(x).IsNumeric():
		if gap := difference(b.Linear(x), b.Linear(y)); len(gap.Monomials) == 0 {
			return truth(gap.Constant.Sign() == 0)
		}
	}
	return b.Equal(x, y)
}

// with is [term.Store.With] that simplifies.
func (b *builder) with(t term.Term, args []term.Term) term.Term {
	switch n := *b.At(t); n.Op {
	case term.Not:
		return b.not(args[0])
	case term.And, term.Or:
		return b.junction(n.Op, args)
	case term.Equal:
		return b.equal(args[0], args[1])
	case term.LessEqual:
		return b.compare(difference(b.Linear(args[0]), b.Linear(args[1])), false)
	case term.Add, term.Scale:
		return b.sum(b.Linear(b.With(t, args)), n.Sort)
	case term.Floor:
		return b.value(b.Linear(args[0]), term.Int)
	}
	return b.With(t, args)
}

func (b *builder) isJunction(t term.Term) bool {
	return b.At(t).Op == term.And || b.At(t).Op == term.Or
}

// normalForm pushes the negations of a formula down to its atoms.
func (b *builder) normalForm(root term.Term) term.Term {
	forms := map[term.Term][2]term.Term{} // of a formula, and of its negation
	b.Walk(root, func(t term.Term) bool {
		if _, known := forms[t]; !known && !b.isJunction(t) && b.At(t).Op != term.Not {
			forms[t] = [2]term.Term{t, b.not(t)}
		}
		_, known := forms[t]
		return known
	}, func(t term.Term) {
		n := *b.At(t)
		var args [2][]term.Term
		for _, arg := range n.Args {
			args[0], args[1] = append(args[0], forms[arg][0]), append(args[1], forms[arg][1])
		}
		if n.Op == term.Not {
			forms[t] = [2]term.Term{args[1][0], args[0][0]}
		} else {
			forms[t] = [2]term.Term{b.junction(n.Op, args[0]), b.junction(term.And+term.Or-n.Op, args[1])}
		}
	})
	return forms[root][0]
}

// Substitute is [term.Store.Substitute] that simplifies. The error says that the terms have grown too many.
func Substitute(terms *term.Store, formula term.Term, images map[term.Term]term.Term) (term.Term, error) {
	b := newBuilder(terms)
	return terms.Rewrite(formula, images, func(t term.Term, args []term.Term) (term.Term, error) {
		if len(args) == 0 {
			return t, nil
		}
		return b.with(t, args), nil
	})
}

// Or returns a disjunction, without the parts that others make needless.
func Or(terms *term.Store, formulas ...term.Term) term.Term { return newBuilder(terms).or(formulas...) }
