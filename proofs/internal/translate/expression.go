package translate

import (
	"go/ast"
	goconstant "go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

func (t *translator) typeOf(e ast.Expr) types.Type {
	typ := t.TypesInfo.TypeOf(e)
	t.require(typ != nil, e, "the blank identifier")
	return typ
}

func (t *translator) integer(value goconstant.Value, at ast.Node) integer {
	value = goconstant.ToInt(value)
	t.require(value.Kind() == goconstant.Int, at, "a constant that is not an integer")
	return integer{digits: value.ExactString()}
}

// whole translates an expression that is all of a condition or of a right-hand
// side. Only there may a call change the receiver, so that order cannot matter.
func (b *body) whole(e ast.Expr) term {
	switch e := e.(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return op("!", b.whole(e.X))
		}
	case *ast.CallExpr:
		if b.ours(e) != nil {
			return b.invoke(e, nil, true)[0]
		}
	}
	return b.expression(e)
}

// expression translates an expression that changes nothing. What may panic in
// it is hoisted: all panics are alike, so their order does not matter.
func (b *body) expression(e ast.Expr) term {
	known, pure := b.TypesInfo.Types[e], b.translator.out.pure
	if known.Value != nil {
		return b.constant(e, known)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return b.expression(e.X)
	case *ast.Ident:
		if known.IsNil() {
			return list{}
		}
		v, _ := b.TypesInfo.Uses[e].(*types.Var)
		b.require(v != nil && !isPointer(v.Type()), e, "%s as a value", e)
		return variable(e.Name)
	case *ast.SelectorExpr:
		selection := b.TypesInfo.Selections[e]
		b.require(selection != nil && selection.Kind() == types.FieldVal, e, "%s as a value", e.Sel)
		owner := b.owner(e.X) // first, as it refuses a struct that has no name
		return &call{typeName(b.typeOf(e.X)) + "_" + e.Sel.Name, []term{owner}}
	case *ast.IndexExpr:
		b.require(element(b.typeOf(e.X)) != nil && (!pure || isInteger(known.Type)), e, "this kind of indexing")
		if pure {
			return op("item", b.expression(e.X), b.expression(e.Index))
		}
		return b.hoist("item", op("index", b.expression(e.X), b.expression(e.Index)), true)
	case *ast.SliceExpr:
		return b.slice(e)
	case *ast.CompositeLit:
		return b.composite(e, known.Type)
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return op("!", b.expression(e.X))
		}
		typ, _ := integerOf(known.Type)
		b.require(e.Op == token.SUB && typ.signed && typ.bits >= 32, e, "unary %v here", e.Op)
		return b.primitive(e, "negate_"+typ.wrap, b.expression(e.X))
	case *ast.BinaryExpr:
		return b.binary(e)
	case *ast.CallExpr:
		return b.call(e)
	}
	panic(b.refusal(e, "this kind of expression"))
}

func (b *body) expressions(es []ast.Expr) (terms []term) {
	for _, e := range es {
		terms = append(terms, b.expression(e))
	}
	return terms
}

// composite translates a slice in spec, or a struct with all its fields, which in flat must be plain.
// A key is refused as an expression, so the values are in the order of the fields.
func (b *body) composite(e *ast.CompositeLit, typ types.Type) term {
	pure := b.translator.out.pure
	record, _ := typ.Underlying().(*types.Struct)
	b.require(pure && element(typ) != nil || record != nil && (pure || isPlain(typ)) && len(e.Elts) == record.NumFields(),
		e, "composite literal, but for a slice or a whole struct in spec, or a whole plain struct in flat")
	b.useType(typ, e, false)
	if record == nil {
		return list(b.expressions(e.Elts))
	}
	return &call{"Build_" + typeName(typ), b.expressions(e.Elts)}
}

// owner translates the operand of a selector. A pointer stands for its struct.
func (b *body) owner(e ast.Expr) term {
	if name, ok := e.(*ast.Ident); ok && isPointer(b.typeOf(e)) {
		return variable(name.Name)
	}
	return b.expression(e)
}

// pointee translates the argument for a pointer parameter, as the struct's value.
func (b *body) pointee(e ast.Expr) term {
	if address, ok := e.(*ast.UnaryExpr); ok && address.Op == token.AND {
		e = address.X
	}
	root := e
	for field, ok := root.(*ast.SelectorExpr); ok; field, ok = root.(*ast.SelectorExpr) {
		root = field.X
	}
	_, named := root.(*ast.Ident)
	b.require(named && isPointer(b.typeOf(root)) && !b.TypesInfo.Types[root].IsNil(), e, "a pointer that is not the receiver, a parameter, or the address of a field of either")
	return b.owner(e)
}

func (b *body) constant(e ast.Expr, known types.TypeAndValue) term {
	if known.Value.Kind() == goconstant.Bool {
		return boolean(goconstant.BoolVal(known.Value))
	}
	basic, _ := known.Type.Underlying().(*types.Basic)
	b.require(isInteger(known.Type) || basic != nil && basic.Kind() == types.UntypedInt, e, "a constant of type %v", known.Type)
	value := b.integer(known.Value, e)
	switch e := e.(type) {
	case *ast.Ident:
		return global(e.Name)
	case *ast.BasicLit:
		if e.Kind == token.CHAR {
			value.note = e.Value
		}
	}
	return value
}

// primitive refuses an operation that one of the package's provers lacks.
func (b *body) primitive(at ast.Node, name string, args ...term) term {
	spelling := primitives[name]
	b.require(spelling.coq != "" && (!b.translator.out.pure || spelling.acl2 != ""), at, "the operation %s", name)
	return op(name, args...)
}

func (b *body) binary(e *ast.BinaryExpr) term {
	left := b.expression(e.X)
	if e.Op == token.QUO { // With such a divisor it neither panics nor wraps.
		divisor := b.TypesInfo.Types[e.Y].Value
		b.require(divisor != nil && goconstant.Sign(divisor) > 0, e, "division by what is not a positive constant")
		return b.primitive(e, "quotient", left, b.expression(e.Y))
	}
	if e.Op != token.LAND && e.Op != token.LOR {
		return b.arithmetic(e.Op, e.X, left, b.expression(e.Y))
	}
	before := b.take()
	right := b.expression(e.Y)
	needed := b.take()
	b.pending = before
	if len(needed) == 0 {
		return op(e.Op.String(), left, right)
	}
	// The right side may panic, so it must not be evaluated unless Go would.
	lazy := choice{left, after(needed, &result{[]term{right}}), &result{[]term{boolean(e.Op == token.LOR)}}}
	if e.Op == token.LOR {
		lazy.then, lazy.otherwise = lazy.otherwise, lazy.then
	}
	return b.hoist("test", lazy, canFail(lazy))
}

// arithmetic applies an operator to integers of the operand's type.
func (b *body) arithmetic(operator token.Token, operand ast.Expr, left, right term) term {
	typ, ok := integerOf(b.typeOf(operand))
	b.require(ok, operand, "%v on type %v", operator, b.typeOf(operand))
	// Go panics at a negative count, where Coq would shift the other way.
	_, literal := right.(integer)
	_, named := right.(global)
	b.require(operator != token.SHR || literal || named, operand, "a shift by what is not a constant")
	if operator == token.NEQ {
		return op("!", op("==", left, right))
	}
	value := b.primitive(operand, operator.String(), left, right)
	if operator == token.ADD || operator == token.SUB || operator == token.MUL {
		return b.primitive(operand, typ.wrap, value)
	}
	return value
}

// callee returns the name of a function that is built in or imported, or "".
func (b *body) callee(e *ast.CallExpr) string {
	switch object := typeutil.Callee(b.TypesInfo, e).(type) {
	case *types.Builtin:
		return object.Name()
	case *types.Func:
		if object.Pkg() != b.Pkg {
			return object.FullName()
		}
	}
	return ""
}

// ours returns the function of this package that e calls, or nil.
func (b *body) ours(e *ast.CallExpr) *types.Func {
	if object := typeutil.StaticCallee(b.TypesInfo, e); b.funcDecls[object] != nil {
		return object
	}
	return nil
}

func (b *body) call(e *ast.CallExpr) term {
	b.require(!e.Ellipsis.IsValid(), e, "... here")
	pure := b.translator.out.pure
	switch name := b.callee(e); {
	case b.TypesInfo.Types[e.Fun].IsType():
		to, toInteger := integerOf(b.typeOf(e))
		from, fromInteger := integerOf(b.typeOf(e.Args[0]))
		b.require(toInteger && fromInteger, e, "a conversion that is not between integers")
		if to.holds(from) {
			return b.expression(e.Args[0])
		}
		return b.primitive(e, to.wrap, b.expression(e.Args[0]))
	case name == "len" && element(b.typeOf(e.Args[0])) != nil,
		name == "slices.Concat" && pure && len(e.Args) > 1,
		name == "slices.Contains" && pure && len(e.Args) == 2 && isInteger(b.typeOf(e.Args[1])):
		return op(name, b.expressions(e.Args)...)
	}
	values := b.invoke(e, nil, false)
	b.require(len(values) == 1, e, "a call with several results as an argument")
	return values[0]
}

// invoke translates a call of one of the package's functions, and returns its
// results, under the given names if there are any.
func (b *body) invoke(e *ast.CallExpr, names []string, mayWrite bool) []term {
	object := b.ours(e)
	b.require(object != nil, e, "a call of %s here", types.ExprString(e.Fun))
	f := b.function(object, e)
	value := &call{name: f.name}
	selector, _ := e.Fun.(*ast.SelectorExpr)
	if object.Signature().Recv() != nil {
		b.require(selector != nil && b.TypesInfo.Selections[selector].Kind() == types.MethodVal, e, "this way of calling a method")
		if len(f.writes) > 0 {
			b.require(mayWrite, e, "a call that changes its receiver, inside a larger expression")
			b.noteWrites(selector.X, f.writes, e.Args)
		}
		value.args = []term{b.owner(selector.X)}
	}
	for i, arg := range e.Args {
		if isPointer(object.Signature().Params().At(i).Type()) {
			value.args = append(value.args, b.pointee(arg))
		} else {
			value.args = append(value.args, b.expression(arg))
		}
	}
	count := object.Signature().Results().Len()
	if names == nil && count == 1 && !f.fallible && len(f.writes) == 0 {
		return []term{value}
	}
	for len(names) < count {
		names = append(names, b.temp("result"))
	}
	if len(f.writes) == 0 {
		b.bind(names, value, f.fallible)
		return variables(names)
	}
	if b.isReceiver(selector.X) {
		b.bind(slices.Insert(slices.Clone(names), 0, b.receiver.Name()), value, f.fallible)
	} else {
		// The receiver has its old value until the store is done. So an index in
		// selector.X means the item that it meant before the call, as in Go.
		part := b.temp(typeName(b.typeOf(selector.X)))
		b.bind(slices.Insert(slices.Clone(names), 0, part), value, f.fallible)
		b.store(selector.X, variable(part))
	}
	return variables(names)
}
