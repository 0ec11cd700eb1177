package thm

import (
	"slices"

	"github.com/lratify/lratify/apps/thm/internal/lisp"
)

// commonCalls lists, by term, the recursive calls that evaluating it always makes.
// A call that both branches of an if make is made once, before them. Otherwise a
// function that recurs in both would take time exponential in its depth.
type commonCalls map[*lisp.Term][]*lisp.Term

func (c commonCalls) ofBranches(branch *lisp.Term) []*lisp.Term {
	otherwise := c.of(branch.Operands[2])
	return slices.DeleteFunc(slices.Clone(c.of(branch.Operands[1])), func(call *lisp.Term) bool { return !slices.Contains(otherwise, call) })
}

func (c commonCalls) of(term *lisp.Term) []*lisp.Term {
	calls, known := c[term]
	if known {
		return calls
	}
	switch term.Op {
	case lisp.If:
		calls = slices.Concat(c.of(term.Operands[0]), c.ofBranches(term))
	case lisp.Let: // the calls of its body may need its variable
		calls = c.of(term.Operands[0])
	default:
		for _, operand := range term.Operands {
			calls = append(calls, c.of(operand)...)
		}
		if term.Op == lisp.Call && term.Function.Recursive {
			calls = append(calls, term)
		}
	}
	c[term] = calls
	return calls
}
