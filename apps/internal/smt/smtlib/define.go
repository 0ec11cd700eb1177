package smtlib

// This file declares and defines functions, and expands the defined ones where they are used.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/term"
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
func IsFree(name string) bool { return !isOperator(name) && !strings.HasPrefix(name, "?!") }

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

// call applies a function of the script.
func (s *Scope) call(f *symbol, args []term.Term) (term.Term, error) {
	if err := s.expect(args, f.Domain...); err != nil || f.defined && len(args) == 0 {
		return f.body, err
	}
	here := use{s.Terms.Apply(f.Function, args...), s.inBody}
	if !f.defined {
		return here.application, nil
	}
	if expansion, known := f.uses[here]; known {
		return expansion, nil
	}
	images := map[term.Term]term.Term{}
	for i, parameter := range f.parameters {
		images[parameter] = args[i]
	}
	expansion, err := s.Terms.Rewrite(f.body, images, s.rebuild)
	if f.uses == nil {
		f.uses = map[use]term.Term{}
	}
	f.uses[here] = expansion
	return expansion, err
}

// rebuild gives a part of a definition's body its new arguments.
func (s *Scope) rebuild(t term.Term, args []term.Term) (term.Term, error) {
	if s.expanded++; s.expanded > 4*term.MaxTerms {
		return 0, term.ErrTooManyTerms
	}
	f := s.Terms.At(t).Function
	if !s.deferred[f] {
		return s.Terms.With(t, args), nil
	}
	t, err := s.operate(f.Name, args)
	if err != nil {
		return 0, fmt.Errorf("has a %s that %w", f.Name, err)
	}
	return t, nil
}

// errNonlinear says that an operator lacks a constant.
var errNonlinear = errors.New("is nonlinear here, which is not supported")

// operate applies an operator of a theory. In a definition's body a product may turn out linear
// once the parameters are known, and so it is left as an uninterpreted application until then.
func (s *Scope) operate(name string, args []term.Term) (term.Term, error) {
	t, err := s.operator(name, args)
	if err != errNonlinear || !s.inBody {
		return t, err
	}
	f := s.Terms.NewFunction(name, nil, s.Terms.Sort(args[0]))
	s.deferred[f] = true
	return s.Terms.Apply(f, args...), nil
}

// hasDeferred reports whether a definition's body has such an application, which the evaluator knows nothing of.
func (s *Scope) hasDeferred(body term.Term) (found bool) {
	seen := map[term.Term]bool{}
	s.Terms.Walk(body, func(t term.Term) bool { return seen[t] || len(s.deferred) == 0 }, func(t term.Term) {
		seen[t], found = true, found || s.deferred[s.Terms.At(t).Function]
	})
	return found
}
