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
	read, err := s.ReadDefinitions(first, r)
	model := term.Model{}
	for f, d := range read.Functions {
		model[f] = func(args []*big.Rat) *big.Rat {
			body := term.NewEvaluator(s.Terms, nil)
			for i, parameter := range d.Parameters {
				body.Bind(parameter, args[i])
			}
			return body.Value(d.Body)
		}
	}
	return model, err
}

// Definitions are what a model says.
type Definitions struct {
	Functions map[*term.Function]Definition // those of the script that it defines
	Unused    []*sexpr.Expr                 // definitions that those do not need, of names that the script lacks
	Info      map[string]*sexpr.Expr        // what any set-info gives
}

// A Definition is a term over some parameters, and no other variable.
type Definition struct {
	Parameters []term.Term
	Body       term.Term

	scope  *Scope
	source *sexpr.Expr
}

// A Conjunct is a part of a definition, with its text.
type Conjunct struct {
	Term term.Term
	*sexpr.Expr
}

// Conjuncts returns the arguments of the outermost and in a Boolean definition or, if there is none, the whole body.
func (d Definition) Conjuncts() (conjuncts []Conjunct) {
	body := &d.source.Items[4]
	if !body.Opens("and") {
		return []Conjunct{{d.Body, body}}
	}
	defer d.scope.bindAll(d.source.Items[2].Items, d.Parameters)()
	for i := range body.Items[1:] {
		t, _ := d.scope.Term(&body.Items[1+i]) // it has been read before
		conjuncts = append(conjuncts, Conjunct{t, &body.Items[1+i]})
	}
	return conjuncts
}

// ReadDefinitions is [Script.ReadModel] for a caller that wants the terms.
func (s *Script) ReadDefinitions(first sexpr.Expr, r *sexpr.Reader) (Definitions, error) {
	m := modelReader{Scope: NewScope(s.Terms, r.File), elements: map[string]term.Term{}}
	m.sorts, m.numerals, m.Qualified = maps.Clone(s.sorts), s.numerals, m.element
	var definitions []sexpr.Expr
	for e, err := first, error(nil); err != io.EOF; e, err = r.Next() {
		switch {
		case err != nil:
			return Definitions{}, err
		case e.Is("sat") || e.Is("success"):
		case e.Opens("model"):
			definitions = append(definitions, e.Items[1:]...)
		case e.Kind == sexpr.List && (len(e.Items) == 0 || e.Items[0].Kind == sexpr.List):
			definitions = append(definitions, e.Items...)
		default:
			definitions = append(definitions, e)
		}
	}
	read := Definitions{Functions: map[*term.Function]Definition{}, Info: map[string]*sexpr.Expr{}}
	if err := m.list(definitions, read.Info); err != nil {
		return Definitions{}, err
	}
	for _, f := range s.Functions() {
		source := m.places[f.Name]
		if source == nil {
			continue
		}
		if err := m.read(source, 0); err != nil {
			return Definitions{}, err
		}
		d := m.symbols[f.Name]
		if d.Range != f.Range || !slices.Equal(d.Domain, f.Domain) {
			return Definitions{}, m.errorf(source, "%s has other sorts in the script", sexpr.Name(f.Name))
		}
		body, err := m.expand(d, d.parameters)
		if err != nil {
			return Definitions{}, m.errorf(source, "%s %w", sexpr.Name(f.Name), err)
		}
		read.Functions[f] = Definition{Parameters: d.parameters, Body: body, scope: m.Scope, source: source}
	}
	for i := range definitions {
		if e := &definitions[i]; e.Opens("define-fun") && !m.begun[e] && s.symbols[e.Items[1].Text] == nil {
			read.Unused = append(read.Unused, e)
		}
	}
	return read, nil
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

// list notes where each definition is, and takes what else a model may have. Only the definitions that are
// needed get read: z3 also lists the script's own, in terms that only it knows.
func (m *modelReader) list(items []sexpr.Expr, info map[string]*sexpr.Expr) error {
	m.places, m.begun = map[string]*sexpr.Expr{}, map[*sexpr.Expr]bool{}
	for i := range items {
		switch e := &items[i]; {
		case e.Opens("define-fun") && len(e.Items) == 5 && m.places[e.Items[1].Text] == nil && !isCoreOperator(e.Items[1].Text):
			m.places[e.Items[1].Text] = e
		case e.Opens("declare-fun") && len(e.Items) == 4: // this is how z3 names an element
			sort, err := m.sort(&e.Items[3])
			if err != nil {
				return err
			}
			m.bindElement(e.Items[1].Text, sort)
		case e.Opens("forall") || e.Opens("declare-sort"): // and how it says that there are no others
		case e.Opens("set-info") && len(e.Items) == 3:
			info[e.Items[1].Text] = &e.Items[2]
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
	for _, name := range appendFree(nil, &e.Items[4], e.Items[2].Items, map[string]int{}) {
		if used := m.places[name]; used != nil {
			if err := m.read(used, depth+1); err != nil {
				return err
			}
		} else if sort, _, isElement := strings.Cut(name, "!val!"); isElement { // z3 does not always declare one
			m.bindElement(name, m.sorts[sort])
		}
	}
	f, err := m.definition(e)
	m.symbols[e.Items[1].Text] = f
	return err
}

// appendFree appends the symbols in an expression that are bound neither by a let in it, nor by some pairs around it,
// nor further out. The map counts the bindings of each name.
func appendFree(free []string, e *sexpr.Expr, pairs []sexpr.Expr, bound map[string]int) []string {
	count := func(change int) {
		for _, pair := range pairs {
			if len(pair.Items) > 0 {
				bound[pair.Items[0].Text] += change
			}
		}
	}
	count(1)
	switch {
	case e.IsSymbol() && bound[e.Text] == 0:
		free = append(free, e.Text)
	case e.Opens("let") && len(e.Items) == 3:
		for _, pair := range e.Items[1].Items {
			if len(pair.Items) == 2 {
				free = appendFree(free, &pair.Items[1], nil, bound)
			}
		}
		free = appendFree(free, &e.Items[2], e.Items[1].Items, bound)
	default:
		for i := range e.Items {
			free = appendFree(free, &e.Items[i], nil, bound)
		}
	}
	count(-1)
	return free
}
