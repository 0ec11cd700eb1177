// Package search decides SMT formulas by lemmas on demand. The built-in SAT solver works on their
// skeleton, while the simplex method and congruence closure follow its trail and answer with lemmas.
//
// Trust: none. A model goes to the evaluator, and a refutation to package certificate.
package search

import (
	"context"
	"slices"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/search/egraph"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/internal/table"
)

type lit = flat.Lit

// An Engine searches one skeleton, which may grow between calls of Solve. It keeps what it has learnt.
type Engine struct {
	Tables term.Tables // a model, after Solve has found one

	// Shuns, if set, says which new atoms are not wanted. The search does without them for as long as it reasonably can.
	Shuns func(atom term.Term) bool

	skeleton    *certificate.Skeleton
	terms       *term.Store
	ctx         context.Context // of the present Solve
	assumptions int             // how many it has

	solver cdcl.Solver
	proof  recorder

	clauses, entered int    // how much of the skeleton has been taken
	atoms            []atom // by variable
	told             int    // how much of the trail the theories have
	marks            []mark
	opened           []opening

	arithmetic
	equality
	uses    map[term.Term]use
	lookups map[term.Term]*lookup
}

// An atom is what the theories know of a variable.
type atom struct {
	comparison *comparison     // if it is arithmetic
	equality   egraph.Equality // plus one, if congruence closure has it as an equality
	nodes      [2]egraph.Node  // of the variable and its negation, if congruence closure has them as terms; else 0

	guard guard // 0 until something needs it
	block block // if it is a guard itself

	isBranch bool // only the search for integers wants it, and so it is decided just once for each time that it asks

	// If a theory has implied it, one of these says why.
	byBound boundCause
	cause   egraph.Cause
}

// A mark is the state of the theories before they were told of the literal at some place on the trail.
type mark struct {
	place  int
	bounds int
	graph  egraph.Mark
}

// New returns an Engine that has taken nothing of the skeleton.
func New(skeleton *certificate.Skeleton) *Engine {
	e := &Engine{skeleton: skeleton, terms: skeleton.Terms, uses: map[term.Term]use{}, lookups: map[term.Term]*lookup{}}
	e.solver.Proof, e.solver.Theory = &e.proof.log, theory{e}
	e.startArithmetic()
	e.startEquality()
	return e
}

// Solve reports whether the skeleton and the assumptions have a model. The formulas are all that have been
// asserted in it. The budget is as for [cdcl.Solver], and so is the error.
func (e *Engine) Solve(ctx context.Context, formulas, assumptions []term.Term, budget int64) (bool, error) {
	literals := make([]int32, len(assumptions))
	for i, t := range assumptions {
		literals[i] = e.skeleton.Literal(t)
	}
	e.ctx, e.assumptions, e.branching, e.longSums = ctx, len(assumptions), branching{}, 0
	for _, clause := range e.skeleton.Clauses()[e.clauses:] {
		e.solver.Add(clause)
		e.clauses++
		e.proof.noteClause(e.solver.Latest(), e.clauses)
	}
	fresh := e.skeleton.Order()[e.entered:]
	e.enterNew()
	e.noteLives(fresh)
	e.boundLookups(fresh)
	e.require(slices.Concat(formulas, assumptions))
	if !e.isStarted {
		e.graph.Start()
		e.isStarted = true
	}
	e.solver.Budget = budget
	satisfiable, err := e.solver.Solve(ctx, literals...)
	if ctx.Err() != nil { // the theories may have stopped short
		return false, context.Cause(ctx)
	}
	return satisfiable, err
}

// enterNew gives the theories the skeleton's new terms. If a theory has made them, they are only atoms over older terms.
func (e *Engine) enterNew() {
	e.solver.Reserve(e.skeleton.Variables())
	table.Extend(&e.atoms, e.skeleton.Variables()+1)
	fresh := e.skeleton.Order()[e.entered:]
	e.entered += len(fresh)
	for _, t := range fresh {
		e.enterApplication(t)
		if n := *e.terms.At(t); n.Op == term.Ite && n.Sort > term.Bool {
			// The test makes one of these equalities true, and the other does not matter, unless the formulas have it too.
			for _, branch := range n.Args[1:] {
				e.solver.SetDecidable(flat.LitOf(e.skeleton.Literal(e.terms.Equal(t, branch))), false)
			}
		}
	}
	for _, t := range fresh {
		if n := e.terms.At(t); n.Op != term.Equal && n.Op != term.LessEqual {
			continue
		}
		literal := e.skeleton.Literal(t)
		if atom, _ := e.skeleton.Atom(literal); atom == t { // and not an equality that has been seen the other way round
			e.enterComparison(t, flat.LitOf(literal))
			e.enterEquality(t, flat.LitOf(literal))
		}
	}
}

// enter returns the literal of an atom, which may be new.
func (e *Engine) enter(t term.Term) lit {
	l := flat.LitOf(e.skeleton.Literal(t))
	e.enterNew()
	return l
}

// literal returns the literal of an atom that a theory needs, and sees that it will get a value.
func (e *Engine) literal(t term.Term) lit {
	l := e.enter(t)
	e.need(l, unguarded)
	return l
}

// A theory is an Engine as the SAT solver sees it.
type theory struct{ *Engine }

func (t theory) Check(trail []lit, complete bool) {
	if complete {
		t.checkModel()
		return
	}
	t.addShortcuts()
	t.generaliseSums()
	for _, l := range trail[t.told:] {
		if t.told++; !t.tell(l) {
			return
		}
	}
	// The simplex method waits for the last assumption, so that it can settle them all at once.
	if t.hasImplied() || t.solver.Level() < t.assumptions {
		return
	}
	if t.solver.Level() == t.assumptions {
		t.simplex.Settle()
	}
	t.checkBounds()
}

// hasImplied reports whether there are literals to propagate, which is cheaper than the simplex method and so comes first.
func (e *Engine) hasImplied() bool { return e.solver.Assigned() > e.told }

// tell gives the theories a literal of the trail, and returns false after a conflict.
func (e *Engine) tell(l lit) bool {
	e.open(l, e.told-1)
	a := &e.atoms[l>>1]
	if a.comparison == nil && a.equality == 0 && a.nodes == [2]egraph.Node{} {
		return true
	}
	e.marks = append(e.marks, mark{e.told - 1, e.simplex.Mark(), e.graph.Mark()})
	return (a.comparison == nil || e.assertComparison(a.comparison, l)) && e.assertInGraph(a, l)
}

func (t theory) Backtrack(size int) { t.backtrack(size) }

func (e *Engine) backtrack(size int) {
	e.closeFrom(size)
	kept := len(e.marks)
	for kept > 0 && e.marks[kept-1].place >= size {
		kept--
	}
	if kept < len(e.marks) {
		e.simplex.Undo(e.marks[kept].bounds)
		e.graph.Undo(e.marks[kept].graph)
	}
	e.marks, e.told = e.marks[:kept], min(e.told, size)
}

func (t theory) Explain(l lit) []lit {
	var clause []lit
	if a := &t.atoms[l>>1]; a.byBound != (boundCause{}) {
		clause = t.explainBound(l, a.byBound)
	} else {
		clause = t.explainCause(l, a.cause)
	}
	t.proof.noteLemma(t.solver.Latest() + 1)
	return clause
}

// Phase decides an arithmetic atom as the simplex's values have it, which costs no pivot.
func (t theory) Phase(l lit) lit {
	if t.atoms[l>>1].isBranch {
		t.solver.SetDecidable(l, false)
	}
	// Were all guards false at first, then a clause of n guards would take n decisions to make one true.
	if b := &t.atoms[l>>1].block; b.isWanted && b.variables != nil {
		b.isWanted = false
		return l &^ 1
	}
	if c := t.atoms[l>>1].comparison; c != nil {
		return t.phaseOf(c, l)
	}
	return l
}

// addLemma gives the solver the lemma that has just been recorded.
func (e *Engine) addLemma(clause []lit, keep bool) {
	e.solver.AddLemma(clause, keep)
	e.proof.noteLemma(e.solver.Latest())
}
