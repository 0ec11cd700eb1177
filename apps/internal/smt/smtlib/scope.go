// Package smtlib reads SMT-LIB 2 scripts and models into terms, and writes terms and models.
// What it does not support it refuses by name.
//
// Trust: every SMT answer rests on it, but for write.go. It must give each term its meaning in the standard.
package smtlib

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/format"
)

// A Scope has the names that terms may use.
type Scope struct {
	Terms *term.Store
	File  string // for messages

	sorts    map[string]term.Sort
	symbols  map[string]*symbol
	bound    map[string]term.Term // by let, or as parameters
	numerals term.Sort            // Int, unless the logic has only reals
	mixed    bool                 // the logic has integers and reals, and so any Int counts as a Real where one is expected

	asReal map[term.Term]term.Term // see toReal

	// In the body of a definition with parameters some applications are deferred: they get their meaning when it is expanded.
	inBody     bool
	deferred   map[*term.Function]func(args []term.Term) (term.Term, error)
	expansions map[term.Term]term.Term // by application

	termsRead, expanded, callDepth int64 // for the limits on expanding

	// Quantifiers is nil unless they are allowed; see [NewHornScript].
	Quantifiers map[*term.Function]Quantifier

	// Qualified, if set, is asked for the meaning of (as NAME SORT) where the name has none.
	Qualified func(name string, sort term.Sort) (term.Term, bool)

	// define is told of each term that is given a name. If it is nil, none may be.
	define func(name *sexpr.Expr, meaning *symbol) error
}

// A symbol is a function that has been declared or, if it has a body, defined.
type symbol struct {
	*term.Function
	parameters []term.Term
	body       term.Term
	defined    bool
}

// NewScope returns a Scope with only the names of the theories.
func NewScope(terms *term.Store, file string) *Scope {
	return &Scope{Terms: terms, File: file, numerals: term.Int,
		sorts:   map[string]term.Sort{"Bool": term.Bool, "Int": term.Int, "Real": term.Real},
		symbols: map[string]*symbol{}, bound: map[string]term.Term{},
		asReal: map[term.Term]term.Term{}, expansions: map[term.Term]term.Term{},
		deferred: map[*term.Function]func([]term.Term) (term.Term, error){}}
}

// Bind makes a name stand for a term.
func (s *Scope) Bind(name string, t term.Term) { s.bound[name] = t }

func (s *Scope) errorf(at *sexpr.Expr, text string, args ...any) error {
	return at.Errorf(s.File, text, args...)
}

// sort reads a sort.
func (s *Scope) sort(e *sexpr.Expr) (term.Sort, error) {
	if sort, known := s.sorts[e.Text]; known && e.IsSymbol() {
		return sort, nil
	}
	if len(e.Items) != 3 || !e.Opens("_") || !e.Items[1].Is("BitVec") {
		return 0, s.errorf(e, "the sort %s is not declared, or not supported", e.Brief())
	}
	width, err := s.width(&e.Items[2])
	return term.BitVector(width), err
}

func (s *Scope) width(e *sexpr.Expr) (int, error) {
	width, err := s.index(e)
	switch {
	case err == nil && width == 0:
		err = s.errorf(e, "a bit-vector has at least one bit")
	case width > term.MaxBits:
		err = s.errorf(e, "%w", term.ErrTooManyBits)
	}
	return width, err
}

// index reads a numeral that counts something.
func (s *Scope) index(e *sexpr.Expr) (int, error) {
	if e.Kind != sexpr.Numeral {
		return 0, s.errorf(e, "%s is not a numeral", e.Brief())
	}
	n, err := strconv.ParseInt(e.Text, 10, 32)
	if err != nil {
		return 0, s.errorf(e, "%w", &format.LimitError{What: "an index is too large", Limit: 1<<31 - 1})
	}
	return int(n), nil
}

// TermOf reads a term that must have a sort.
func (s *Scope) TermOf(sort term.Sort, e *sexpr.Expr) (term.Term, error) {
	t, err := s.Term(e)
	if err != nil {
		return 0, err
	}
	if t, err = s.coerce(t, sort); err != nil {
		return 0, s.errorf(e, "%s %w", e.Brief(), err)
	}
	return t, nil
}

// Term reads a term.
func (s *Scope) Term(e *sexpr.Expr) (term.Term, error) {
	switch s.termsRead++; {
	case e.IsSymbol():
		if t, isBound := s.bound[e.Text]; isBound {
			return t, nil
		}
		return s.application(e, e, nil)
	case e.Kind != sexpr.List:
		return s.literal(e)
	case len(e.Items) < 2:
		return 0, s.errorf(e, "%s is not a term, as it applies nothing to an argument", e.Brief())
	case e.Items[0].Kind == sexpr.Symbol && sexpr.IsReserved(e.Items[0].Text):
		return s.special(e)
	}
	args := make([]term.Term, len(e.Items)-1)
	for i := range args {
		var err error
		if args[i], err = s.Term(&e.Items[i+1]); err != nil {
			return 0, s.blameHead(e, err)
		}
	}
	return s.application(e, &e.Items[0], args)
}

// blameHead names a function that is not supported, in place of an error in its arguments, which may only follow from that.
func (s *Scope) blameHead(e *sexpr.Expr, err error) error {
	if head := &e.Items[0]; head.IsSymbol() && s.symbols[head.Text] == nil && !isOperator(head.Text) {
		return s.unknown(head)
	}
	return err
}

func (s *Scope) unknown(name *sexpr.Expr) error {
	if digits, minus := strings.CutPrefix(name.Text, "-"); minus && digits != "" && strings.Trim(digits, "0123456789.") == "" {
		return s.errorf(name, "%s is not declared; a negative number is written (- %s)", name.Brief(), sexpr.Abridge(digits))
	}
	return s.errorf(name, "%s is not declared, or not supported", name.Brief())
}

// literal reads a number or a bit-vector.
func (s *Scope) literal(e *sexpr.Expr) (term.Term, error) {
	sort, base, digits := s.numerals, 10, e.Text
	switch e.Kind {
	case sexpr.Numeral:
	case sexpr.Decimal:
		sort = term.Real
	case sexpr.Hexadecimal:
		sort, base, digits = term.BitVector(4*len(digits[2:])), 16, digits[2:]
	case sexpr.Binary:
		sort, base, digits = term.BitVector(len(digits[2:])), 2, digits[2:]
	default:
		return 0, s.errorf(e, "%s is not a term of any logic that is supported", e.Brief())
	}
	if len(digits) > term.MaxBits {
		return 0, s.errorf(e, "%w", term.ErrTooManyBits) // at once, as reading takes quadratic time
	}
	whole, fraction, _ := strings.Cut(digits, ".")
	numerator, _ := new(big.Int).SetString(whole+fraction, base)
	denominator := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(len(fraction))), nil)
	return s.within(e, s.Terms.Constant(sort, new(big.Rat).SetFrac(numerator, denominator)))
}

func (s *Scope) within(e *sexpr.Expr, t term.Term) (term.Term, error) {
	if err := s.Terms.Within(t); err != nil {
		return 0, s.errorf(e, "%w", err)
	}
	return t, nil
}

// special reads a term that opens with a reserved word.
func (s *Scope) special(e *sexpr.Expr) (term.Term, error) {
	switch word := e.Items[0].Text; {
	case word == "let" && len(e.Items) == 3:
		return s.let(e)
	case (word == "forall" || word == "exists") && len(e.Items) == 3 && s.Quantifiers != nil:
		return s.quantified(e)
	case word == "!":
		return s.annotated(e)
	case word == "as" && len(e.Items) == 3 && e.Items[1].IsSymbol():
		return s.qualified(&e.Items[1], &e.Items[2])
	case word == "_":
		return s.indexedConstant(e)
	case word == "let" || word == "as":
		return 0, s.errorf(e, "this %s is malformed", word)
	default:
		return 0, s.errorf(e, "%s is not supported", word)
	}
}

func (s *Scope) let(e *sexpr.Expr) (t term.Term, err error) {
	bindings := &e.Items[1]
	if err := s.checkPairs(bindings); err != nil {
		return 0, err
	}
	values := make([]term.Term, len(bindings.Items))
	for i := range values {
		if values[i], err = s.Term(&bindings.Items[i].Items[1]); err != nil {
			return 0, err
		}
	}
	defer s.bindAll(bindings.Items, values)()
	return s.Term(&e.Items[2])
}

// checkPairs accepts a list of pairs, each with another symbol first.
func (s *Scope) checkPairs(list *sexpr.Expr) error {
	if list.Kind != sexpr.List {
		return s.errorf(list, "%s is not a list of variables", list.Brief())
	}
	names := map[string]bool{}
	for i := range list.Items {
		pair := &list.Items[i]
		if len(pair.Items) != 2 || !pair.Items[0].IsSymbol() {
			return s.errorf(pair, "%s is not a variable with its value or its sort", pair.Brief())
		}
		if names[pair.Items[0].Text] {
			return s.errorf(pair, "%s is bound twice", pair.Items[0].Brief())
		}
		names[pair.Items[0].Text] = true
	}
	return nil
}

// bindAll binds the symbol of each pair, and returns the function that undoes this.
func (s *Scope) bindAll(pairs []sexpr.Expr, values []term.Term) (undo func()) {
	const unbound = -1
	outer := make([]term.Term, len(pairs))
	for i := range pairs {
		name, isBound := pairs[i].Items[0].Text, false
		if outer[i], isBound = s.bound[name]; !isBound {
			outer[i] = unbound
		}
		s.bound[name] = values[i]
	}
	return func() {
		for i := range pairs {
			if name := pairs[i].Items[0].Text; outer[i] == unbound {
				delete(s.bound, name)
			} else {
				s.bound[name] = outer[i]
			}
		}
	}
}

// annotated reads (! TERM ATTRIBUTES). Only :named means anything in a term with no quantifier.
func (s *Scope) annotated(e *sexpr.Expr) (term.Term, error) {
	t, err := s.Term(&e.Items[1])
	for i := 2; i < len(e.Items) && err == nil; i++ {
		key, hasValue := &e.Items[i], i+1 < len(e.Items) && e.Items[i+1].Kind != sexpr.Keyword
		switch {
		case key.Kind != sexpr.Keyword:
			err = s.errorf(key, "%s is not an attribute", key.Brief())
		case key.Is(":named") && (!hasValue || s.define == nil || s.inBody):
			err = s.errorf(key, ":named takes a symbol, and cannot stand in a model or in a definition with parameters")
		case key.Is(":named"):
			name := &e.Items[i+1]
			err = s.define(name, &symbol{Function: s.Terms.NewFunction(name.Text, nil, s.Terms.Sort(t)), body: t, defined: true})
		}
		if hasValue {
			i++
		}
	}
	return t, err
}

func (s *Scope) qualified(name, sortName *sexpr.Expr) (term.Term, error) {
	sort, err := s.sort(sortName)
	if err != nil {
		return 0, err
	}
	if _, isBound := s.bound[name.Text]; !isBound && s.symbols[name.Text] == nil && s.Qualified != nil {
		if t, known := s.Qualified(name.Text, sort); known {
			return t, nil
		}
	}
	return s.TermOf(sort, name)
}

// indexedConstant reads (_ bv5 8).
func (s *Scope) indexedConstant(e *sexpr.Expr) (term.Term, error) {
	digits, isBits := strings.CutPrefix(e.Items[1].Text, "bv")
	if !isBits || len(e.Items) != 3 || e.Items[1].Kind != sexpr.Symbol || digits == "" || strings.Trim(digits, "0123456789") != "" {
		return 0, s.errorf(e, "%s is not supported", e.Brief())
	}
	width, err := s.width(&e.Items[2])
	if err != nil {
		return 0, err
	}
	number, err := s.literal(&sexpr.Expr{Kind: sexpr.Numeral, Line: e.Line, Column: e.Column, Text: digits})
	if err != nil {
		return 0, err
	}
	value := new(big.Int).Lsh(big.NewInt(1), uint(width))
	return s.Terms.Constant(term.BitVector(width), new(big.Rat).SetInt(value.Mod(s.Terms.At(number).Value.Num(), value))), nil
}

// application reads a function of the script or of a theory, whose arguments have been read.
func (s *Scope) application(e, head *sexpr.Expr, args []term.Term) (t term.Term, err error) {
	_, isBound := s.bound[head.Text]
	switch f := s.symbols[head.Text]; {
	case head.Opens("_") && len(head.Items) > 2 && head.Items[1].IsSymbol() && isIndexedOperator(head.Items[1].Text):
		indices := make([]int, len(head.Items)-2)
		for i := range indices {
			if indices[i], err = s.index(&head.Items[i+2]); err != nil {
				return 0, err
			}
		}
		t, err = s.indexed(head.Items[1].Text, indices, args)
	case !head.IsSymbol():
		return 0, s.errorf(head, "%s is not supported as a function", head.Brief())
	case isBound:
		err = errors.New("is a variable, and takes no arguments")
	case f != nil:
		t, err = s.call(f, args)
	case isOperator(head.Text):
		t, err = s.operate(head.Text, args)
	default:
		return 0, s.unknown(head)
	}
	if limit, isLimit := errors.AsType[*format.LimitError](err); isLimit {
		return 0, s.errorf(e, "%w", limit)
	} else if err != nil {
		return 0, s.errorf(e, "%s %w", head.Brief(), err)
	}
	return s.within(e, t)
}

// expect checks the number of arguments and their sorts. It may turn numerals into reals, in place.
func (s *Scope) expect(args []term.Term, sorts ...term.Sort) (err error) {
	if len(args) != len(sorts) {
		return fmt.Errorf("takes %s, not %d", arguments(len(sorts)), len(args))
	}
	for i := range args {
		if args[i], err = s.coerce(args[i], sorts[i]); err != nil {
			return fmt.Errorf("cannot take argument %d, which %w", i+1, err)
		}
	}
	return nil
}

// expectAll is expect for at least so many arguments of one sort.
func (s *Scope) expectAll(args []term.Term, fewest int, sort term.Sort) error {
	if len(args) < fewest {
		return fmt.Errorf("takes at least %s, not %d", arguments(fewest), len(args))
	}
	return s.expect(args, slices.Repeat([]term.Sort{sort}, len(args))...)
}

func (s *Scope) coerce(t term.Term, sort term.Sort) (term.Term, error) {
	found := s.Terms.Sort(t)
	if found == sort {
		return t, nil
	}
	if found == term.Int && sort == term.Real {
		if s.mixed {
			return s.Terms.Scale(term.Real, big.NewRat(1, 1), t), nil
		}
		if converted, isNumeral := s.toReal(t); isNumeral {
			return converted, nil
		}
		return 0, errors.New("has the sort Int, not Real; to_real converts it")
	}
	return 0, fmt.Errorf("has the sort %s, not %s", SortText(s.Terms, found), SortText(s.Terms, sort))
}

// toReal returns an Int as a Real, if it is made of numerals alone, but for the tests of any ite.
func (s *Scope) toReal(root term.Term) (_ term.Term, isNumeral bool) {
	isNumeral = true
	s.Terms.Walk(root, func(t term.Term) bool {
		_, known := s.asReal[t]
		if op := s.Terms.At(t).Op; s.Terms.Sort(t) == term.Int && (op == term.Apply || op == term.Floor) {
			isNumeral = false
		}
		return known || !isNumeral || s.Terms.Sort(t) != term.Int
	}, func(t term.Term) {
		if isNumeral {
			s.asReal[t] = s.Terms.Scale(term.Real, big.NewRat(1, 1), t)
		}
	})
	return s.asReal[root], isNumeral
}
