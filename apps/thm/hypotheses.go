package thm

import (
	"sync"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/thm/internal/lisp"
)

// claim splits a conclusion that is itself an implication, perhaps under a let or inside a
// function. It assumes those inner hypotheses now, and sets t.conclude to translate the
// rest.
func (t *translation) claim(term *lisp.Term, f frame, p path) {
	switch {
	case isImplication(term):
		t.claim(term.Operands[1].Operands[0], f, t.assume(term.Operands[0], f, p))
	case t.opens(term):
		body, inner, escapes := t.open(term, f, p)
		t.claim(body, inner, t.under(p, escapes.Not()))
		t.allowed = t.Or(t.allowed, escapes)
	default:
		t.allowed, t.assumedAt = p.taken, len(t.cuts)
		t.conclude = sync.OnceFunc(func() { t.fails = t.isTrue(t.evaluate(term, f, p)).Not() })
	}
}

// implication evaluates an implies inside a term. As at the top, an escape in one of its
// hypotheses does not count where another is false.
func (t *translation) implication(term *lisp.Term, f frame, p path) *value {
	escapes, consistent := t.escapes, t.consistent
	t.escapes, t.consistent = aig.False, aig.True
	met := t.assume(term.Operands[0], f, p)
	// What was concluded past an escape may be wrong, so it must go wherever the escape does.
	t.consistent = t.And(consistent, t.Or(t.escapes, t.consistent))
	t.escapes = t.Or(escapes, t.And(t.escapes, met.taken))
	holds := t.isTrue(t.evaluate(term.Operands[1].Operands[0], f, met))
	return t.boolean(t.Or(met.taken.Not(), holds))
}

// isImplication reports whether the term is what implies expands to.
func isImplication(term *lisp.Term) bool {
	return isIf(term, 2, lisp.T) && isIf(term.Operands[1], 1, lisp.T) && isIf(term.Operands[1], 2, lisp.Nil)
}

// isIf reports whether the term is an if whose given branch is the constant.
func isIf(term *lisp.Term, branch int, constant lisp.Symbol) bool {
	return term.Op == lisp.If && term.Operands[branch].Op == lisp.Constant && term.Operands[branch].Value == constant
}

// opens reports whether the term only binds variables for a body.
func (t *translation) opens(term *lisp.Term) bool {
	return term.Op == lisp.Let || term.Op == lisp.Call && !term.Function.Recursive && !t.exhausted()
}

// open evaluates the bindings of such a term, and returns its body. escapes is true where
// their evaluation was given up.
func (t *translation) open(term *lisp.Term, f frame, p path) (body *lisp.Term, inner frame, escapes aig.Lit) {
	if term.Op == lisp.Let {
		return term.Operands[1], f, t.escapesIn(func() { f.slots[term.Slot] = t.evaluate(term.Operands[0], f, p) })
	}
	escapes = t.escapesIn(func() { inner = t.arguments(term, f, p) })
	t.count(term.Function.Name)
	return term.Function.Body, inner, escapes
}

// assume returns the path on which no conjunct of a hypothesis is known to be false.
// So a bound counts even if it comes after a conjunct that needs it.
func (t *translation) assume(term *lisp.Term, f frame, p path) path {
	if isIf(term, 2, lisp.Nil) {
		return t.assume(term.Operands[1], f, t.assume(term.Operands[0], f, p))
	}
	if t.opens(term) {
		body, inner, escapes := t.open(term, f, p)
		after := t.assume(body, inner, t.under(p, escapes.Not()))
		after.taken = t.Or(after.taken, escapes)
		return after
	}
	if term.Op != lisp.If || term.Operands[1].Op == lisp.Constant && term.Operands[2].Op == lisp.Constant {
		holds, escapes := t.test(term, f, p)
		return t.under(p, t.Or(escapes, holds))
	}
	holds, escapes := t.test(term.Operands[0], f, p)
	taken := escapes
	for i, way := range []aig.Lit{holds, holds.Not()} {
		if branch := t.under(p, t.And(way, escapes.Not())); branch.taken != aig.False {
			taken = t.Or(taken, t.assume(term.Operands[1+i], f, branch).taken)
		}
	}
	return t.under(p, taken)
}

func (t *translation) test(term *lisp.Term, f frame, p path) (holds, escapes aig.Lit) {
	escapes = t.escapesIn(func() { holds = t.isTrue(t.evaluate(term, f, p)) })
	return holds, escapes
}

// escapesIn runs the work, and returns a literal that is true where that work alone gave
// up evaluation.
func (t *translation) escapesIn(work func()) (escapes aig.Lit) {
	before := t.escapes
	t.escapes = aig.False
	work()
	escapes, t.escapes = t.escapes, t.Or(before, t.escapes)
	return escapes
}
