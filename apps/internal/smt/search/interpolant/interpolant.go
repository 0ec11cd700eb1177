// Package interpolant makes Craig interpolants of formulas over functions and linear arithmetic, from the
// search's own refutations. Resolution goes by McMillan's rules, and each kind of lemma has a rule of its own.
//
// Trust: none. An interpolant counts only once both implications have been checked afresh.
package interpolant

import (
	"context"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/search"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// A Refutation shows that the formulas of A and B have no common model.
type Refutation struct {
	*colours
	skeleton *certificate.Skeleton
	a, b     []term.Term
	steps    []search.Step

	clausesOfA int    // they come first in the skeleton
	occurs     []side // by variable: the sides whose clauses have it
}

// Refute returns a refutation or, if there is none, a common model.
func Refute(ctx context.Context, terms *term.Store, a, b []term.Term) (*Refutation, term.Tables, error) {
	r := &Refutation{colours: colour(terms, a, b), skeleton: certificate.NewSkeleton(terms), a: a, b: b}
	for _, formula := range a {
		r.skeleton.Assert(formula)
	}
	r.clausesOfA = len(r.skeleton.Clauses())
	for _, formula := range b {
		r.skeleton.Assert(formula)
	}
	if err := r.skeleton.Err(); err != nil {
		return nil, nil, err
	}
	engine := search.New(r.skeleton)
	engine.Shuns = func(t term.Term) bool { return r.sides(t) == mixed }
	if satisfiable, err := engine.Solve(ctx, slices.Concat(a, b), nil, 0); err != nil || satisfiable {
		return nil, engine.Tables, err
	}
	r.steps, r.occurs = engine.Steps(), make([]side, r.skeleton.Variables()+1)
	for i, clause := range r.skeleton.Clauses() {
		for _, l := range clause {
			r.occurs[max(l, -l)] |= r.sideOfClause(i)
		}
	}
	return r, nil, nil
}

func (r *Refutation) sideOfClause(i int) side {
	if i < r.clausesOfA {
		return sideA
	}
	return sideB
}

// Strong returns McMillan's interpolant, which stays close to A. The error is that of the context, or of a limit.
func (r *Refutation) Strong(ctx context.Context) (term.Term, error) { return r.interpolate(ctx, sideB) }

// Weak returns its dual, which stays close to the negation of B.
func (r *Refutation) Weak(ctx context.Context) (term.Term, error) { return r.interpolate(ctx, sideA) }

// Sequence returns an interpolant for each place between two parts, such that each one with the next part implies
// the next one. It makes the middle one first and then each half's, so that a part is solved with only few times.
// The function chooses an interpolant for a refutation. If the parts have a common model, that is returned.
func Sequence(ctx context.Context, terms *term.Store, parts [][]term.Term, choose func(*Refutation) (term.Term, error)) ([]term.Term, term.Tables, error) {
	between := make([]term.Term, len(parts)+1) // between[i] comes before part i
	between[0], between[len(parts)] = term.True, term.False
	for pending := [][2]int{{0, len(parts)}}; len(pending) > 0; pending = pending[1:] {
		from, to := pending[0][0], pending[0][1]
		if to-from < 2 {
			continue
		}
		middle := (from + to) / 2
		a := append(slices.Concat(parts[from:middle]...), between[from])
		b := append(slices.Concat(parts[middle:to]...), terms.Not(between[to]))
		r, model, err := Refute(ctx, terms, a, b)
		if r == nil {
			return nil, model, err
		}
		if between[middle], err = choose(r); err != nil {
			return nil, nil, err
		}
		pending = append(pending, [2]int{from, middle}, [2]int{middle, to})
	}
	return between[1:len(parts)], nil, nil
}
