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
	case *ast.BranchStmt:
		b.require(s.Tok == token.CONTINUE, s, "the statement %v", s.Tok)
		return b.nextItem()
	case *ast.RangeStmt:
		return b.rangeLoop(s, next)
	case *ast.IfStmt, *ast.SwitchStmt:
		if len(statements) == 1 || jumps(s) {
			return b.branch(s, next)
		}
		b.join(s)
	case *ast.ExprStmt:
		c, ok := s.X.(*ast.CallExpr)
		b.require(ok, s, "this statement")
		if b.callee(c) == "panic" {
			b.require(!b.translator.out.pure && b.TypesInfo.Types[c.Args[0]].Value != nil, s, "panic in spec, or with what is not a constant")
			return abort{}
		}
		b.invoke(c, nil, true)
	case *ast.AssignStmt:
		b.assignment(s)
	case *ast.IncDecStmt:
		operator := map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok]
		b.assign(s.X, b.arithmetic(operator, s.X, b.expression(s.X), integer{digits: "1"}))
	case *ast.DeclStmt:
		decl := s.Decl.(*ast.GenDecl)
		b.require(decl.Tok == token.VAR, s, "local %v", decl.Tok)
		for _, spec := range decl.Specs {
			spec := spec.(*ast.ValueSpec)
			b.require(len(spec.Names) == 1 && spec.Values == nil, s, "var with a value, or with several names")
			name, typ := spec.Names[0], b.typeOf(spec.Names[0])
			b.declare(name)
			b.require(isScalar(typ) || element(typ) != nil, s, "var of a struct type")
			b.assign(name, zero(typ))
		}
	default:
		panic(b.refusal(s, "this kind of statement"))
	}
	before := b.take()
	return after(before, next())
}

// indexes reports whether there is an index anywhere in e.
func indexes(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		if _, ok := node.(*ast.IndexExpr); ok {
			return true
		}
	}
	return false
}

func jumps(s ast.Stmt) bool {
	for node := range ast.Preorder(s) {
		switch node.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return true
		}
	}
	return false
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
		b.require(s.Init == nil, s, "if with an init statement")
		return fork(b.whole(s.Cond), s.Body.List, func() term { return b.branch(s.Else, next) })
	case *ast.SwitchStmt:
		b.require(s.Init == nil, s, "switch with an init statement")
		// Only a case evaluates the tag.
		b.require(len(s.Body.List) > 0 && s.Body.List[0].(*ast.CaseClause).List != nil, s, "a switch that does not start with a case")
		var from func(clauses []ast.Stmt) term
		from = func(clauses []ast.Stmt) term {
			if len(clauses) == 0 {
				return next()
			}
			clause := clauses[0].(*ast.CaseClause)
			if clause.List == nil {
				b.require(len(clauses) == 1, clause, "default before a case")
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
		b.require(len(options) == 1, options[0], "a list of conditions in a case")
		return b.expression(options[0])
	}
	b.require(isInteger(b.typeOf(tag)) && b.TypesInfo.Types[options[0]].Value != nil, options[0], "a case that is not an integer constant")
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
		if contains(value, func(t term) bool { binding, _ := t.(let); return slices.Contains(binding.names, v.Name()) }) {
			names = append(names, v.Name())
		}
	}
	b.require(!b.translator.out.pure || len(names) == 1, s, "in spec, an if that goes on must assign one variable")
	end.values = variables(names)
	b.bind(names, value, canFail(value))
}

func (b *body) assignment(s *ast.AssignStmt) {
	target := s.Lhs[0]
	switch {
	case s.Tok != token.DEFINE && s.Tok != token.ASSIGN:
		operator := s.Tok - token.ADD_ASSIGN + token.ADD // go/token lists the two kinds in one order
		b.assign(target, b.arithmetic(operator, target, b.expression(target), b.expression(s.Rhs[0])))
	case len(s.Lhs) > 1:
		b.require(!b.translator.out.pure && s.Tok == token.DEFINE, s, "several targets, but for := in flat")
		var names []string
		for _, name := range s.Lhs {
			b.require(name.(*ast.Ident).Name == "_" || b.declare(name) != nil && isPlain(b.typeOf(name)), name, ":= of an older variable, or of a slice")
			names = append(names, name.(*ast.Ident).Name)
		}
		if values := b.values(s.Rhs, names); len(s.Rhs) > 1 {
			for i, value := range values { // the names are new, so no value can mention one
				b.bind(names[i:i+1], value, false)
			}
		}
	case !b.translator.out.pure && element(b.typeOf(target)) != nil:
		b.assign(target, b.reslice(target, s.Rhs[0]))
	default:
		// Go does not say whether a call comes before the target's indices are read.
		evaluate := b.whole
		if indexes(target) {
			evaluate = b.expression
		}
		value := evaluate(s.Rhs[0])
		b.declare(target)
		b.assign(target, value)
	}
}

// values translates the operands of a return or of a :=, which may be one call.
func (b *body) values(operands []ast.Expr, names []string) (values []term) {
	if len(operands) == 1 {
		if _, several := b.typeOf(operands[0]).(*types.Tuple); several {
			c, ok := ast.Unparen(operands[0]).(*ast.CallExpr)
			b.require(ok, operands[0], "several values that are not a call's")
			return b.invoke(c, names, true)
		}
		return []term{b.whole(operands[0])}
	}
	for _, operand := range operands {
		values = append(values, b.expression(operand))
	}
	return values
}

// assign gives a new value to a variable, or to a part of the receiver.
func (b *body) assign(target ast.Expr, value term) {
	if name, ok := target.(*ast.Ident); ok {
		v, _ := b.TypesInfo.ObjectOf(name).(*types.Var)
		b.require(v != nil && v != b.receiver && (b.translator.out.pure || isPlain(v.Type())), target, "assignment to %s", name)
		b.require(b.ranging == nil || v.Parent() != b.TypesInfo.Scopes[b.ranging], target, "assignment to a variable of range")
		b.bind([]string{name.Name}, value, false)
		return
	}
	changed, ok := b.pathOf(target)
	b.require(ok && (isPlain(b.typeOf(target)) || element(b.typeOf(target)) != nil), target, "assignment to what is not a plain value or slice of the receiver")
	b.out.writes = append(b.out.writes, changed)
	b.store(target, value)
}

// store rebuilds the receiver around a new value for one of its parts.
func (b *body) store(target ast.Expr, value term) {
	switch target := target.(type) {
	case *ast.SelectorExpr:
		b.store(target.X, &call{typeName(b.typeOf(target.X)) + "_set_" + target.Sel.Name, []term{b.owner(target.X), value}})
	case *ast.IndexExpr:
		b.store(target.X, b.hoist("updated", op("update", b.expression(target.X), b.expression(target.Index), value), true))
	case *ast.Ident:
		b.bind([]string{target.Name}, value, false)
	default:
		panic(b.refusal(target, "this kind of target"))
	}
}
