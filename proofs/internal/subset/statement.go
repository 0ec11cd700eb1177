package subset

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lratify/lratify/proofs/internal/translate"
)

// A body is the state of checking one function.
type body struct {
	*checker
	receiver *types.Var     // if it points to a struct
	writes   []path         // the parts of the receiver that the function may change
	assigned []*types.Var   // the variable of each assignment so far
	loop     ast.Stmt       // the one loop that it may have
	ranging  *ast.RangeStmt // while inside the loop
}

// function checks a function the first time that it is asked for, and returns what it writes.
func (c *checker) function(object *types.Func, at ast.Node) []path {
	if done, started := c.functions[object]; started {
		c.require(done != nil, at, "recursion")
		return done.writes
	}
	c.functions[object] = nil
	b, decl, signature := &body{checker: c}, c.decls[object], object.Signature()
	c.require(decl.Body != nil && decl.Type.TypeParams == nil && !signature.Variadic(), decl, "bodiless, generic or variadic function")
	if receiver := signature.Recv(); receiver != nil {
		c.require(!c.pure && plainName.MatchString(receiver.Name()), decl, "method in spec, or with no name for its receiver")
		if pointer, ok := receiver.Type().(*types.Pointer); ok {
			c.require(translate.Struct(pointer.Elem()) != nil, decl, "pointer to what is not a struct")
			b.receiver = receiver
		} else {
			c.require(translate.IsInteger(receiver.Type()), decl, "a value receiver would lose its changes")
		}
	}
	hasPointer := false
	for param := range signature.Params().Variables() {
		c.require(plainName.MatchString(param.Name()), decl, "parameter with no name")
		if pointer, ok := param.Type().(*types.Pointer); ok && !c.pure && isOpaque(pointer.Elem()) {
			hasPointer = true
			c.useType(pointer.Elem(), decl, true)
		} else {
			c.useType(param.Type(), decl, false)
		}
	}
	for value := range signature.Results().Variables() {
		c.require(value.Name() == "", decl, "named result")
		c.require(c.pure || translate.IsPlain(value.Type()), decl, "a result of type %v would be shared with the caller", value.Type())
		c.useType(value.Type(), decl, false)
	}
	c.require(!c.pure || signature.Results().Len() == 1, decl, "a function of spec has one result")
	if i := slices.IndexFunc(decl.Body.List, is[*ast.RangeStmt]); i >= 0 {
		b.loop = decl.Body.List[i]
	}
	b.block(decl.Body.List)
	c.require(!hasPointer || len(b.writes) == 0, decl, "a function with a pointer parameter changes its receiver, which may be the same struct")
	c.functions[object] = b
	return b.writes
}

func is[N ast.Stmt](s ast.Stmt) bool { _, ok := s.(N); return ok }

// block checks statements. It returns the number of ways to reach their end, with 2 for any
// more. The translation has a copy of what follows for each, and a loop must not be copied.
func (b *body) block(statements []ast.Stmt) int {
	ways := 1
	for i, s := range statements {
		b.require(!is[*ast.RangeStmt](s) || s == b.loop && ways < 2, s, "a function has at most one loop, and not inside an if")
		start := len(b.assigned)
		exits := b.statement(s)
		if (is[*ast.IfStmt](s) || is[*ast.SwitchStmt](s)) && translate.Joins(s, statements[i+1:]) {
			outer := slices.DeleteFunc(slices.Clone(b.assigned[start:]), func(v *types.Var) bool { return v.Pos() > s.Pos() })
			b.require(!b.pure || len(slices.Compact(outer)) == 1, s, "in spec, an if that goes on must assign one variable")
			exits = 1
		}
		ways = min(ways*exits, 2)
	}
	return ways
}

// statement checks a statement, and returns the number of ways to reach its end.
func (b *body) statement(s ast.Stmt) int {
	switch s := s.(type) {
	case *ast.ReturnStmt:
		b.values(s.Results)
		return 0
	case *ast.BranchStmt:
		b.require(s.Tok == token.CONTINUE, s, "the statement %v", s.Tok)
		return 0
	case *ast.RangeStmt:
		b.rangeLoop(s)
	case *ast.IfStmt:
		b.require(s.Init == nil, s, "if with an init statement")
		b.whole(s.Cond)
		ways := b.block(s.Body.List)
		if otherwise, ok := s.Else.(*ast.BlockStmt); ok {
			return ways + b.block(otherwise.List)
		} else if s.Else != nil {
			return ways + b.statement(s.Else)
		}
		return ways + 1
	case *ast.SwitchStmt:
		return b.cases(s)
	case *ast.ExprStmt:
		c, ok := s.X.(*ast.CallExpr)
		b.require(ok, s, "this statement")
		if translate.Callee(b.Info, c) == "panic" {
			b.require(!b.pure && b.isConstant(c.Args[0]), s, "panic in spec, or with what is not a constant")
			return 0
		}
		b.invoke(c, true)
	case *ast.AssignStmt:
		b.assignment(s)
	case *ast.IncDecStmt:
		b.expression(s.X)
		b.arithmetic(translate.Operator(s.Tok), s.X, nil)
		b.assign(s.X)
	case *ast.DeclStmt:
		decl := s.Decl.(*ast.GenDecl)
		b.require(decl.Tok == token.VAR, s, "local %v", decl.Tok)
		for _, spec := range decl.Specs {
			spec := spec.(*ast.ValueSpec)
			b.require(len(spec.Names) == 1 && spec.Values == nil, s, "var with a value, or with several names")
			name := spec.Names[0]
			b.declare(name)
			b.require(translate.IsScalar(b.typeOf(name)) || b.isSlice(name), s, "var of a struct type")
			b.assign(name)
		}
	default:
		panic(b.refusal(s, "this kind of statement"))
	}
	return 1
}

func (b *body) rangeLoop(s *ast.RangeStmt) {
	b.require((b.isInteger(s.X) || b.isSlice(s.X)) && s.Tok != token.ASSIGN, s, "range over what is not a slice or an integer, or into older variables")
	b.expression(s.X)
	if b.isInteger(s.X) {
		b.primitive(s, "below")
	}
	b.declare(s.Key)
	b.declare(s.Value)
	start := len(b.writes)
	b.ranging = s
	b.block(s.Body.List)
	b.ranging = nil
	b.protect(s.X, b.writes[start:])
}

// cases checks a switch, and returns the number of ways to reach its end.
func (b *body) cases(s *ast.SwitchStmt) (ways int) {
	b.require(s.Init == nil, s, "switch with an init statement")
	// Only a case evaluates the tag.
	b.require(len(s.Body.List) > 0 && s.Body.List[0].(*ast.CaseClause).List != nil, s, "a switch that does not start with a case")
	for i, clause := range s.Body.List {
		clause := clause.(*ast.CaseClause)
		if clause.List == nil {
			b.require(i == len(s.Body.List)-1, clause, "default before a case")
			return ways + b.block(clause.Body)
		}
		b.require(s.Tag != nil || len(clause.List) == 1, clause, "a list of conditions in a case")
		for _, option := range clause.List {
			if s.Tag != nil {
				b.require(b.isInteger(s.Tag) && b.isConstant(option), option, "a case that is not an integer constant")
				b.expression(s.Tag)
			}
			b.expression(option)
		}
		ways += b.block(clause.Body)
	}
	return ways + 1
}

func (b *body) assignment(s *ast.AssignStmt) {
	target, value := s.Lhs[0], s.Rhs[0]
	switch {
	case s.Tok != token.DEFINE && s.Tok != token.ASSIGN:
		b.expression(target, value)
		b.arithmetic(translate.Operator(s.Tok), target, value)
	case len(s.Lhs) > 1:
		b.require(!b.pure && s.Tok == token.DEFINE, s, "several targets, but for := in flat")
		for _, name := range s.Lhs {
			b.require(name.(*ast.Ident).Name == "_" || b.declare(name) && translate.IsPlain(b.typeOf(name)), name, ":= of an older variable, or of a slice")
		}
		b.values(s.Rhs)
		return
	case !b.pure && b.isSlice(target):
		b.reslice(target, value)
	case indexes(target): // Go does not say whether a call comes before the target's indices are read.
		b.expression(value)
	default:
		b.whole(value)
		b.declare(target)
	}
	b.assign(target)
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

// declare reports whether e defines a variable, and checks its type if so.
func (b *body) declare(e ast.Expr) bool {
	name, _ := e.(*ast.Ident)
	v, _ := b.Defs[name].(*types.Var)
	if v == nil || v.Name() == "_" {
		return false
	}
	b.useType(v.Type(), e, false)
	return true
}

// values checks the operands of a return or of a :=, which may be one call.
func (b *body) values(operands []ast.Expr) {
	if len(operands) != 1 {
		b.expression(operands...)
	} else if _, several := b.typeOf(operands[0]).(*types.Tuple); several {
		c, ok := ast.Unparen(operands[0]).(*ast.CallExpr)
		b.require(ok, operands[0], "several values that are not a call's")
		b.invoke(c, true)
	} else {
		b.whole(operands[0])
	}
}

// assign checks the target of an assignment: a variable, or a part of the receiver.
func (b *body) assign(target ast.Expr) {
	if name, ok := target.(*ast.Ident); ok {
		v, _ := b.ObjectOf(name).(*types.Var)
		b.require(v != nil && (b.pure || translate.IsPlain(v.Type())), target, "assignment to %s", name)
		b.require(b.ranging == nil || v.Parent() != b.Scopes[b.ranging], target, "assignment to a variable of range")
		b.assigned = append(b.assigned, v)
		return
	}
	changed, ok := b.pathOf(target)
	b.require(ok && (translate.IsPlain(b.typeOf(target)) || b.isSlice(target)), target, "assignment to what is not a plain value or slice of the receiver")
	b.writes = append(b.writes, changed)
	b.part(target)
}

// part checks that a part of the receiver is reached by fields and indices alone.
func (b *body) part(target ast.Expr) {
	switch target := target.(type) {
	case *ast.SelectorExpr:
		b.part(target.X)
	case *ast.IndexExpr:
		b.expression(target.Index)
		b.part(target.X)
	case *ast.Ident:
	default:
		panic(b.refusal(target, "this kind of target"))
	}
}
