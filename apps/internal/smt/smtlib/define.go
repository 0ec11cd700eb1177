package smtlib

// This file declares and defines functions, and expands the defined ones where they are used.

import (
	"errors"
	"fmt"

	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/format"
)

// declaration reads a function's name, the sorts of its arguments, and its own.
func (s *Scope) declaration(name *sexpr.Expr, domain []sexpr.Expr, result *sexpr.Expr) (_ *symbol, err error) {
	sorts := make([]term.Sort, len(domain)+1)
	for i := range sorts {
		e := result
		if i < len(domain) {
			e = &domain[i]
		}
		if sorts[i], err = s.sort(e); err != nil {
			return nil, err
		}
	}
	return &symbol{Function: s.Terms.NewFunction(name.Text, sorts[:len(domain)], sorts[len(domain)])}, nil
}

// definition reads (define-fun NAME (PARAMETERS) SORT BODY).
func (s *Scope) definition(e *sexpr.Expr) (*symbol, error) {
	if len(e.Items) != 5 {
		return nil, s.errorf(e, "define-fun takes a name, a list of parameters, a sort and a term")
	}
	domain, parameters, err := s.variables(&e.Items[2])
	if err != nil {
		return nil, err
	}
	result, err := s.sort(&e.Items[3])
	if err != nil {
		return nil, err
	}
	f := &symbol{Function: s.Terms.NewFunction(e.Items[1].Text, domain, result), parameters: parameters}
	defer s.bindAll(e.Items[2].Items, parameters)()
	s.inBody, f.defined = len(domain) > 0, true
	f.body, err = s.TermOf(f.Range, &e.Items[4])
	s.inBody = false
	return f, err
}

// variables reads a list of names with their sorts, and makes a new variable for each.
func (s *Scope) variables(list *sexpr.Expr) (sorts []term.Sort, variables []term.Term, _ error) {
	if err := s.checkPairs(list); err != nil {
		return nil, nil, err
	}
	for _, pair := range list.Items {
		sort, err := s.sort(&pair.Items[1])
		if err != nil {
			return nil, nil, err
		}
		sorts, variables = append(sorts, sort), append(variables, s.Terms.Variable(pair.Items[0].Text, sort))
	}
	return sorts, variables, nil
}

// IsFree reports whether a variable can have a name, and hide nothing that [TermText] writes.
func IsFree(name string) bool { return !isOperator(name) }

// checkFresh accepts a name that has no meaning yet.
func (s *Scope) checkFresh(name *sexpr.Expr) error {
	switch {
	case !name.IsSymbol() || name.Kind == sexpr.Symbol && sexpr.IsReserved(name.Text):
		return s.errorf(name, "%s cannot be a name", name.Brief())
	case s.symbols[name.Text] != nil:
		return s.errorf(name, "%s is declared already", name.Brief())
	case isCoreOperator(name.Text):
		return s.errorf(name, "%s belongs to every logic, and cannot be declared", name.Brief())
	}
	return nil
}

// The limits on expanding definitions. Each one may double a size, so the work is held to a multiple of the script's length.
const (
	freeExpansions    = 1 << 20
	expansionsPerTerm = 1 << 10
	maxCallDepth      = 100_000
)

// call applies a function of the script. Inside a definition with parameters a defined function is left as an
// application, or else a chain of definitions would take quadratic time.
func (s *Scope) call(f *symbol, args []term.Term) (term.Term, error) {
	if err := s.expect(args, f.Domain...); err != nil || f.defined && len(args) == 0 {
		return f.body, err
	}
	application := s.Terms.Apply(f.Function, args...)
	if f.defined && s.inBody {
		s.deferred[f.Function] = func(args []term.Term) (term.Term, error) { return s.call(f, args) }
	}
	if !f.defined || s.inBody {
		return application, nil
	}
	expansion, known := s.expansions[application]
	if known {
		return expansion, nil
	}
	expansion, err := s.expand(f, args)
	if err == nil {
		s.expansions[application] = expansion
	}
	return expansion, err
}

// expand returns a definition's body at some arguments. It has no deferred application.
func (s *Scope) expand(f *symbol, args []term.Term) (term.Term, error) {
	defer func() { s.callDepth-- }()
	if s.callDepth++; s.callDepth > maxCallDepth {
		return 0, &format.LimitError{What: "definitions nest too deeply", Limit: maxCallDepth}
	}
	images := map[term.Term]term.Term{}
	for i, parameter := range f.parameters {
		images[parameter] = args[i]
	}
	return s.Terms.Rewrite(f.body, images, func(t term.Term, args []term.Term) (term.Term, error) {
		if s.expanded++; s.expanded > freeExpansions+expansionsPerTerm*s.termsRead {
			return 0, &format.LimitError{What: "definitions expand to too many terms for a script of this length", Limit: s.expanded - 1}
		}
		if apply := s.deferred[s.Terms.At(t).Function]; apply != nil {
			return apply(args)
		}
		return s.Terms.With(t, args), nil
	})
}

// errNonlinear says that an operator lacks a constant.
var errNonlinear = errors.New("is nonlinear here, which is not supported")

// operate applies an operator of a theory. In a definition's body a product may turn out linear
// once the parameters are known, and so it is left as an application until then.
func (s *Scope) operate(name string, args []term.Term) (term.Term, error) {
	t, err := s.operator(name, args)
	if err != errNonlinear || !s.inBody {
		return t, err
	}
	f := s.Terms.NewFunction(name, nil, s.Terms.Sort(args[0]))
	s.deferred[f] = func(args []term.Term) (term.Term, error) {
		t, err := s.operator(name, args)
		if err != nil {
			return 0, fmt.Errorf("has a %s that %w", name, err)
		}
		return t, nil
	}
	return s.Terms.Apply(f, args...), nil
}
