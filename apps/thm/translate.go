// Package thm checks bounded ACL2 conjectures by SAT. It evaluates a term on unknown
// values, which gives a circuit that is true wherever the term may be false.
//
// Trust: all but describe.go, effort.go, model.go, pruner.go and solver.go is trusted. Where the
// translation cannot tell a result it leaves it free, or says that the term may be false there, so
// a limit can only cost an answer.
package thm

import (
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/thm/internal/lisp"
)

// Limits say how far a translation goes.
type Limits struct {
	Depth int `json:"depth"` // of the recursion that depends on the variables
	Width int `json:"width"` // of the integers in the variables, in bits

	// Identities makes equal an equivalence even on values that go past those limits.
	Identities bool `json:"identities,omitempty"`

	// InnerBounds lets the hypotheses of an implies inside the term bound its conclusion, in any order.
	InnerBounds bool `json:"innerBounds,omitempty"`

	// Narrow drops from the operands of arithmetic what the path rules out.
	Narrow bool `json:"narrow,omitempty"`
}

// Past these, every further call is cut off.
const (
	maxNodes   = 3_000_000
	maxCalls   = 1_000_000
	maxNesting = 20_000
	maxBits    = 2048
)

// A cut is a place where the translation stops short.
type cut struct {
	reached  aig.Lit
	function lisp.Symbol // that was being expanded
	cause    aig.Lit     // the last test that led there
	obstacle obstacle
}

// An obstacle is why a translation stops short.
type obstacle uint8

const (
	deepRecursion  obstacle = iota
	largeNumber             // or one that may be a fraction
	otherAtoms              // which equal cannot tell apart
	unevenDivision          // which gives a fraction
)

// A path is the state of symbolic evaluation along one branch. Its literal taken is the
// path condition.
type path struct {
	taken    aig.Lit
	test     aig.Lit // the last that it depends on
	depth    int
	since    aig.Lit // taken, when depth last grew
	function lisp.Symbol
}

// A translation evaluates one conjecture symbolically, into a graph. Where it gives up on
// a path, that path "escapes": the conjecture may be false there, so the kernel must show
// that no values take it.
type translation struct {
	values
	Limits

	// possible reports whether a path may be taken. It is not trusted: a path that it
	// rules out is an escape, so the kernel has to rule it out too.
	possible func(g *aig.Graph, taken aig.Lit) bool

	variables  []*value
	allowed    aig.Lit // no hypothesis is known to be false
	escapes    aig.Lit // evaluation has been given up
	fails      aig.Lit // the conclusion is false
	consistent aig.Lit // the identities agree with what is seen of the values, and the laws of division hold

	conclude func() // translates the conclusion; until then there are only the hypotheses

	cuts           []cut
	assumedAt      int // how many of them the hypotheses made
	expanded       map[lisp.Symbol]int
	calls, nesting int
	common         commonCalls
}

func translate(file *lisp.File, c *lisp.Conjecture, limits Limits, possible func(*aig.Graph, aig.Lit) bool) *translation {
	t := &translation{Limits: limits, consistent: aig.True, possible: possible, expanded: map[lisp.Symbol]int{}, common: commonCalls{},
		values: values{arithmetic: arithmetic{aig.New(0)}, file: file, width: limits.Width, identities: limits.Identities, constants: map[lisp.Value]*value{}, stringFlags: map[*value]aig.Lit{}}}
	f := newFrame(c.Slots)
	for i, variable := range c.Variables {
		f.slots[variable.Slot] = t.unknown(i)
		t.variables = append(t.variables, f.slots[variable.Slot])
	}
	p := path{taken: aig.True, test: aig.True, since: aig.True}
	for _, hypothesis := range c.Hypotheses {
		p = t.assume(hypothesis, f, p)
	}
	t.claim(c.Conclusion, f, p)
	return t
}

// mayBeMet is true wherever the hypotheses are not known to fail.
func (t *translation) mayBeMet() aig.Lit { return t.And(t.allowed, t.Or(t.escapes, t.consistent)) }

// mayFail is true wherever the conjecture is not known to hold. It translates the conclusion.
func (t *translation) mayFail() aig.Lit {
	t.conclude()
	return t.And(t.allowed, t.Or(t.escapes, t.And(t.consistent, t.fails)))
}

func (t *translation) exhausted() bool { return t.Nodes() > maxNodes || t.calls > maxCalls }

// A frame has the values of a function's variables, and of the calls that were made early.
type frame struct {
	slots []*value
	early map[*lisp.Term]*value
}

func newFrame(slots int) frame { return frame{make([]*value, slots), map[*lisp.Term]*value{}} }

func (t *translation) under(p path, test aig.Lit) path {
	if test != aig.True {
		p.taken, p.test = t.And(p.taken, test), test
	}
	return p
}

// evaluate returns a value that is right wherever the path is taken and nothing escapes.
func (t *translation) evaluate(term *lisp.Term, f frame, p path) *value {
	switch term.Op {
	case lisp.Constant:
		return t.constant(term.Value)
	case lisp.Variable:
		return f.slots[term.Slot]
	case lisp.Let:
		f.slots[term.Slot] = t.evaluate(term.Operands[0], f, p)
		return t.evaluate(term.Operands[1], f, p)
	case lisp.If:
		if t.InnerBounds && p.function == "" && isImplication(term) {
			return t.implication(term, f, p)
		}
		return t.branch(term, f, p)
	case lisp.Call:
		if v := f.early[term]; v != nil {
			return v
		}
		return t.call(term.Function, t.arguments(term, f, p), p)
	}
	var args [2]*value
	for i, operand := range term.Operands {
		args[i] = t.evaluate(operand, f, p)
	}
	return t.primitive(term.Op, args[0], args[1], p)
}

func (t *translation) branch(term *lisp.Term, f frame, p path) *value {
	test := t.isTrue(t.evaluate(term.Operands[0], f, p))
	then, otherwise := t.under(p, test), t.under(p, test.Not())
	switch {
	case otherwise.taken == aig.False:
		return t.evaluate(term.Operands[1], f, then)
	case then.taken == aig.False:
		return t.evaluate(term.Operands[2], f, otherwise)
	}
	for _, call := range t.common.ofBranches(term) {
		if f.early[call] == nil {
			f.early[call] = t.evaluate(call, f, p)
			defer delete(f.early, call)
		}
	}
	return t.merge(test, term.Operands[1], term.Operands[2], f, p)
}

// merge evaluates a if the test is true, and otherwise b. If they recur in the same
// way it merges their operands, so that there is one call and not two.
func (t *translation) merge(test aig.Lit, a, b *lisp.Term, f frame, p path) *value {
	recurs := func(term *lisp.Term) bool { return len(t.common.of(term)) > 0 && f.early[term] == nil }
	if a.Op != b.Op || a.Function != b.Function || a.Op == lisp.If || a.Op == lisp.Let || !recurs(a) || !recurs(b) {
		return t.either(test, t.evaluate(a, f, t.under(p, test)), t.evaluate(b, f, t.under(p, test.Not())))
	}
	args := make([]*value, max(2, len(a.Operands)))
	for i, operand := range a.Operands {
		if operand == b.Operands[i] {
			args[i] = t.evaluate(operand, f, p)
		} else {
			args[i] = t.merge(test, operand, b.Operands[i], f, p)
		}
	}
	if a.Op != lisp.Call {
		return t.primitive(a.Op, args[0], args[1], p)
	}
	inner := newFrame(a.Function.Slots)
	copy(inner.slots, args[:len(a.Operands)])
	return t.call(a.Function, inner, p)
}

func (t *translation) arguments(call *lisp.Term, f frame, p path) frame {
	inner := newFrame(call.Function.Slots)
	for i, operand := range call.Operands {
		inner.slots[i] = t.evaluate(operand, f, p)
	}
	return inner
}

func (t *translation) count(function lisp.Symbol) {
	t.expanded[function]++
	t.calls++
}

// rulesOut reports whether l may be taken to be false on a path. Where it is not, that is an escape.
func (t *translation) rulesOut(p path, l aig.Lit) bool {
	taken := t.And(p.taken, l)
	if taken != aig.False && (t.exhausted() || t.possible(t.Graph, taken)) {
		return false
	}
	t.escapes = t.Or(t.escapes, taken)
	return true
}

// A descent says whether a recursive call is expanded.
type descent uint8

const (
	expand   descent = iota
	ruledOut         // it is an escape, and any value will do
	cutOff           // a limit has been reached
)

// descend takes a path one step into a recursion. A step that no new test leads to
// is free, so that constants unroll in full.
func (t *translation) descend(p *path, function lisp.Symbol, cost int) descent {
	p.function = function
	if p.taken != p.since {
		p.depth, p.since = p.depth+cost, p.taken
		if t.rulesOut(*p, aig.True) {
			return ruledOut
		}
	}
	if p.depth > t.Depth || t.nesting > maxNesting || t.exhausted() {
		t.cuts = append(t.cuts, cut{reached: p.taken, function: function, cause: p.test, obstacle: deepRecursion})
		return cutOff
	}
	t.count(function)
	return expand
}

func (t *translation) call(function *lisp.Function, f frame, p path) *value {
	next := expand
	switch {
	case function.Recursive:
		next = t.descend(&p, function.Name, 1)
	case t.exhausted():
		next = t.descend(&p, p.function, 1)
	default:
		t.count(function.Name)
	}
	if next == cutOff && function.Builtin && !t.exhausted() {
		return t.unknown(-1) // it has some value, as it terminates
	}
	if next != expand {
		t.escapes = t.Or(t.escapes, p.taken)
		return t.constant(lisp.Nil)
	}
	t.nesting++
	defer func() { t.nesting-- }()
	return t.evaluate(function.Body, f, p)
}
