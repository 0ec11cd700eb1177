package smtlib

// This file has the operators of the core theory and of arithmetic.

import (
	"errors"
	"math/big"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/internal/words"
)

func arguments(n int) string { return words.Count(n, "argument") }

func isCoreOperator(name string) bool {
	return slices.Contains([]string{"and", "or", "not", "=", "ite", "=>", "xor", "distinct", "true", "false"}, name)
}

func isArithmeticOperator(name string) bool {
	return slices.Contains([]string{"<=", "<", ">=", ">", "+", "-", "*", "/", "div", "mod", "abs", "to_real", "to_int", "is_int"}, name)
}

func isOperator(name string) bool {
	return isCoreOperator(name) || isArithmeticOperator(name) || bitOperatorArity(name) != 0
}

func (s *Scope) operator(name string, args []term.Term) (term.Term, error) {
	switch {
	case isCoreOperator(name):
		return s.coreOperator(name, args)
	case isArithmeticOperator(name):
		return s.arithmeticOperator(name, args)
	}
	return s.bitOperator(name, args)
}

// commonSort returns the sort that some operands must all have: the first one's, or Real if that is Int and another is Real.
func (s *Scope) commonSort(args []term.Term) (sort term.Sort) {
	for i, arg := range args {
		if i == 0 || sort == term.Int && s.Terms.Sort(arg) == term.Real {
			sort = s.Terms.Sort(arg)
		}
	}
	return sort
}

func (s *Scope) coreOperator(name string, args []term.Term) (term.Term, error) {
	var err error
	switch name {
	case "true", "false":
		err = s.expect(args)
	case "not":
		err = s.expect(args, term.Bool)
	case "and", "or":
		err = s.expectAll(args, 0, term.Bool) // solvers take fewer than two, and encoders write that
	case "=>", "xor":
		err = s.expectAll(args, 2, term.Bool)
	case "ite":
		sort := s.commonSort(args[min(1, len(args)):])
		err = s.expect(args, term.Bool, sort, sort)
	default:
		err = s.expectAll(args, 2, s.commonSort(args))
	}
	if err != nil {
		return 0, err
	}
	terms := s.Terms
	differ := func(a, b term.Term) term.Term { return terms.Not(terms.Equal(a, b)) }
	switch name {
	case "true":
		return term.True, nil
	case "false":
		return term.False, nil
	case "not":
		return terms.Not(args[0]), nil
	case "and":
		return terms.And(args...), nil
	case "or":
		return terms.Or(args...), nil
	case "=>":
		for i := range len(args) - 1 {
			args[i] = terms.Not(args[i])
		}
		return terms.Or(args...), nil
	case "xor":
		return s.fold(args, differ)
	case "ite":
		return terms.Ite(args[0], args[1], args[2]), nil
	case "=":
		return s.chain(args, terms.Equal), nil
	}
	if terms.Size()+len(args)*(len(args)-1) > term.MaxTerms {
		return 0, term.ErrTooManyTerms
	}
	var pairs []term.Term
	for i, a := range args {
		for _, b := range args[i+1:] {
			pairs = append(pairs, differ(a, b))
		}
	}
	return terms.And(pairs...), nil
}

// chain says that each argument stands in a relation to the next.
func (s *Scope) chain(args []term.Term, relation func(a, b term.Term) term.Term) term.Term {
	links := make([]term.Term, len(args)-1)
	for i := range links {
		links[i] = relation(args[i], args[i+1])
	}
	return s.Terms.And(links...)
}

// fold applies an operation from left to right.
func (s *Scope) fold(args []term.Term, operation func(a, b term.Term) term.Term) (term.Term, error) {
	result := args[0]
	for _, arg := range args[1:] {
		result = operation(result, arg)
		if err := s.Terms.Within(result); err != nil {
			return 0, err
		}
	}
	return result, nil
}

func (s *Scope) arithmeticOperator(name string, args []term.Term) (term.Term, error) {
	sort := s.commonSort(args)
	if !sort.IsNumeric() {
		sort = s.numerals
	}
	var err error
	switch name {
	case "+", "-", "*":
		err = s.expectAll(args, 1, sort)
	case "/":
		err = s.expectAll(args, 2, term.Real)
	case "div":
		err = s.expectAll(args, 2, term.Int)
	case "mod":
		err = s.expect(args, term.Int, term.Int)
	case "abs", "to_real":
		err = s.expect(args, sort)
	case "to_int", "is_int":
		err = s.expect(args, term.Real)
	default:
		err = s.expectAll(args, 2, sort)
	}
	if err != nil {
		return 0, err
	}
	terms, x := s.Terms, args[0]
	switch name {
	case "<=":
		return s.chain(args, terms.LessEqual), nil
	case "<":
		return s.chain(args, terms.Less), nil
	case ">=":
		return s.chain(args, func(a, b term.Term) term.Term { return terms.LessEqual(b, a) }), nil
	case ">":
		return s.chain(args, func(a, b term.Term) term.Term { return terms.Less(b, a) }), nil
	case "+":
		return terms.Add(args...), nil
	case "-":
		for i := min(1, len(args)-1); i < len(args); i++ {
			args[i] = terms.Negate(args[i])
		}
		return terms.Add(args...), nil
	case "abs":
		if value := terms.At(x).Value; terms.At(x).Op == term.Constant {
			return terms.Constant(sort, new(big.Rat).Abs(value)), nil
		}
		return terms.Ite(terms.LessEqual(terms.Integer(sort, 0), x), x, terms.Negate(x)), nil
	case "to_real":
		return terms.Scale(term.Real, big.NewRat(1, 1), x), nil
	case "to_int":
		return terms.Floor(x), nil
	case "is_int":
		return terms.LessEqual(x, terms.Scale(term.Real, big.NewRat(1, 1), terms.Floor(x))), nil
	}
	return s.product(name, args)
}

// product applies *, /, div or mod. All operands but one must be constants, and that one cannot be a divisor.
func (s *Scope) product(name string, args []term.Term) (term.Term, error) {
	terms := s.Terms
	isVariable := func(t term.Term) bool { return terms.At(t).Op != term.Constant }
	if i := slices.IndexFunc(args, isVariable); name == "*" && i > 0 {
		args[0], args[i] = args[i], args[0]
	}
	if slices.ContainsFunc(args[1:], isVariable) {
		return 0, errNonlinear
	}
	if name != "*" && slices.ContainsFunc(args[1:], func(t term.Term) bool { return terms.At(t).Value.Sign() == 0 }) {
		return 0, errors.New("divides by zero, which is not supported")
	}
	return s.fold(args, func(x, constant term.Term) term.Term {
		c := terms.At(constant).Value
		switch name {
		case "*":
			return terms.Scale(terms.Sort(x), c, x)
		case "/":
			return terms.Scale(term.Real, new(big.Rat).Inv(c), x)
		}
		// The remainder is never negative, so the quotient is that of the divisor's magnitude, with the divisor's sign.
		magnitude := new(big.Rat).Abs(c)
		quotient := terms.Floor(terms.Scale(term.Real, new(big.Rat).Inv(magnitude), x))
		switch {
		case name == "mod":
			return terms.Add(x, terms.Scale(term.Int, new(big.Rat).Neg(magnitude), quotient))
		case c.Sign() < 0:
			return terms.Negate(quotient)
		}
		return quotient
	})
}
