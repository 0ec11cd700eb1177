package smtlib

import (
	"io"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// ReadModel reads a model of the script's functions, as solvers answer get-model: a list of definitions,
// perhaps after the word sat. The first expression has been read already.
//
// Whatever the file says, the result gives each function one value of its range for any arguments. So no
// leniency here can make a script seem satisfiable that is not.
func (s *Script) ReadModel(first sexpr.Expr, r *sexpr.Reader) (term.Model, error) {
	m := modelReader{Scope: NewScope(s.Terms, r.File), elements: map[string]term.Term{}}
	m.sorts, m.numerals, m.Qualified = maps.Clone(s.sorts), s.numerals, m.element
	var definitions []sexpr.Expr
	for e, err := first, error(nil); err != io.EOF; e, err = r.Next() {
		switch {
		case err != nil:
			return nil, err
		case e.Is("sat") || e.Is("success"):
		case e.Opens("model"):
			definitions = append(definitions, e.Items[1:]...)
		case e.Kind == sexpr.List && (len(e.Items) == 0 || e.Items[0].Kind == sexpr.List):
			definitions = append(definitions, e.Items...)
		default:
			definitions = append(definitions, e)
		}
	}
	if err := m.index(definitions); err != nil {
		return nil, err
	}
	model := term.Model{}
	for _, f := range s.Functions() {
		if m.places[f.Name] == nil {
			continue
		}
		if err := m.read(m.places[f.Name], 0); err != nil {
			return nil, err
		}
		d := m.symbols[f.Name]
		if d.Range != f.Range || !slices.Equal(d.Domain, f.Domain) {
			return nil, m.errorf(m.places[f.Name], "%s has other sorts in the script", sexpr.Name(f.Name))
		}
		if m.hasDeferred(d.body) {
			return nil, m.errorf(m.places[f.Name], "%s is nonlinear or divides by a variable, which is not supported", sexpr.Name(f.Name))
		}
		model[f] = func(args []*big.Rat) *big.Rat {
			body := term.NewEvaluator(s.Terms, nil)
			for i, parameter := range d.parameters {
				body.Bind(parameter, args[i])
			}
			return body.Value(d.body)
		}
	}
	return model, nil
}

type modelReader struct {
	*Scope
	elements map[string]term.Term   // of declared sorts, by name
	places   map[string]*sexpr.Expr // of definitions
	begun    map[*sexpr.Expr]bool
}

// element gives each name of an abstract value a value of its own.
func (m *modelReader) element(name string, sort term.Sort) (term.Term, bool) {
	if _, known := m.elements[name]; !known && sort.IsDeclared() {
		m.elements[name] = m.Terms.Integer(sort, int64(len(m.elements)))
	}
	t, known := m.elements[name]
	return t, known && m.Terms.Sort(t) == sort
}

func (m *modelReader) bindElement(name string, sort term.Sort) {
	if t, isElement := m.element(name, sort); isElement {
		m.Bind(name, t)
	}
}

// index finds the definitions. Only those that are needed are read: z3 also lists the script's own, in terms that only it knows.
func (m *modelReader) index(items []sexpr.Expr) error {
	m.places, m.begun = map[string]*sexpr.Expr{}, map[*sexpr.Expr]bool{}
	for i := range items {
		switch e := &items[i]; {
		case e.Opens("define-fun") && len(e.Items) == 5 && m.places[e.Items[1].Text] == nil:
			m.places[e.Items[1].Text] = e
		case e.Opens("declare-fun") && len(e.Items) == 4: // this is how z3 names an element
			sort, err := m.sort(&e.Items[3])
			if err != nil {
				return err
			}
			m.bindElement(e.Items[1].Text, sort)
		case e.Opens("forall") || e.Opens("declare-sort"): // and how it says that there are no others
		default:
			return m.errorf(e, "%s is not a definition of a model, or is the second of its name", e.Brief())
		}
	}
	return nil
}

// read reads a definition after those that it names, since a model may list them in any order.
func (m *modelReader) read(e *sexpr.Expr, depth int) error {
	if m.begun[e] || depth > sexpr.MaxDepth {
		return nil
	}
	m.begun[e] = true
	for pending := []*sexpr.Expr{&e.Items[4]}; len(pending) > 0; {
		part := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for i := range part.Items {
			pending = append(pending, &part.Items[i])
		}
		if used := m.places[part.Text]; used != nil && part.IsSymbol() {
			if err := m.read(used, depth+1); err != nil {
				return err
			}
		} else if sort, _, isElement := strings.Cut(part.Text, "!val!"); isElement { // z3 does not always declare one
			m.bindElement(part.Text, m.sorts[sort])
		}
	}
	f, err := m.definition(e)
	m.symbols[e.Items[1].Text] = f
	return err
}
