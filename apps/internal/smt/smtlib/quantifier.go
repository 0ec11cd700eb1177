package smtlib

import (
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// NewHornScript returns a Script that takes the logic HORN, and quantifiers.
//
// Terms have no quantifiers. So a quantified formula is read as a new function, which is noted in Quantifiers, applied
// to the formula's body, in which the variables are new constants. It is for the caller to give that a meaning.
// A variable is never seen outside its quantifier.
func NewHornScript(name string, file io.Reader) *Script {
	s := NewScript(name, file)
	s.Quantifiers = map[*term.Function]Quantifier{}
	return s
}

// A Quantifier is forall or exists.
type Quantifier bool

// The quantifiers.
const (
	Exists Quantifier = false
	Forall Quantifier = true
)

// quantified reads (forall (VARIABLES) BODY), or the same with exists.
func (s *Scope) quantified(e *sexpr.Expr) (term.Term, error) {
	if s.inBody { // each use of the definition would need variables of its own
		return 0, s.errorf(e, "%s in a definition with parameters is not supported", e.Items[0].Text)
	}
	_, variables, err := s.variables(&e.Items[1])
	if err != nil {
		return 0, err
	}
	defer s.bindAll(e.Items[1].Items, variables)()
	define := s.define
	defer func() { s.define = define }()
	s.define = func(name *sexpr.Expr, meaning *symbol) error { // a name would carry a variable out of its quantifier
		for _, v := range s.Terms.Variables(meaning.body) {
			if slices.Contains(variables, v) {
				return s.errorf(name, "%s names a term in which %s is free", name.Brief(), sexpr.Name(s.Terms.At(v).Function.Name))
			}
		}
		return define(name, meaning)
	}
	body, err := s.TermOf(term.Bool, &e.Items[2])
	if err != nil {
		return 0, err
	}
	marker := s.Terms.NewFunction(e.Items[0].Text, []term.Sort{term.Bool}, term.Bool)
	s.Quantifiers[marker] = Quantifier(e.Opens("forall"))
	return s.Terms.Apply(marker, body), nil
}
