package search

// This file cuts long lemmas of arithmetic at their partial sums.
//
// There are 2ⁿ paths through n branches of a program, and with only the script's own atoms each needs a lemma
// of its own. But add up a lemma's premises in the order of the program, and each partial sum is a fact about
// one place in it, such as j₇ - i₇ ≥ 7. With an atom for that, all the paths to the place share the rest of the proof.

import (
	"cmp"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/search/rational"
	"github.com/lratify/lratify/apps/internal/smt/search/simplex"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/internal/table"
)

type sums struct {
	lives    []life     // by unknown
	longSums int        // how many lemmas have been long, in the present Solve
	uncut    [][]addend // those that wait, as no atom can be added while a conflict is analysed
}

// A life is the stretch of the script in which an unknown is related to others. Terms are numbered as they are read, and so serve as places.
type life struct{ birth, death term.Term }

// An addend is a premise, with the place where the last of its unknowns is born.
type addend struct {
	simplex.Premise
	place term.Term
}

const (
	longSum   = 8  // premises
	fewSums   = 20 // so many long lemmas are left whole, as an easy query needs no help
	wideSum   = 6  // the most unknowns in a new atom
	shortLife = 4  // a life is short if a lemma spans so many of it
)

// noteLives takes the terms that the formulas have just brought.
func (e *Engine) noteLives(fresh []term.Term) {
	var relations []simplex.Form
	table.Extend(&e.lives, e.simplex.Size())
	for _, t := range fresh {
		if e.skeleton.Constraint(t) == nil {
			continue
		}
		c := e.atoms[flat.LitOf(e.skeleton.Literal(t))>>1].comparison
		if c == nil || len(e.simplex.Form(c.variable)) < 2 {
			continue
		}
		relations = append(relations, e.simplex.Form(c.variable))
		place := t
		if first := e.terms.At(t).Args[0]; e.terms.At(first).Op == term.Ite || e.terms.At(first).Op == term.Floor {
			place = first // the atoms that define it are made after the whole script
		}
		for _, m := range e.simplex.Form(c.variable) {
			e.lives[m.Var].birth = min(place, cmp.Or(e.lives[m.Var].birth, place))
		}
	}
	for _, form := range relations {
		place := e.placeOf(form)
		for _, m := range form {
			e.lives[m.Var].death = max(e.lives[m.Var].death, place)
		}
	}
}

func (e *Engine) placeOf(form simplex.Form) (place term.Term) {
	for _, m := range form {
		place = max(place, e.lives[m.Var].birth)
	}
	return place
}

func (e *Engine) formOf(l lit) simplex.Form { return e.simplex.Form(e.atoms[l>>1].comparison.variable) }

// noteSum keeps a lemma to be cut, if it runs along a path: most of its premises have an unknown with a short life.
// Where everything is related to everything, as in a schedule, the new atoms would only be a burden.
func (e *Engine) noteSum(premises []simplex.Premise) {
	if len(premises) < longSum || e.solver.Level() <= e.assumptions { // with no decision there is just one path
		return
	}
	if e.longSums++; e.longSums <= fewSums {
		return
	}
	table.Extend(&e.lives, e.simplex.Size())
	addends := make([]addend, len(premises))
	for i, p := range premises {
		addends[i] = addend{p, e.placeOf(e.formOf(p.Reason))}
	}
	slices.SortStableFunc(addends, func(a, b addend) int { return cmp.Compare(b.place, a.place) })
	span, passing := addends[0].place-addends[len(addends)-1].place, 0
	isShort := func(m simplex.Monomial) bool { return shortLife*(e.lives[m.Var].death-e.lives[m.Var].birth) < span }
	for _, p := range premises {
		if slices.ContainsFunc(e.formOf(p.Reason), isShort) {
			passing++
		}
	}
	if 4*passing > 3*len(premises) {
		e.uncut = append(e.uncut, addends)
	}
}

func (e *Engine) cutSums() {
	for _, addends := range e.uncut {
		e.cutSum(addends)
	}
	e.uncut = e.uncut[:0]
}

// cutSum adds the lemmas that each partial sum, with the premises up to the next, implies that next one.
func (e *Engine) cutSum(addends []addend) {
	var (
		sum   simplex.Form
		limit simplex.Value
		piece []simplex.Premise
	)
	for i, a := range addends {
		piece, sum = append(piece, a.Premise), simplex.AddMultiple(nil, sum, a.Coefficient, e.formOf(a.Reason))
		limit.AddMultiple(a.Coefficient, &e.atoms[a.Reason>>1].comparison.bounds[simplex.SideOf(a.Coefficient)])
		if len(piece) < 2 || i >= len(addends)-2 || addends[i+1].place == a.place || len(sum) == 0 || len(sum) > wideSum {
			continue
		}
		atom := e.atMost(sum, limit)
		if e.Shuns != nil && e.Shuns(atom) {
			continue
		}
		l := e.literal(atom)
		multiple := sum[0].Coefficient.Div(e.formOf(l)[0].Coefficient)
		if !slices.ContainsFunc(piece, func(p simplex.Premise) bool { return p.Reason == l }) {
			e.addLemma(e.recordFarkas(append(piece, simplex.Premise{Reason: l.Not(), Coefficient: multiple.Neg()})), false)
		}
		piece = append(piece[:0], simplex.Premise{Reason: l, Coefficient: multiple})
	}
	if len(piece) < len(addends) {
		e.addLemma(e.recordFarkas(piece), false)
	}
}

// atMost returns the literal which says that a form does not pass a limit. Equivalent ones are the same term.
func (e *Engine) atMost(form simplex.Form, limit simplex.Value) term.Term {
	sort, linear := term.Int, term.Linear{}
	for _, m := range form {
		sort = max(sort, e.terms.Sort(e.leaves[m.Var]))
		linear.Monomials = append(linear.Monomials, term.Monomial{Coefficient: m.Coefficient.Big()})
	}
	scale := rational.FromBig(linear.Primitive())
	limit.Real = limit.Real.Mul(scale)
	isStrict := limit.Delta.Sign() < 0
	if sort == term.Int {
		limit.Real, isStrict = limit.Floor(), false
	}
	isFlipped := form[0].Coefficient.Sign() < 0
	if isFlipped {
		scale, limit.Real = scale.Neg(), limit.Real.Neg()
		if sort == term.Int {
			limit.Real, isStrict = limit.Real.Sub(rational.Int(1)), true
		}
	}
	a, b := e.termOf(sort, simplex.AddMultiple(nil, nil, scale, form)), e.terms.Constant(sort, limit.Real.Big())
	if isFlipped {
		a, b = b, a
	}
	if isStrict {
		return e.terms.Less(a, b)
	}
	return e.terms.LessEqual(a, b)
}
