package lisp

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lratify/lratify/internal/words"
)

type primitive struct {
	op    Op
	arity int
}

var primitives = map[Symbol]primitive{
	"IF": {If, 3}, "CAR": {Car, 1}, "CDR": {Cdr, 1}, "CONS": {MakeCons, 2}, "CONSP": {Consp, 1}, "SYMBOLP": {Symbolp, 1},
	"INTEGERP": {Integerp, 1}, "EQUAL": {Equal, 2}, "<": {Less, 2}, "LEN": {Len, 1},
}

// A scope expands the terms of one function.
type scope struct {
	*world
	variables map[Symbol]int // their slots
	slots     int
	free      map[Symbol]int // the slots of unbound variables; nil if none is allowed
	called    map[*Function]bool
	terms     map[string]*Term
}

func (w *world) newScope() *scope {
	return &scope{world: w, variables: map[Symbol]int{}, called: map[*Function]bool{}, terms: map[string]*Term{}}
}

// term returns the one Term that is equal to t.
func (s *scope) term(t Term) *Term {
	key := fmt.Sprintf("%d %d %p %v", t.Op, t.Slot, t.Function, t.Operands) // the operands print as addresses
	if cons, ok := t.Value.(*Cons); ok {
		key += fmt.Sprintf(" %p", cons)
	} else {
		key += fmt.Sprintf(" %T %[1]v", t.Value)
	}

	if s.terms[key] == nil {
		s.terms[key] = &t
	}
	return s.terms[key]
}

func (s *scope) op(op Op, operands ...*Term) *Term { return s.term(Term{Op: op, Operands: operands}) }

func (s *scope) constant(value Value) *Term {
	s.note(value)
	return s.term(Term{Op: Constant, Value: value})
}

func (s *scope) not(t *Term) *Term { return s.op(If, t, s.constant(Nil), s.constant(T)) }

// with binds a new slot to a term, in the body that is built from its variable.
func (s *scope) with(value *Term, body func(variable *Term) *Term) *Term {
	s.slots++
	slot := s.slots - 1
	return s.term(Term{Op: Let, Slot: slot, Operands: []*Term{value, body(s.term(Term{Op: Variable, Slot: slot}))}})
}

func (s *scope) or(first, rest *Term) *Term {
	return s.with(first, func(v *Term) *Term { return s.op(If, v, v, rest) })
}

// bind gives each name the next slot.
func (s *scope) bind(names []form) {
	first := s.slots
	for _, name := range names {
		symbol, _ := name.Value.(Symbol)
		if slot, bound := s.variables[symbol]; !isVariable(symbol) || bound && slot >= first {
			fail(name.line, "%.40s cannot be bound here: it is no variable, or is named twice", name)
		}
		s.variables[symbol] = s.slots
		s.slots++
	}
}

// body expands the last form. Any before it are declarations.
func (s *scope) body(forms []form, line int64) *Term {
	if len(forms) == 0 || slices.ContainsFunc(forms[:len(forms)-1], func(f form) bool { return !opensWith(f, "DECLARE") }) {
		fail(line, "a body is one term, after any declarations")
	}
	return s.expand(forms[len(forms)-1])
}

func (s *scope) expand(f form) *Term {
	switch value := f.Value.(type) {
	case Symbol:
		return s.symbol(value, f.line)
	case *Cons:
		name, _ := value.Car.(Symbol)
		if name == "" {
			fail(f.line, "%.40s is outside the language: a call opens with a name", f)
		}
		return s.call(name, parts(f)[1:], f.line)
	}
	return s.quote(f)
}

func (s *scope) quote(f form) *Term {
	for pending := []Value{f.Value}; len(pending) > 0; pending = pending[1:] {
		switch value := pending[0].(type) {
		case String:
			fail(f.line, "the string %.40s is outside the language", value)
		case *Cons:
			pending = append(pending, value.Car, value.Cdr)
		}
	}
	return s.constant(f.Value)
}

func (s *scope) symbol(name Symbol, line int64) *Term {
	if slot, bound := s.variables[name]; bound {
		return s.term(Term{Op: Variable, Slot: slot})
	}
	switch {
	case s.constants[name] != nil:
		return s.constant(s.constants[name])
	case isConstantName(name), isVariable(name) && s.free == nil:
		fail(line, "%s is not defined here", name)
	case name == Nil, name == T, name[0] == ':':
		return s.constant(name)
	case !isVariable(name):
		fail(line, "%s cannot be a variable: ACL2 reserves the name", name)
	}
	if _, known := s.free[name]; !known {
		s.free[name] = s.slots
		s.slots++
	}
	return s.term(Term{Op: Variable, Slot: s.free[name]})
}

// fold joins the terms from the right. Of none it makes the identity.
func fold(terms []*Term, identity *Term, join func(first, rest *Term) *Term) *Term {
	if len(terms) == 0 {
		return identity
	}
	all := terms[len(terms)-1]
	for _, term := range slices.Backward(terms[:len(terms)-1]) {
		all = join(term, all)
	}
	return all
}

func (s *scope) call(name Symbol, forms []form, line int64) *Term {
	takes := func(counts ...int) {
		if !slices.Contains(counts, len(forms)) {
			fail(line, "%s takes %s, not %d", name, words.Count(counts[0], "argument"), len(forms))
		}
	}
	switch name {
	case "QUOTE":
		takes(1)
		return s.quote(forms[0])
	case "LET", "LET*":
		takes(max(2, len(forms)))
		return s.let(parts(forms[0]), name == "LET*", func() *Term { return s.body(forms[1:], line) })
	case "COND":
		return s.cond(forms)
	case "CASE":
		takes(max(1, len(forms)))
		return s.with(s.expand(forms[0]), func(key *Term) *Term { return s.cases(key, forms[1:]) })
	}
	function := s.function(name)
	if function == nil && !isOperator(name) && !libraryMacros.MatchString(string(name)) {
		fail(line, "%s is outside the language, and is not defined above", name)
	}
	args := make([]*Term, len(forms))
	for i, f := range forms {
		args[i] = s.expand(f)
	}
	if primitive, ok := primitives[name]; ok {
		takes(primitive.arity)
		return s.op(primitive.op, args...)
	}
	switch {
	case function != nil:
		takes(function.Arity)
		return s.apply(function, args...)
	case isOperator(name):
		return s.macro(name, args, takes)
	}
	return s.libraryMacro(name, args, takes)
}

func (s *scope) apply(function *Function, args ...*Term) *Term {
	s.called[function] = true
	return s.term(Term{Op: Call, Function: function, Operands: args})
}

func (s *scope) macro(name Symbol, args []*Term, takes func(...int)) *Term {
	no, yes := s.constant(Nil), s.constant(T)
	binary := func(op Op) func(a, b *Term) *Term { return func(a, b *Term) *Term { return s.op(op, a, b) } }
	arithmetic := func(op Op, identity int64) *Term {
		if len(args) == 1 { // which still turns a non-number into 0
			return s.op(op, s.constant(Int(identity)), args[0])
		}
		return fold(args, s.constant(Int(identity)), binary(op))
	}
	switch name {
	case "AND":
		return fold(args, yes, func(first, rest *Term) *Term { return s.op(If, first, rest, no) })
	case "OR":
		return fold(args, no, s.or)
	case "LIST":
		return fold(append(args, no), nil, binary(MakeCons))
	case "APPEND":
		return fold(args, no, func(first, rest *Term) *Term { return s.apply(s.builtins["BINARY-APPEND"], first, rest) })
	case "+":
		return arithmetic(Plus, 0)
	case "*":
		return arithmetic(Times, 1)
	case "-":
		if takes(2, 1); len(args) == 1 {
			return s.op(Negate, args[0])
		}
		return s.op(Plus, args[0], s.op(Negate, args[1]))
	}
	switch takes(2); name {
	case "IMPLIES":
		return s.op(If, args[0], s.op(If, args[1], yes, no), yes)
	case ">":
		return s.op(Less, args[1], args[0])
	case "<=":
		return s.not(s.op(Less, args[1], args[0]))
	}
	return s.not(s.op(Less, args[0], args[1]))
}

// let binds the variables all at once or, if sequential, one after the other.
func (s *scope) let(bindings []form, sequential bool, body func() *Term) *Term {
	if sequential && len(bindings) > 1 {
		return s.let(bindings[:1], true, func() *Term { return s.let(bindings[1:], true, body) })
	}
	var names []form
	var values []*Term
	for _, binding := range bindings {
		pair := parts(binding)
		if len(pair) != 2 {
			fail(binding.line, "a binding is (VARIABLE TERM)")
		}
		names, values = append(names, pair[0]), append(values, s.expand(pair[1]))
	}
	first, shadowed := s.slots, map[Symbol]int{}
	for _, name := range names {
		symbol, _ := name.Value.(Symbol)
		if slot, bound := s.variables[symbol]; bound {
			shadowed[symbol] = slot
		}
	}
	s.bind(names)
	term := body()
	for i, value := range slices.Backward(values) {
		term = s.term(Term{Op: Let, Slot: first + i, Operands: []*Term{value, term}})
	}
	for _, name := range names {
		delete(s.variables, name.Value.(Symbol))
	}
	maps.Copy(s.variables, shadowed)
	return term
}

func (s *scope) cond(clauses []form) *Term {
	if len(clauses) == 0 {
		return s.constant(Nil)
	}
	clause := parts(clauses[0])
	switch {
	case len(clause) == 1:
		return s.or(s.expand(clause[0]), s.cond(clauses[1:]))
	case len(clause) != 2:
		fail(clauses[0].line, "a clause of cond is (TEST TERM)")
	case clause[0].Value == T && len(clauses) == 1:
		return s.expand(clause[1])
	}
	return s.op(If, s.expand(clause[0]), s.expand(clause[1]), s.cond(clauses[1:]))
}

func (s *scope) cases(key *Term, clauses []form) *Term {
	if len(clauses) == 0 {
		return s.constant(Nil)
	}
	clause := parts(clauses[0])
	if len(clause) != 2 {
		fail(clauses[0].line, "a clause of case is (KEYS TERM)")
	}
	keys := clause[:1]
	switch _, isList := clause[0].Value.(*Cons); {
	case clause[0].Value == T || clause[0].Value == Symbol("OTHERWISE"):
		if len(clauses) > 1 {
			fail(clause[0].line, "%s must open the last clause of case", clause[0])
		}
		return s.expand(clause[1])
	case isList || clause[0].Value == Nil:
		keys = parts(clause[0])
	}
	test := s.constant(Nil)
	for _, k := range keys {
		if _, isCons := k.Value.(*Cons); isCons {
			fail(k.line, "a key of case is an atom, not %.40s", k)
		}
		test = s.op(If, s.op(Equal, key, s.quote(k)), s.constant(T), test)
	}
	return s.op(If, test, s.expand(clause[1]), s.cases(key, clauses[1:]))
}
