package subset

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/lratify/lratify/proofs/internal/translate"
)

func (c *checker) typeOf(e ast.Expr) types.Type {
	typ := c.TypeOf(e)
	c.require(typ != nil, e, "the blank identifier")
	return typ
}

func (c *checker) isSlice(e ast.Expr) bool    { return translate.Element(c.typeOf(e)) != nil }
func (c *checker) isInteger(e ast.Expr) bool  { return translate.IsInteger(c.typeOf(e)) }
func (c *checker) isConstant(e ast.Expr) bool { return c.Types[e].Value != nil }

// whole checks an expression that is all of a condition or of a right-hand
// side. Only there may a call change the receiver, so that order cannot matter.
func (b *body) whole(e ast.Expr) {
	if not, ok := e.(*ast.UnaryExpr); ok && not.Op == token.NOT {
		b.whole(not.X)
	} else if c, ok := e.(*ast.CallExpr); ok && b.ours(c) != nil {
		b.invoke(c, true)
	} else {
		b.expression(e)
	}
}

// expression checks expressions that must change nothing.
func (b *body) expression(es ...ast.Expr) {
	for _, e := range es {
		if known := b.Types[e]; known.Value == nil {
			b.computed(e, known)
		} else if known.Value.Kind() != constant.Bool {
			b.require(b.isInteger(e) || known.Type == types.Typ[types.UntypedInt], e, "a constant of type %v", known.Type)
		}
	}
}

// computed checks an expression that is not a constant.
func (b *body) computed(e ast.Expr, known types.TypeAndValue) {
	switch e := e.(type) {
	case *ast.ParenExpr:
		b.expression(e.X)
	case *ast.Ident:
		v, _ := b.Uses[e].(*types.Var)
		b.require(known.IsNil() || v != nil && !isPointer(v.Type()), e, "%s as a value", e)
	case *ast.SelectorExpr:
		selection := b.Selections[e]
		b.require(selection != nil && selection.Kind() == types.FieldVal, e, "%s as a value", e.Sel)
		b.owner(e.X)
	case *ast.IndexExpr:
		b.require(b.isSlice(e.X) && (!b.pure || b.isInteger(e)), e, "this kind of indexing")
		b.expression(e.X, e.Index)
	case *ast.SliceExpr:
		b.slice(e)
	case *ast.CompositeLit: // A key is refused as an expression, so the values are in the order of the fields.
		record := translate.Struct(known.Type)
		b.require(b.pure && b.isSlice(e) || record != nil && (b.pure || translate.IsPlain(record)) && len(e.Elts) == record.NumFields(),
			e, "composite literal, but for a slice or a whole struct in spec, or a whole plain struct in flat")
		b.useType(known.Type, e, false)
		b.expression(e.Elts...)
	case *ast.UnaryExpr:
		if e.Op != token.NOT {
			typ := translate.IntegerOf(known.Type)
			b.require(e.Op == token.SUB && typ.Signed && typ.Bits >= 32, e, "unary %v here", e.Op)
			b.primitive(e, "negate_"+typ.Wrap)
		}
		b.expression(e.X)
	case *ast.BinaryExpr:
		b.expression(e.X, e.Y)
		if e.Op == token.QUO { // With such a divisor it neither panics nor wraps.
			b.require(b.isConstant(e.Y) && constant.Sign(b.Types[e.Y].Value) > 0, e, "division by what is not a positive constant")
			b.primitive(e, "quotient")
		} else if e.Op != token.LAND && e.Op != token.LOR {
			b.arithmetic(e.Op, e.X, e.Y)
		}
	case *ast.CallExpr:
		b.call(e)
	default:
		panic(b.refusal(e, "this kind of expression"))
	}
}

// owner checks the operand of a selector, which may be a pointer.
func (b *body) owner(e ast.Expr) {
	if !b.isPointerVariable(e) {
		b.expression(e)
	}
}

// primitive refuses an operation that one of the package's provers lacks.
func (b *body) primitive(at ast.Node, name string) {
	b.require(translate.CoqHas(name) && (!b.pure || translate.ACL2Has(name)), at, "the operation %s", name)
}

// arithmetic checks an operator on integers. The right operand is nil for ++ and --.
func (b *body) arithmetic(operator token.Token, left, right ast.Expr) {
	b.require(b.isInteger(left), left, "%v on type %v", operator, b.typeOf(left))
	// Go panics at a negative count, where Coq would shift the other way.
	b.require(operator != token.SHR || b.isConstant(right), left, "a shift by what is not a constant")
	if operator != token.NEQ {
		b.primitive(left, operator.String())
	}
	if translate.Wraps(operator) {
		b.primitive(left, translate.IntegerOf(b.typeOf(left)).Wrap)
	}
}

// ours returns the function of this package that e calls, or nil.
func (b *body) ours(e *ast.CallExpr) *types.Func {
	if object := typeutil.StaticCallee(b.Info, e); b.decls[object] != nil {
		return object
	}
	return nil
}

func (b *body) call(e *ast.CallExpr) {
	b.require(!e.Ellipsis.IsValid(), e, "... here")
	switch name := translate.Callee(b.Info, e); {
	case b.Types[e.Fun].IsType():
		b.require(b.isInteger(e) && b.isInteger(e.Args[0]), e, "a conversion that is not between integers")
		if to := translate.IntegerOf(b.typeOf(e)); !to.Holds(translate.IntegerOf(b.typeOf(e.Args[0]))) {
			b.primitive(e, to.Wrap)
		}
		b.expression(e.Args...)
	case name == "len" && b.isSlice(e.Args[0]),
		name == "slices.Concat" && b.pure && len(e.Args) > 1,
		name == "slices.Contains" && b.pure && len(e.Args) == 2 && b.isInteger(e.Args[1]):
		b.expression(e.Args...)
	default:
		b.invoke(e, false)
		b.require(b.ours(e).Signature().Results().Len() == 1, e, "a call with several results as an argument")
	}
}

// invoke checks a call, which must be of one of the package's functions.
func (b *body) invoke(e *ast.CallExpr, mayWrite bool) {
	object := b.ours(e)
	b.require(object != nil, e, "a call of %s here", types.ExprString(e.Fun))
	writes := b.function(object, e)
	if object.Signature().Recv() != nil {
		selector, _ := e.Fun.(*ast.SelectorExpr)
		b.require(selector != nil && b.Selections[selector].Kind() == types.MethodVal, e, "this way of calling a method")
		if len(writes) > 0 {
			b.require(mayWrite, e, "a call that changes its receiver, inside a larger expression")
			b.noteWrites(selector.X, writes, e.Args)
			b.part(selector.X)
		}
		b.owner(selector.X)
	}
	for i, arg := range e.Args {
		if isPointer(object.Signature().Params().At(i).Type()) {
			b.pointer(arg)
		} else {
			b.expression(arg)
		}
	}
}
