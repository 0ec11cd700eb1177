package horn

import (
	"context"
	"io"
	"math/big"
	"slices"
	"strconv"

	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/smtlib"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// A counterexample opens with this word and its version.
const traceWord, traceVersion = "lratify-trace", "1"

// A Trace is a counterexample: an initial clause, some transitions and a query.
type Trace []Firing

// A Firing is a clause, with a value for each of its variables.
type Firing struct {
	*Clause
	Values []*big.Rat
}

// Depth returns how many transitions the trace has.
func (t Trace) Depth() int { return max(0, len(t)-2) }

// ReadTrace reads a counterexample, in which each step is (clause NUMBER (NAME VALUE) ...).
func (s *System) ReadTrace(name string, file io.Reader) (trace Trace, _ error) {
	in := sexpr.NewReader(name, file)
	e, err := in.Next()
	if err == nil && (len(e.Items) != 2 || !e.Opens(traceWord) || e.Items[1].Text != traceVersion) {
		err = e.Errorf(name, "this lratify reads counterexamples that open with (%s %s)", traceWord, traceVersion)
	}
	values := smtlib.NewScope(s.Terms, name)
	for err == nil {
		var firing Firing
		if e, err = in.Next(); err == nil {
			firing, err = s.readFiring(&e, values)
			trace = append(trace, firing)
		}
	}
	if err != io.EOF {
		return nil, err
	}
	return trace, nil
}

func (s *System) readFiring(e *sexpr.Expr, values *smtlib.Scope) (f Firing, _ error) {
	if len(e.Items) < 2 || !e.Opens("clause") {
		return f, e.Errorf(values.File, "%s is not a step", e.Brief())
	}
	fails := func(text string, args ...any) error {
		return certify.Falsef("%v", e.Errorf(values.File, text, args...))
	}
	number, err := strconv.Atoi(e.Items[1].Text)
	if err != nil || number < 1 || number > len(s.Clauses) {
		return f, fails("the system has no clause %s", e.Items[1].Brief())
	}
	if f.Clause = s.Clauses[number-1]; len(e.Items)-2 != len(f.Variables) {
		return f, fails("%v has %d variables, not %d", f.Clause, len(f.Variables), len(e.Items)-2)
	}
	for i, v := range f.Variables {
		pair, name := e.Items[2+i].Items, s.Terms.At(v).Function.Name
		if len(pair) != 2 || pair[0].Text != name {
			return f, fails("variable %d of %v is %s, and needs a value", i+1, f.Clause, sexpr.Name(name))
		}
		value, err := values.TermOf(s.Terms.Sort(v), &pair[1])
		if err != nil {
			return f, err
		}
		f.Values = append(f.Values, term.NewEvaluator(s.Terms, nil).Value(value))
	}
	return f, nil
}

// evaluator has the values of a clause's variables.
func (s *System) evaluator(f Firing) *term.Evaluator {
	values := term.NewEvaluator(s.Terms, nil)
	for i, v := range f.Variables {
		values.Bind(v, f.Values[i])
	}
	return values
}

// A State is a predicate with the values of its arguments.
type State struct {
	*Predicate
	Values []*big.Rat
}

// StateOf evaluates an atom. For none it returns the zero State.
func StateOf(atom *Atom, values *term.Evaluator) (state State) {
	if atom != nil {
		state.Predicate = atom.Predicate
		for _, arg := range atom.Args {
			state.Values = append(state.Values, values.Value(arg))
		}
	}
	return state
}

// Replay returns nil only if the trace derives false from the clauses.
func (s *System) Replay(ctx context.Context, trace Trace) error {
	var state State
	for i, f := range trace {
		values := s.evaluator(f)
		switch body := StateOf(f.Body, values); {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case body.Predicate != state.Predicate || !slices.EqualFunc(body.Values, state.Values, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 }):
			return certify.Falsef("step %d, by %v, starts from %s, but the steps before it lead to %s", i+1, f.Clause, s.Describe(body), s.Describe(state))
		case !values.Holds(f.Constraint):
			return certify.Falsef("step %d breaks the constraint of %v", i+1, f.Clause)
		case f.Head == nil && i == len(trace)-1:
			return nil
		}
		state = StateOf(f.Head, values)
	}
	return certify.Falsef("the counterexample does not end with a query")
}
