package translate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// block translates statements. next gives the term for what comes after them,
// and is called once for each way of getting there.
func (b *body) block(statements []ast.Stmt, next func() term) term {
	outer := slices.Clone(b.scope)
	return b.sequence(statements, func() term {
		b.scope = slices.Clone(outer)
		return next()
	})
}

func (b *body) sequence(statements []ast.Stmt, last func() term) term {
	if len(statements) == 0 {
		return last()
	}
	next := func() term { return b.sequence(statements[1:], last) }
	switch s := statements[0].(type) {
	case *ast.ReturnStmt:
		values := b.values(s.Results, nil)
		return after(b.take(), b.result(values))
	case *ast.BranchStmt: // continue
		return b.nextItem
	case *ast.RangeStmt:
		return b.rangeLoop(s, next)
	case *ast.IfStmt, *ast.SwitchStmt:
		if !Joins(s, statements[1:]) {
			return b.branch(s, next)
		}
		b.join(s)
	case *ast.ExprStmt:
		c := s.X.(*ast.CallExpr)
		if Callee(b.Info, c) == "panic" {
			return abort{}
		}
		b.invoke(c, nil)
	case *ast.AssignStmt:
		b.assignment(s)
	case *ast.IncDecStmt:
		b.store(s.X, arithmetic(Operator(s.Tok), b.TypeOf(s.X), b.expression(s.X), integer{digits: "1"}))
	case *ast.DeclStmt:
		for _, spec := range s.Decl.(*ast.GenDecl).Specs {
			name := spec.(*ast.ValueSpec).Names[0]
			b.declare(name)
			b.store(name, zero(b.TypeOf(name)))
		}
	default:
		panic("translate: a statement outside the subset")
	}
	before := b.take()
	return after(before, next())
}

// Operator returns the operator that ++, -- or an assignment such as += applies.
func Operator(assignment token.Token) token.Token {
	switch assignment {
	case token.INC:
		return token.ADD
	case token.DEC:
		return token.SUB
	}
	return assignment - token.ADD_ASSIGN + token.ADD // go/token lists the two kinds in one order
}

// Joins reports whether the arms of an if or a switch meet again, before the rest of its block.
func Joins(s ast.Stmt, rest []ast.Stmt) bool {
	for node := range ast.Preorder(s) {
		switch node.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return false
		}
	}
	return len(rest) > 0
}

// branch translates an if or a switch, with a copy of what follows in each arm
// that reaches it.
func (b *body) branch(s ast.Stmt, next func() term) term {
	outer := slices.Clone(b.scope)
	fork := func(test term, then []ast.Stmt, otherwise func() term) term {
		before := b.take()
		first := b.block(then, next)
		b.scope = slices.Clone(outer)
		return after(before, choice{test, first, otherwise()})
	}
	switch s := s.(type) {
	case *ast.IfStmt:
		return fork(b.expression(s.Cond), s.Body.List, func() term { return b.branch(s.Else, next) })
	case *ast.SwitchStmt:
		var from func(clauses []ast.Stmt) term
		from = func(clauses []ast.Stmt) term {
			if len(clauses) == 0 {
				return next()
			}
			clause := clauses[0].(*ast.CaseClause)
			if clause.List == nil { // the default, which comes last
				return b.block(clause.Body, next)
			}
			return fork(b.matches(s.Tag, clause.List), clause.Body, func() term { return from(clauses[1:]) })
		}
		return from(s.Body.List)
	case *ast.BlockStmt:
		return b.block(s.List, next)
	}
	return next() // no else
}

// matches returns the test of a case. Nothing changes between tests, so the tag
// may be read again for each.
func (b *body) matches(tag ast.Expr, options []ast.Expr) term {
	if tag == nil {
		return b.expression(options[0])
	}
	test := op("==", b.expression(tag), b.expression(options[0]))
	if len(options) > 1 {
		test = op("||", test, b.matches(tag, options[1:]))
	}
	return test
}

// join translates an if or a switch whose arms all reach its end, as a binding
// of the variables that they assign.
func (b *body) join(s ast.Stmt) {
	outer, end := slices.Clone(b.scope), &result{}
	value := b.branch(s, func() term { return end })
	b.scope = outer
	var names []string
	for _, v := range outer {
		if assigns(value, v) {
			names = append(names, v.Name())
		}
	}
	end.values = variables(names)
	b.bind(names, value, canFail(value))
}

func (b *body) assignment(s *ast.AssignStmt) {
	switch target := s.Lhs[0]; {
	case s.Tok != token.DEFINE && s.Tok != token.ASSIGN:
		b.store(target, arithmetic(Operator(s.Tok), b.TypeOf(target), b.expression(target), b.expression(s.Rhs[0])))
	case len(s.Lhs) > 1:
		var names []string
		for _, name := range s.Lhs {
			b.declare(name)
			names = append(names, name.(*ast.Ident).Name)
		}
		if values := b.values(s.Rhs, names); len(s.Rhs) > 1 {
			for i, value := range values { // the names are new, so no value can mention one
				b.bind(names[i:i+1], value, false)
			}
		}
	default:
		b.declare(target)
		b.store(target, b.expression(s.Rhs[0]))
	}
}

// values translates the operands of a return or of a :=. They may be one call with
// several results, which then take the given names if there are any.
func (b *body) values(operands []ast.Expr, names []string) []term {
	if len(operands) == 1 {
		if _, several := b.TypeOf(operands[0]).(*types.Tuple); several {
			return b.invoke(ast.Unparen(operands[0]).(*ast.CallExpr), names)
		}
	}
	return each(operands, b.expression)
}

// store gives a variable a new value, or rebuilds the receiver around a new value for
// one of its parts.
func (b *body) store(target ast.Expr, value term) {
	switch target := target.(type) {
	case *ast.SelectorExpr:
		b.store(target.X, &call{typeName(b.TypeOf(target.X)) + "_set_" + target.Sel.Name, []term{b.expression(target.X), value}})
	case *ast.IndexExpr:
		b.store(target.X, b.hoist("updated", op("update", b.expression(target.X), b.expression(target.Index), value), true))
	default:
		b.bind([]string{target.(*ast.Ident).Name}, value, false)
	}
}
