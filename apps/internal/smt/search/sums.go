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
	lives    []life              // by unknown
	longSums int                 // how many lemmas have been long, in the present Solve
	waiting  [][]simplex.Premise // lemmas, as no atom can be added while a conflict is analysed
}

// A life is the stretch of the script in which an unknown is related to others. Terms are numbered as they are read, and so serve as places.
type life struct{ birth, death term.Term }

const (
	longSum   = 8  // premises
	fewSums   = 20 // so many long lemmas are left whole, as an easy query needs no help
	wideSum   = 32 // the most unknowns in a new atom
	shortLife = 4  // a life is short if a lemma spans so many of it
)

// noteLives takes the terms that the formulas have just brought.
func (e *Engine) noteLives(fresh []term.Term) {
	var relations []lit
	table.Extend(&e.lives, e.simplex.Size())
	for _, t := range fresh {
		if e.skeleton.Constraint(t) == nil {
			continue
		}
		c := e.atoms[flat.LitOf(e.skeleton.Literal(t))>>1].comparison
		if c == nil || len(e.simplex.Form(c.variable)) < 2 {
			continue
		}
		relations = append(relations, c.literal)
		place := t
		if first := e.terms.At(t).Args[0]; e.terms.At(first).Op == term.Ite || e.terms.At(first).Op == term.Floor {
			place = first // the atoms that define it are made after the whole script
		}
		for _, m := range e.simplex.Form(c.variable) {
			e.lives[m.Var].birth = min(place, cmp.Or(e.lives[m.Var].birth, place))
		}
	}
	for _, l := range relations {
		place := e.placeOf(l)
		for _, m := range e.formOf(l) {
			e.lives[m.Var].death = max(e.lives[m.Var].death, place)
		}
	}
}

// placeOf returns where the last unknown of a comparison is born.
func (e *Engine) placeOf(l lit) (place term.Term) {
	for _, m := range e.formOf(l) {
		place = max(place, e.lives[m.Var].birth)
	}
	return place
}

func (e *Engine) formOf(l lit) simplex.Form { return e.simplex.Form(e.atoms[l>>1].comparison.variable) }

func (e *Engine) boundOf(p simplex.Premise) *simplex.Value {
	return &e.atoms[p.Reason>>1].comparison.bounds[simplex.SideOf(p.Coefficient)]
}

// noteSum keeps a lemma if it is long, and the search has made a choice that it may have to make again.
func (e *Engine) noteSum(premises []simplex.Premise) {
	if len(premises) < longSum || e.solver.Level() <= e.assumptions {
		return
	}
	// Sums of new atoms may be new in turn. A bound on the lemmas sees that this ends.
	if e.longSums++; e.longSums > fewSums && e.longSums < len(e.uses)*len(e.uses) {
		e.waiting = append(e.waiting, slices.Clone(premises))
	}
}

// generaliseSums adds, for each waiting lemma, some that serve more paths.
func (e *Engine) generaliseSums() {
	for _, premises := range e.waiting {
		table.Extend(&e.lives, e.simplex.Size())
		slices.SortStableFunc(premises, func(a, b simplex.Premise) int { return cmp.Compare(e.placeOf(b.Reason), e.placeOf(a.Reason)) })
		if !e.runsAlongPath(premises) || !e.cutSum(premises) {
			e.loosen(premises)
		}
	}
	e.waiting = e.waiting[:0]
}

// runsAlongPath reports whether most of some premises, of which the latest is first, have an unknown with a short life.
// Where everything is related to everything, as in a schedule, atoms for partial sums would only be a burden.
func (e *Engine) runsAlongPath(premises []simplex.Premise) bool {
	span, passing := e.placeOf(premises[0].Reason)-e.placeOf(premises[len(premises)-1].Reason), 0
	isShort := func(m simplex.Monomial) bool { return shortLife*(e.lives[m.Var].death-e.lives[m.Var].birth) < span }
	for _, p := range premises {
		if slices.ContainsFunc(e.formOf(p.Reason), isShort) {
			passing++
		}
	}
	return 4*passing > 3*len(premises)
}

// cutSum adds the lemmas that each partial sum, with the premises up to the next, implies that next one.
// It returns false if there is no place to cut, or a sum is too wide.
func (e *Engine) cutSum(premises []simplex.Premise) bool {
	var (
		sum   simplex.Form
		limit simplex.Value
		piece []simplex.Premise
	)
	for i, p := range premises {
		piece, sum = append(piece, p), simplex.AddMultiple(nil, sum, p.Coefficient, e.formOf(p.Reason))
		limit.AddMultiple(p.Coefficient, e.boundOf(p))
		if len(sum) > wideSum {
			return false
		}
		if len(piece) < 2 || i >= len(premises)-2 || e.placeOf(premises[i+1].Reason) == e.placeOf(p.Reason) || len(sum) == 0 {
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
	if len(piece) == len(premises) {
		return false
	}
	e.addLemma(e.recordFarkas(piece), false)
	return true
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
